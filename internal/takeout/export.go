package takeout

import (
	"cmp"
	"context"
	"errors"
	"io"

	"orca/chat"
	"orca/i18n"
	"orca/internal/chatfile"
)

// Host is what a host.Host and an api.Client both offer.
type Host interface {
	Agents(ctx context.Context) ([]chat.Agent, error)
	Export(ctx context.Context, id chat.ID, pictures bool, to io.Writer) error
}

// JSON writes all that a chat is.
func JSON(ctx context.Context, from Host, id chat.ID, to io.Writer) error {
	return from.Export(ctx, id, true, to)
}

// Markdown writes a chat's history as a document for people. It is made here from the
// host's JSON, so it is in this machine's language, and shows the chat at one moment.
func Markdown(ctx context.Context, from Host, id chat.ID, words *i18n.Words, to io.Writer) error {
	agents, err := from.Agents(ctx)
	if err != nil {
		return err
	}
	d := newDocument(to, words, agents)
	received, sent := io.Pipe()
	exported := make(chan error, 1)
	go func() {
		err := from.Export(ctx, id, false, sent)
		_ = sent.CloseWithError(err) // which never fails
		exported <- err
	}()
	_, err = chatfile.Read(received, d.visitor())
	_ = received.CloseWithError(err)
	switch err = cmp.Or(err, <-exported); {
	case errors.Is(err, chatfile.ErrNewer):
		return chat.Refuse(chat.ClientTooOld, chat.Facts{})
	case err != nil:
		return err
	}
	return d.close()
}
