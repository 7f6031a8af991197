package composer

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control/controltest"
)

// search is a question about files that is not answered yet.
type search struct {
	query string
	found func(chat.Files)
}

// rig is a focused composer on an idle chat, and all that it has asked for.
type rig struct {
	*controltest.Window
	t        testing.TB
	composer *Composer

	ids, sent, picked []string
	refusals          []*chat.Refusal
	stops, changes    int

	options          []chat.Options
	told, pasteAsked []string
	discoveries      []func(chat.Offer, bool)
	searches         []search
	probes           map[string]func(chat.Health)
}

func summary(id chat.ID, status chat.Status) chat.Summary {
	return chat.Summary{Record: chat.Record{ID: id, Agent: "claude"}, Status: status}
}

func newRig(t testing.TB) *rig { return newRigIn(t, "en") }

func newRigIn(t testing.TB, language string) *rig {
	r := &rig{Window: controltest.New(t, language), t: t, probes: map[string]func(chat.Health){}}
	r.Kit.Tell = func(message string) { r.told = append(r.told, message) }
	r.composer = New(r.Kit, Intents{
		Send: func(id string, content chat.Content) {
			r.ids, r.sent = append(r.ids, id), append(r.sent, content.Text)
		},
		Stop:      func() { r.stops++ },
		PickAgent: func(name string) { r.picked = append(r.picked, name) },
		Changed:   func() { r.changes++ },
		Resized:   func() {},
		Refused:   func(refusal *chat.Refusal) { r.refusals = append(r.refusals, refusal) },
		Key:       func(fyne.KeyName) bool { return false },
	})
	r.composer.Now = r.Now
	r.composer.Services = Services{
		SetOptions: func(options chat.Options) { r.options = append(r.options, options) },
		Discover:   func(done func(chat.Offer, bool)) { r.discoveries = append(r.discoveries, done) },
		Files:      func(query string, found func(chat.Files)) { r.searches = append(r.searches, search{query, found}) },
		Paste:      func(pasted string) { r.pasteAsked = append(r.pasteAsked, pasted) },
		Image:      func(chat.Image, func([]byte)) {},
		Probe:      func(agent string, found func(chat.Health)) { r.probes[agent] = found },
	}
	r.composer.SetAgents([]chat.Agent{{Name: "claude", Title: "Claude"}, {Name: "demo", Title: "Demo", Scripted: true}})
	r.composer.Open(summary("one", chat.Idle), chat.Content{})
	r.Fill(r.composer, 760, 200)
	r.composer.Focus()
	return r
}

func (r *rig) enter(text string) {
	r.Type(text)
	r.Press(fyne.KeyReturn)
}

// reply ends the latest send.
func (r *rig) reply(refusal *chat.Refusal) { r.composer.Sent(r.ids[len(r.ids)-1], refusal) }

func (r *rig) wantSent(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.sent, want) {
		r.t.Fatalf("sent %q, want %q", r.sent, want)
	}
}

func (r *rig) wantDraft(want string) {
	r.t.Helper()
	if got := r.composer.Content().Text; got != want {
		r.t.Fatalf("the box holds %q, want %q", got, want)
	}
}

func TestEnterSendsAndShiftEnterBreaksTheLine(t *testing.T) {
	r := newRig(t)
	r.Type("one")
	r.PressShifted(fyne.KeyReturn)
	r.enter("two")
	r.wantSent("one\ntwo")
}

func TestModEnterAlwaysSends(t *testing.T) {
	r := newRig(t)
	r.Type("one")
	r.PressMod(fyne.KeyReturn)
	r.reply(nil)

	r.composer.SetSendKey(true)
	r.enter("two")
	r.Type("three")
	r.PressMod(fyne.KeyEnter)
	r.wantSent("one", "two\nthree")
}

func TestEditNeverDestroysADraft(t *testing.T) {
	r := newRig(t)
	r.composer.Offer(chat.Content{Text: "unsent"})
	r.composer.Offer(chat.Content{Text: "unsent"})
	r.wantDraft("unsent")

	r.composer.Open(summary("two", chat.Idle), chat.Content{Text: "my draft"})
	r.composer.Offer(chat.Content{Text: "unsent"})
	r.composer.Offer(chat.Content{Text: "unsent"})
	r.wantDraft("my draft\n\nunsent")
}

func TestOpeningAChatIsNoChangeAndCannotBeUndone(t *testing.T) {
	r := newRig(t)
	r.Type("for one")
	changes := r.changes
	r.composer.Open(summary("two", chat.Idle), chat.Content{Text: "for two"})
	r.composer.editor.Undo()
	r.wantDraft("for two")
	if r.changes != changes {
		t.Error("opening a chat was reported as a change to its draft")
	}
}

func TestBoxGrowsToTwelveLinesOrItsLimit(t *testing.T) {
	r := newRig(t)
	empty := r.composer.HeightFor(760, 1000)
	r.composer.Offer(chat.Content{Text: strings.Repeat("line\n", 50)})
	if grown := r.composer.HeightFor(760, 1000) - empty; grown != 11*lineHeight {
		t.Errorf("it grew by %v lines", grown/lineHeight)
	}
	if height := r.composer.HeightFor(760, 150); height > 150 || height <= empty {
		t.Errorf("within 150 it is %v tall", height)
	}
}
