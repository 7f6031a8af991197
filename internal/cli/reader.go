package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host"
	"orca/i18n"
	"orca/internal/hosting"
)

// pageLength is how many items are asked for at a time.
const pageLength = 500

// reader answers questions about chats, from a running host or the profile read in its absence.
type reader struct {
	hosting.Front
	ctx context.Context
}

// live reads from the running host.
func (in *invocation) live() reader { return reader{hosting.Of(in.client), in.ctx} }

// read reads from the running host, or from the profile if there is none.
func (in *invocation) read(use func(reader) error) error {
	if _, err := in.client.Version(in.ctx); err == nil {
		return use(in.live())
	} else if in.far != nil || !refused(err, chat.HostAbsent) {
		return err
	}
	h := host.OpenReadOnly(in.profile)
	defer h.Close() // it has written nothing
	return use(reader{hosting.Of(h), in.ctx})
}

// readChat is read for the chat with a shortened id.
func (in *invocation) readChat(short string, use func(reader, chat.ID) error) error {
	return in.read(func(r reader) error {
		id, err := r.resolve(short)
		if err != nil {
			return err
		}
		return use(r, id)
	})
}

func refused(err error, reasons ...chat.Reason) bool {
	return err != nil && slices.Contains(reasons, chat.RefusalOf(err).Reason)
}

// matching returns the chats, listed or closed, whose ids start that way.
func (r reader) matching(start string) ([]chat.Record, error) {
	listed, err := r.List(r.ctx, false)
	if err != nil {
		return nil, err
	}
	records, err := r.Closed(r.ctx)
	if err != nil && !refused(err, chat.ChatNotFound) { // nothing is stored yet
		return nil, err
	}
	for _, summary := range listed {
		records = append(records, summary.Record)
	}
	return slices.DeleteFunc(records, func(record chat.Record) bool { return !strings.HasPrefix(string(record.ID), start) }), nil
}

// resolve completes a shortened id. An empty one, as from a script's unset
// variable, names no chat even if there is just one.
func (r reader) resolve(short string) (chat.ID, error) {
	start := strings.ToLower(strings.TrimSpace(short))
	if uuid.Validate(start) == nil {
		return chat.ID(start), nil
	}
	records, err := r.matching(start)
	switch {
	case err != nil:
		return "", err
	case len(records) == 0 || start == "":
		return "", noSuchChat(short)
	case len(records) > 1:
		return "", refuse("chatAmbiguous", "cli.ambiguous", i18n.Args{"ID": start})
	default:
		return records[0].ID, nil
	}
}

func noSuchChat(id string) error {
	return refuse(chat.ChatNotFound, "cli.noSuchChat", i18n.Args{"ID": visible(id)})
}

func (r reader) summary(id chat.ID) (chat.Summary, error) {
	summary, err := r.Summary(r.ctx, id)
	if refused(err, chat.ChatNotFound) {
		err = noSuchChat(string(id))
	}
	return summary, err
}

// tail is the end of a history, and the watch that keeps it true.
type tail struct {
	chat.History
	reader reader
	id     chat.ID
	watch  hosting.Watch
}

func (r reader) tail(id chat.ID, length int) *tail {
	return &tail{reader: r, id: id, watch: r.Watch(id, chat.Range{At: chat.End, Before: length})}
}

// next waits for news, and then reads back until there is enough or no more.
func (t *tail) next(enough func() bool) error {
	for {
		update, err := t.watch.Next(t.reader.ctx)
		if err != nil {
			return err
		}
		t.Apply(update)
		switch from, to := t.Window(); {
		case update.Owed:
		case to != chat.End: // a fresh start came between two pages
			t.watch.Load(chat.Range{At: to, After: pageLength})
		case from > 0 && !enough():
			t.watch.Load(chat.Range{At: from, Before: pageLength})
		default:
			return nil
		}
	}
}

// whole returns the items with nothing left out.
func (t *tail) whole(items []chat.Item) ([]chat.Item, error) {
	items = slices.Clone(items)
	for i, item := range items {
		if !item.Clipped {
			continue
		}
		stored, err := t.reader.Whole(t.reader.ctx, t.id, item.Position)
		if err != nil {
			return nil, err
		}
		// With no host, the preview's state is the settled one and the stored one is stale.
		items[i].Text, items[i].Tool, items[i].Steps, items[i].Clipped = stored.Text, stored.Tool, stored.Steps, false
	}
	return items, nil
}

// present reads a chat's open items and its queue.
func (r reader) present(id chat.ID) (*tail, error) {
	t := r.tail(id, 1)
	return t, t.next(func() bool { return true })
}
