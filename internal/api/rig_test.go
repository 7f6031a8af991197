package api

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"orca/chat"
	"orca/host"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/realagent"
)

func TestMain(m *testing.M) {
	actor.TakeOver()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // for the agents, which would each take a second to exit
	os.Exit(realagent.Isolate(m.Run))
}

// rig is a real host behind a server, and a client of it.
type rig struct {
	*testing.T
	ctx             context.Context
	profile, folder string
	client          *Client
	quit            func()
}

func newRig(t *testing.T) *rig { return newRigIn(t, t.TempDir(), Options{}) }

func newRigIn(t *testing.T, profile string, options Options) *rig {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	r := &rig{T: t, ctx: ctx, profile: profile, folder: t.TempDir(), client: NewClient(profile)}
	r.must(actor.Install(profile, t.TempDir()))
	r.serve(options)
	return r
}

func (r *rig) serve(options Options) {
	h := host.Open(r.profile)
	server, err := Serve(r.profile, h, options)
	r.must(err)
	r.quit = sync.OnceFunc(func() {
		r.must(h.Close())
		server.Close()
	})
	r.Cleanup(r.quit)
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) wantRefusal(err error, want chat.Reason) {
	r.Helper()
	if got := chat.RefusalOf(err); got == nil || got.Reason != want {
		r.Errorf("got %v, want %s", err, want)
	}
}

// chat starts a chat and sends it the texts.
func (r *rig) chat(texts ...string) chat.ID {
	r.Helper()
	record, err := r.client.Create(r.ctx, actor.Name, r.folder)
	r.must(err)
	for _, text := range texts {
		r.must(r.client.Send(r.ctx, record.ID, "", chat.Content{Text: text}))
	}
	return record.ID
}

func (r *rig) summary(id chat.ID) chat.Summary {
	r.Helper()
	list, err := r.client.List(r.ctx, true)
	r.must(err)
	for _, summary := range list {
		if summary.ID == id {
			return summary
		}
	}
	return chat.Summary{}
}

var everything = chat.Range{At: chat.End, Before: 1000}

// await returns the history once it holds an item of that kind and state.
func (r *rig) await(id chat.ID, kind chat.Kind, state chat.State) (chat.Item, *chat.History) {
	r.Helper()
	history := &chat.History{}
	return r.follow(r.client.Watch(id, everything), history, func(item chat.Item) bool { return item.Kind == kind && item.State == state }), history
}

func (r *rig) follow(watch *Watch, history *chat.History, wanted func(chat.Item) bool) chat.Item {
	r.Helper()
	for {
		update, err := watch.Next(r.ctx)
		r.must(err)
		history.Apply(update)
		if i := slices.IndexFunc(history.Items(), wanted); i >= 0 {
			return history.Items()[i]
		}
	}
}

func saying(text string) func(chat.Item) bool {
	return func(item chat.Item) bool { return item.Kind == chat.KindReply && item.Text == text && !item.Open() }
}
