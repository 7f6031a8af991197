//go:build linux

package conformance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/settings"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/tape"
)

// patience allows for an agent's first start on a busy machine.
const patience = 2 * headless.Patience

// user works one chat through a real host.
type user struct {
	*headless.Orca
	t     *testing.T
	model *mockmodel.Server // nil in a replay
	deck  tape.Deck
	dir   string
	id    chat.ID
	// remarks say where this agent differs from the others, for the table.
	remarks []string
	// reinstall gives the agent's next start an empty home.
	reinstall func()
}

func newUser(t *testing.T, model *mockmodel.Server) *user {
	u := &user{t: t, model: model, deck: tape.Deck(t.TempDir()), Orca: headless.New(t), reinstall: func() {}}
	u.dir = filepath.Join(u.Root, "project")
	u.must(os.Mkdir(u.dir, 0o700))
	return u
}

func (u *user) install(agent string, command []string, env map[string]string) {
	type entry struct {
		Command []string          `json:"command"`
		Env     map[string]string `json:"env,omitempty"`
	}
	text, err := json.Marshal(map[string]map[string]entry{"agents": {agent: {command, env}}})
	u.must(err)
	u.must(os.WriteFile(filepath.Join(u.Profile, settings.FileName), text, 0o600))
}

func (u *user) begin(agent string, command []string, env map[string]string) {
	u.install(agent, command, env)
	u.Serve()
	record, err := u.Client.Create(u.t.Context(), agent, u.dir)
	u.must(err)
	u.id = record.ID
}

// end checks what holds after every scenario, and returns the history.
func (u *user) end() string {
	u.t.Helper()
	history := u.describe()
	for _, item := range u.items() {
		if item.Open() {
			u.t.Errorf("the chat is idle with an open %s:\n%s", item.Kind, history)
		}
	}
	u.Quit()
	if complaint := u.deck.Complaint(); complaint != "" {
		u.t.Error(complaint)
	}
	return history
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) remark(text string) { u.remarks = append(u.remarks, text) }

func (u *user) script(replies ...mockmodel.Reply) {
	if u.model != nil {
		u.model.Script(replies...)
	}
}

func (u *user) send(text string) {
	u.t.Helper()
	u.must(u.Client.Send(u.t.Context(), u.id, "", chat.Content{Text: text}))
}

// converse has one whole turn, in which the model says reply.
func (u *user) converse(text, reply string) {
	u.t.Helper()
	u.script(mockmodel.Reply{mockmodel.Say(reply)})
	u.send(text)
	u.wantEnd(chat.Completed)
	u.wantReply(reply)
}

func (u *user) restart() {
	u.t.Helper()
	u.Quit()
	u.Serve()
}

func (u *user) stop() {
	u.t.Helper()
	u.must(u.Client.Stop(u.t.Context(), u.id))
	u.wantEnd(chat.Stopped)
}

func (u *user) answer(card chat.Item, effect chat.Effect) {
	u.t.Helper()
	i := slices.IndexFunc(card.Card.Choices, func(choice chat.Choice) bool { return choice.Effect == effect })
	if i < 0 {
		u.t.Fatalf("the card has no %s: %+v", effect, card.Card.Choices)
	}
	u.must(u.Client.Answer(u.t.Context(), u.id, card.Position, chat.Answer{Choice: card.Card.Choices[i].ID}))
}

// allowUntil allows whatever is asked, until the condition holds.
func (u *user) allowUntil(what string, condition func() bool) {
	u.t.Helper()
	u.await(what, func() bool {
		if card, open := u.find(chat.KindApproval, chat.Pending); open {
			u.answer(card, chat.Allow)
		}
		return condition()
	})
}

func (u *user) await(what string, condition func() bool) {
	u.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if complaint := u.deck.Complaint(); complaint != "" || time.Now().After(deadline) {
			u.t.Fatalf("gave up waiting for %s. %s\n%s", what, complaint, u.describe())
		}
	}
}

// awaitItem returns the latest such item, and fails if the chat comes to rest without one.
func (u *user) awaitItem(kind chat.Kind, state chat.State) (item chat.Item) {
	u.t.Helper()
	u.await("a "+string(kind), func() (found bool) {
		idle := u.idle()
		if item, found = u.find(kind, state); idle && !found {
			u.t.Fatalf("no %s is %s:\n%s", kind, state, u.describe())
		}
		return found
	})
	return item
}

func (u *user) summary() chat.Summary {
	u.t.Helper()
	chats, err := u.Client.List(u.t.Context(), false)
	u.must(err)
	return chats[slices.IndexFunc(chats, func(s chat.Summary) bool { return s.ID == u.id })]
}

func (u *user) idle() bool { return u.summary().Status == chat.Idle }

func (u *user) offer() chat.Offer {
	u.t.Helper()
	offer, err := u.Client.Offer(u.t.Context(), u.summary().Agent, u.dir)
	u.must(err)
	if offer.Can == nil {
		u.t.Fatal("the agent has not said what it can do")
	}
	return offer
}

func (u *user) history() *chat.History {
	u.t.Helper()
	update, err := u.Client.Watch(u.id, chat.Range{At: chat.End, Before: 100}).Next(u.t.Context())
	u.must(err)
	var history chat.History
	history.Apply(update)
	return &history
}

func (u *user) items() []chat.Item { return u.history().Items() }

func (u *user) all(kind chat.Kind) []chat.Item {
	return slices.DeleteFunc(u.items(), func(item chat.Item) bool { return item.Kind != kind })
}

// find returns the latest such item.
func (u *user) find(kind chat.Kind, state chat.State) (chat.Item, bool) {
	for _, item := range slices.Backward(u.all(kind)) {
		if item.State == state {
			return item, true
		}
	}
	return chat.Item{}, false
}
