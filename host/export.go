package host

import (
	"cmp"
	"context"
	"io"
	"slices"

	"orca/chat"
	"orca/internal/chatfile"
	"orca/journal"
)

// Export writes a chat, as it is at one moment, in the JSON that an import takes.
// The files of its pictures go with it if asked. A writer's error is returned as it is.
func (h *Host) Export(ctx context.Context, id chat.ID, pictures bool, to io.Writer) error {
	if err := h.awaitHistory(ctx, id); err != nil {
		return err
	}
	j, err := h.storage.journal()
	if err != nil {
		return err
	}
	return j.Snapshot(ctx, id, func(s *journal.Snapshot) error {
		var settled []chat.Item
		if j.Frozen() != nil {
			update := chat.Update{Open: s.Open, Page: &chat.Page{To: chat.End, Items: s.Open}, Queue: &s.Queue}
			h.asSettled(ctx, s.Entry, &update)
			settled = update.Page.Items
		}
		file := chatfile.NewWriter(h.untilClosed(ctx, to), chatfile.Head{Record: s.Record, Queue: s.Queue, Draft: s.Draft})
		if err := exportItems(file, s, settled); err != nil {
			return err
		}
		if pictures {
			for image, data := range s.Images() {
				if err := file.Picture(chatfile.Picture{Image: image, Data: data}); err != nil {
					return err
				}
			}
		}
		if err := s.Err(); err != nil { // so the file must not look whole
			return err
		}
		return file.Close()
	})
}

// exportItems writes the open items in their settled forms, where it is given any.
func exportItems(file *chatfile.Writer, s *journal.Snapshot, settled []chat.Item) error {
	var endedTurn []byte
	for item := range s.Items() {
		if item.Open() {
			if i := slices.IndexFunc(settled, func(ended chat.Item) bool {
				return ended.Position == item.Position || ended.Kind == chat.KindTurn && item.Kind == chat.KindTurn
			}); i >= 0 {
				item = item.Revised(asWhole(settled[i], item.Item))
			}
			if item.Kind == chat.KindTurn && !item.Open() {
				endedTurn = item.JSON
				continue
			}
		}
		if err := file.Item(item.JSON); err != nil {
			return err
		}
	}
	if endedTurn == nil {
		return nil
	}
	return file.Item(endedTurn)
}

func asWhole(preview, whole chat.Item) chat.Item {
	preview.Text, preview.Tool, preview.Clipped = whole.Text, whole.Tool, whole.Clipped
	return preview
}

// Backup writes a checked copy of the journal, as it is at one moment, and pauses
// no chat. Restored, it ends no process and sends nothing by itself. A writer's
// error is returned as it is.
func (h *Host) Backup(ctx context.Context, to io.Writer) error {
	j, err := h.storage.journal()
	if nothingStored(err) {
		return chat.Refuse(chat.NothingToBackUp, chat.Facts{Path: h.profile})
	} else if err != nil {
		return err
	}
	copying, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.lifetime, cancel)()
	if err = j.Backup(copying, h.untilClosed(ctx, to)); err != nil && h.lifetime.Err() != nil {
		return cmp.Or(ctx.Err(), closedRefusal())
	}
	return err
}

// untilClosed returns a writer that fails once ctx ends or the host closes.
func (h *Host) untilClosed(ctx context.Context, to io.Writer) io.Writer {
	return writerFunc(func(data []byte) (int, error) {
		if h.lifetime.Err() != nil {
			return 0, closedRefusal()
		}
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return to.Write(data)
	})
}

type writerFunc func([]byte) (int, error)

func (write writerFunc) Write(data []byte) (int, error) { return write(data) }
