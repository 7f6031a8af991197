// Package exported is the source for a chat that was exported as JSON.
package exported

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"orca/chat"
	"orca/host/internal/intake"
	"orca/host/internal/picture"
	"orca/internal/chatfile"
)

const keyPrefix = "export:"

// Source implements [intake.Source].
func Source(ctx context.Context, path, _ string) (*intake.Found, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	opened, err := os.Open(path)
	if err != nil {
		return nil, intake.Unreadable(path, err)
	}
	conversation, err := file{opened, info.Size()}.survey(ctx)
	if err == nil {
		return &intake.Found{Conversations: []intake.Conversation{conversation}, Close: func() { _ = opened.Close() }}, nil
	}
	_ = opened.Close() // it was only read
	switch {
	case errors.Is(err, chatfile.ErrForeign):
		return nil, nil
	case errors.Is(err, chatfile.ErrNewer):
		return nil, chat.Refuse(chat.ExportNewer, chat.Facts{Path: path})
	default:
		return nil, cmp.Or(ctx.Err(), err)
	}
}

type file struct {
	opened *os.File
	size   int64
}

// visit reads the file from its start. A note says why it ended early, if it did.
func (f file) visit(ctx context.Context, visitor chatfile.Visitor) (head chatfile.Head, note *chat.Refusal, err error) {
	head, err = chatfile.Read(&pass{ctx, f.opened.Name(), io.NewSectionReader(f.opened, 0, f.size)}, visitor)
	if broken, is := errors.AsType[*chatfile.Break](err); is {
		reason := chat.ExportBroken
		if broken.Cut {
			reason = chat.ExportCutShort
		}
		return head, chat.Refuse(reason, chat.Facts{Line: broken.Line}), nil
	}
	return head, nil, err
}

// pass is one reading of a file, which ends with its context.
type pass struct {
	ctx  context.Context
	path string
	from io.Reader
}

func (p *pass) Read(into []byte) (int, error) {
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := p.from.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = intake.Unreadable(p.path, err)
	}
	return n, err
}

// survey stamps the decoded items, so that a file is the same however it was saved.
func (f file) survey(ctx context.Context) (intake.Conversation, error) {
	c := intake.Conversation{Size: f.size, Read: f.read, Record: chat.Record{Listed: true}}
	digest, items := sha256.New(), 0
	head, note, err := f.visit(ctx, chatfile.Visitor{
		Record: func(record chat.Record) error {
			c.Record = record
			return nil
		},
		Item: func(item chat.Item, _ json.RawMessage) error {
			for _, at := range []time.Time{item.Began, item.Ended} {
				if at.After(c.Active) {
					c.Active = at
				}
			}
			items++
			_ = json.NewEncoder(digest).Encode(item) // one that can't be encoded adds nothing
			return nil
		},
	})
	if err != nil {
		return c, err
	}
	if note != nil && head.Record == nil && items == 0 {
		return c, chat.Refuse(chat.ExportEmpty, chat.Facts{Path: f.opened.Name(), Line: note.Facts.Line})
	}
	c.Stamp = hex.EncodeToString(digest.Sum(nil))
	c.Key = keyPrefix + cmp.Or(string(c.Record.ID), c.Stamp)
	// A copy's own export goes by another key. Back where it came from, its other
	// stamp would be taken for news of the original.
	if origin := c.Record.Origin; origin != nil && strings.HasPrefix(origin.Key, keyPrefix) {
		c.Key += "/" + origin.Stamp
	}
	return c, nil
}

func (f file) read(ctx context.Context, to intake.Sink) error {
	var lost chat.Facts // of the parts that are no items
	head, note, err := f.visit(ctx, chatfile.Visitor{
		Item: func(_ chat.Item, stored json.RawMessage) error { return to.Encoded(stored) },
		Picture: func(file chatfile.Picture) error {
			_, err := to.Image(file.Name, file.Data)
			if picture.Unusable(err) {
				return chatfile.ErrUnusable
			}
			return err
		},
		Lost: func(line int, item bool) error {
			if item {
				return to.Item(chat.Item{Kind: chat.KindUnreadable, State: chat.Errored})
			}
			lost.Line, lost.Count = cmp.Or(lost.Line, line), lost.Count+1
			return nil
		},
	})
	if err != nil {
		return err
	}
	to.Draft(head.Draft)
	to.Queue(head.Queue)
	if lost.Count > 0 {
		to.Note(chat.Refuse(chat.ExportPartsLost, lost))
	}
	if note != nil {
		to.Note(note)
	}
	return nil
}
