package host

import (
	"cmp"
	"context"
	"log/slog"
	"slices"

	"orca/chat"
	"orca/host/internal/electron"
	"orca/host/internal/intake"
	"orca/journal"
)

// withOlder gives a chat to each per-chat file of the Electron Orca in this
// profile that has had none, and opens no file for it. Without a journal to write
// to, the chats last as long as the host. It runs while the journal is being opened.
func (h *Host) withOlder(j *journal.Journal, entries []journal.Entry) []journal.Entry {
	var all []journal.Entry
	var unread error
	if j != nil && len(h.older.Files()) > 0 {
		all, unread = j.Entries(context.WithoutCancel(h.lifetime))
	}
	exists := map[chat.ID]bool{}
	for _, entry := range all {
		exists[entry.Record.ID] = true
	}
	var added []journal.Entry
	for _, from := range h.older.Unlisted(func(id chat.ID) bool { return exists[id] || unread != nil }) { // the next start tries again
		record := from.Admitted()
		record.Origin = &chat.Origin{Key: from.Key, Workspace: from.Workspace, Owed: true}
		if record.Dir == "" {
			record.Dir = folderOf(from.Workspace, all)
		}
		record.Dir, record.Project, _ = findFolder(record.Dir) // a folder that isn't here is asked for
		added = append(added, journal.Entry{Record: record, Written: from.Written(), Point: chat.Point{Epoch: 1}})
	}
	var unstored []journal.Entry
	if j == nil || j.Frozen() != nil {
		unstored = added
	} else if len(added) > 0 {
		if err := j.Reserve(added); err != nil {
			slog.Error("list older histories", "error", err) // the next start tries again
			added = nil
		}
	}
	entries = append(entries, added...)
	h.owed.reset(entries, unstored)
	return entries
}

func isOwed(record chat.Record) bool { return record.Origin != nil && record.Origin.Owed }

// isUntouched is true of a chat whose history is owed, and which has none of its own either.
func isUntouched(entry journal.Entry) bool {
	return isOwed(entry.Record) && entry.Point.Sequence == 0 && entry.Mail == 0
}

// unstoredList is [Host.List] for a profile that has no journal.
func (h *Host) unstoredList(closed bool) (list []chat.Summary) {
	entries := h.owed.unstoredChats(true)
	slices.SortStableFunc(entries, func(a, b journal.Entry) int { return a.Record.Created.Compare(b.Record.Created) })
	if closed {
		entries = append(entries, h.owed.unstoredChats(false)...)
	}
	for _, entry := range entries {
		summary := outline(entry)
		summary.Status = chat.Idle
		list = append(list, summary)
	}
	return list
}

// dismissOlder keeps a chat that is about to be deleted from coming back from its file.
func (h *Host) dismissOlder(record chat.Record) error {
	if record.Origin == nil {
		return nil
	}
	if file, found := h.older.Find(record.Origin.Key); found && file.Chat() == record.ID {
		return h.older.Dismiss(file, *record.Origin)
	}
	return nil
}

// OlderFiles counts the Electron Orca's per-chat files inside the profile. A chat
// whose file has changed since it was copied gets a note.
func (h *Host) OlderFiles(ctx context.Context) (chat.OlderFiles, error) {
	return h.reviewOlder(ctx, func(context.Context, electron.File, string) (bool, error) { return true, nil })
}

// DeleteOlderFiles deletes the verified ones, each after reading it once more,
// and returns them as Verified. The Electron Orca no longer has those chats.
func (h *Host) DeleteOlderFiles(ctx context.Context) (chat.OlderFiles, error) {
	return h.reviewOlder(ctx, h.older.Remove)
}

// reviewOlder counts as verified each file that seems so, and that confirm agrees to.
func (h *Host) reviewOlder(ctx context.Context, confirm func(context.Context, electron.File, string) (bool, error)) (files chat.OlderFiles, err error) {
	j, err := h.storage.writable()
	if err != nil {
		return files, err
	}
	h.older.Sweep()
	for _, file := range h.older.Files() {
		origin := h.older.Deleted(file)
		entry, err := j.Entry(ctx, file.Chat())
		if err == nil {
			origin = entry.Record.Origin
		} else if chat.RefusalOf(err).Reason != chat.ChatNotFound {
			return files, err
		}
		if origin == nil || origin.Owed {
			files.Uncopied++
			continue
		}
		size := file.Size()
		verified, err := h.verifyOlder(ctx, file, *origin, err == nil)
		if verified {
			verified, err = confirm(ctx, file, origin.Stamp)
		}
		switch {
		case journal.Unsaved(err) || ctx.Err() != nil:
			return files, cmp.Or(ctx.Err(), err)
		case verified:
			files.Verified, files.Bytes = files.Verified+1, files.Bytes+size
		default:
			files.Kept++
		}
	}
	return files, nil
}

func (h *Host) verifyOlder(ctx context.Context, file electron.File, origin chat.Origin, hasChat bool) (bool, error) {
	stamp, whole, err := h.older.Examine(ctx, file)
	if err == nil && hasChat && stamp != origin.Stamp && stamp != origin.Noted {
		err = h.write(ctx, file.Chat(), intake.Conversation{Key: file.Key, Stamp: stamp}.NoteChange)
	}
	return err == nil && whole && stamp == origin.Stamp, err
}
