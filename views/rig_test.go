package views

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/editor"
)

var began = time.Now()

// idle returns a chat in the folder "shop". Its row stands by its name.
func idle(name string) chat.Summary {
	at := began.Add(-time.Duration(name[0]) * time.Hour)
	record := chat.Record{ID: chat.ID(name), Name: name, Agent: "demo", Dir: "/src/shop", Project: "/src/shop", Listed: true, Created: at}
	return chat.Summary{Record: record, Status: chat.Idle, Since: at, Active: at}
}

func with(summary chat.Summary, change func(*chat.Summary)) chat.Summary {
	change(&summary)
	return summary
}

// rig is a window whose host writes down what it is asked, and answers when the test says so.
type rig struct {
	*controltest.Window
	t          testing.TB
	content    *Window
	asked      []string
	answers    []func()
	refusal    *chat.Refusal            // of every command
	troubles   map[string]*chat.Refusal // of agents
	drafts     map[chat.ID]chat.Content
	history    chat.Update
	watcher    Watcher // the latest
	clientIDs  []string
	lastAnswer chat.Answer
	notes      []string // shown and withdrawn on the desktop
	needs      []Need
	cards      map[chat.ID][]chat.Item
	composeRig
	reviewRig
	repository chat.Repository
}

func settingsIn(language string) Settings {
	agents := []chat.Agent{{Name: "claude", Title: "Claude Code"}, {Name: "demo", Title: "Demo", Scripted: true}}
	return Settings{Words: i18n.New(language), Dark: true, Choices: Choices{Theme: "system", Language: "system", Notifications: "off", Agents: agents}}
}

func blankRig(t testing.TB, state State) *rig {
	r := &rig{Window: controltest.New(t, "en"), t: t, drafts: map[chat.ID]chat.Content{}}
	r.history = chat.Update{Fresh: true, Point: chat.Point{Epoch: 1}, Page: &chat.Page{To: chat.End}}
	r.start(state)
	return r
}

// start makes the window anew, as a new run would.
func (r *rig) start(state State) {
	r.answers = nil
	r.content = New(r.Window, settingsIn("en"), state, Intents{Chats: r.chats(), Compose: r.compose(), Review: r.review(), Search: r.search(), Worktrees: r.worktrees(), Desktop: r.desktop(), Hosts: r.hosts(), Terminal: noTerminal})
	r.content.now = r.Now
	r.Resize(fyne.NewSize(1280, 800))
}

// newRig returns a window that shows the first of those chats.
func newRig(t testing.TB, chats ...chat.Summary) *rig {
	r := blankRig(t, State{})
	r.apply(chats...)
	r.asked = nil
	return r
}

func (r *rig) ask(answer func(), words ...any) {
	line := fmt.Sprintln(words...)
	r.asked = append(r.asked, line[:len(line)-1])
	if answer != nil {
		r.answers = append(r.answers, answer)
	}
}

func (r *rig) chats() Chats {
	plain := func(name string) func(chat.ID, Done) {
		return func(id chat.ID, done Done) { r.ask(func() { done(r.refusal) }, name, id) }
	}
	return Chats{
		Probe: func(agent string, found func(chat.Health)) {
			r.ask(func() { found(chat.Health{Trouble: r.troubles[agent]}) }, "probe", agent)
		},
		Create: func(agent, dir string, done func(chat.Record, *chat.Refusal)) {
			r.ask(func() { done(chat.Record{ID: "new"}, r.refusal) }, "create", agent, dir)
		},
		Closed: func(done func([]chat.Record, *chat.Refusal)) {
			r.ask(func() { done([]chat.Record{idle("old").Record}, nil) }, "closed")
		},
		Watch: func(id chat.ID, _ chat.Range, watcher Watcher) {
			r.watcher = watcher
			r.answers = append(r.answers, func() {
				if id != "" && id == r.content.state.Chat {
					watcher.Opened(func() chat.Content { return r.drafts[id] })
					watcher.Updated(r.history)
				}
			})
		},
		Find: func(_ chat.ID, most int, wanted func(chat.Item) bool, done func([]chat.Item, *chat.Refusal)) {
			found := slices.DeleteFunc(slices.Clone(r.history.Page.Items), func(item chat.Item) bool { return !wanted(item) })
			slices.Reverse(found)
			r.answers = append(r.answers, func() { done(found[:min(most, len(found))], nil) })
		},
		Image: func(id chat.ID, image string, done func([]byte, *chat.Refusal)) {
			r.ask(func() { done(nil, nil) }, "image", id, image)
		},
		Rewind: func(in chat.Record, position chat.Position, clientID string, content chat.Content, done func(*chat.Refusal, bool)) {
			r.clientIDs = append(r.clientIDs, clientID)
			r.ask(func() { done(r.refusal, false) }, "rewind", in.ID, position, content.Text, len(content.Images))
		},
		Fork: func(id chat.ID, position chat.Position, name string, draft chat.Content, done func(chat.Record, *chat.Refusal)) {
			r.drafts["fork"] = draft
			r.ask(func() { done(chat.Record{ID: "fork", Name: name}, r.refusal) }, "fork", id, position, name)
		},
		SetGoal: func(in chat.Record, goal *chat.Goal, done func(*chat.Refusal, bool)) {
			r.ask(func() { done(r.refusal, false) }, "goal", in.ID, goal)
		},
		SendLater: setter[*chat.Later](r, "later"), StopTask: setter[chat.Position](r, "stop task"),
		Load:    func(chat.Range) {},
		StopAll: func(done Done) { r.ask(func() { done(r.refusal) }, "stop all") },
		Reload:  func(done Done) { r.ask(func() { done(r.refusal) }, "reload") },
		Recover: func(done func(chat.Recovered, *chat.Refusal)) {
			r.ask(func() { done(chat.Recovered{Aside: "aside.db", Chats: 2}, r.refusal) }, "recover")
		},
		Cards: func(id chat.ID, done func([]chat.Item, *chat.Refusal)) {
			r.answers = append(r.answers, func() { done(slices.Clone(r.cards[id]), r.refusal) })
		},
		Answer: func(id chat.ID, position chat.Position, answer chat.Answer, done Done) {
			r.lastAnswer = answer
			r.ask(func() { done(r.refusal) }, "answer", id, position, answer.Choice)
		},
		Steer: setter[int64](r, "steer"), DeleteFollowUp: setter[int64](r, "unqueue"), Resume: plain("resume"),
		EditFollowUp: func(id chat.ID, followUp int64, content chat.Content, done Done) {
			r.ask(func() { done(r.refusal) }, "edit", id, followUp, content.Text)
		},
		Send: func(to chat.Record, clientID string, content chat.Content, done func(*chat.Refusal, bool)) {
			r.clientIDs = append(r.clientIDs, clientID)
			r.ask(func() { done(r.refusal, false) }, "send", to.ID, content.Text)
		},
		Retry:     func(in chat.Record, _ chat.Position, _ func(*chat.Refusal, bool)) { r.ask(nil, "retry", in.ID, in.Dir) },
		SaveDraft: func(id chat.ID, draft chat.Content) { r.drafts[id] = draft },
		Stop:      plain("stop"), Close: plain("close"), Reopen: plain("reopen"), Delete: plain("delete"),
		Rename: setter[string](r, "rename"), Move: setter[string](r, "move"),
		SetWorkers: setter[bool](r, "workers"),
		Pin:        setter[bool](r, "pin"), MarkUnread: setter[bool](r, "unread"),
	}
}

func setter[T any](r *rig, name string) func(chat.ID, T, Done) {
	return func(id chat.ID, value T, done Done) { r.ask(func() { done(r.refusal) }, name, id, value) }
}

func (r *rig) desktop() Desktop {
	return Desktop{
		PickFolder: func(_, start string, picked func(string), _ func()) {
			r.ask(func() { picked("/src/picked") }, strings.TrimSpace("pick "+start))
		},
		OpenLink:     func(link *url.URL) { r.ask(nil, "link", link) },
		OpenPath:     func(path string, line int) { r.ask(nil, "path", path, line) },
		RevealFolder: func(dir string) { r.ask(nil, "reveal", dir) },
		Notify:       func(_ chat.ID, title, body string) { r.notes = append(r.notes, title+": "+body) },
		Withdraw:     func(id chat.ID) { r.notes = append(r.notes, "withdraw "+string(id)) },
		Preferences: Preferences{
			OpenFile: func() { r.ask(nil, "settings") }, FindEditors: func(func([][]string)) {},
			SetTheme:    func(theme string, _ Saved) { r.ask(nil, "theme", theme) },
			SetLanguage: func(code string, _ Saved) { r.ask(nil, "language", code) },
		},
		ShowNeeds: func(needs []Need) { r.needs = needs },
		Zoom:      func(direction int) { r.ask(nil, "zoom", direction) },
		Quit:      func() { r.ask(nil, "quit") },
	}
}

// answer gives every answer that is due, and those that follow from them.
func (r *rig) answer() {
	for len(r.answers) > 0 {
		next := r.answers[0]
		r.answers = r.answers[1:]
		next()
	}
}

func (r *rig) apply(chats ...chat.Summary) {
	r.content.Apply(chat.Statuses{Changed: chats})
	r.answer()
}

// chord, key and typeText route their input as Fyne's desktop driver does.
func (r *rig) chord(modifier fyne.KeyModifier, key fyne.KeyName) {
	target, takes := r.Canvas().Focused().(fyne.Shortcutable)
	if !takes {
		target = r.Canvas().(fyne.Shortcutable)
	}
	target.TypedShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: modifier})
}

func (r *rig) key(key fyne.KeyName) {
	if r.Canvas().Focused() == nil {
		r.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
	} else {
		r.Press(key)
	}
}

func (r *rig) typeText(text string) {
	for _, letter := range text {
		if focused := r.Canvas().Focused(); focused != nil {
			focused.TypedRune(letter)
		} else {
			r.Canvas().OnTypedRune()(letter)
		}
	}
}

// run picks a command or a chat through the palette.
func (r *rig) run(query string) {
	r.chord(mod, fyne.KeyK)
	r.typeText(query)
	r.key(fyne.KeyReturn)
	r.answer()
}

// pick picks an item of the open menu with the arrow keys.
func (r *rig) pick(label string) {
	for _, item := range r.Canvas().Overlays().Top().(*control.Menu).Items() {
		if !item.IsSeparator && !item.Disabled {
			r.key(fyne.KeyDown)
		}
		if item.Label == label {
			r.key(fyne.KeyReturn)
			return
		}
	}
	r.t.Fatalf("the menu has no %q", label)
}

func (r *rig) wantAsked(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.asked, want) {
		r.t.Errorf("asked %q, want %q", r.asked, want)
	}
	r.asked = nil
}

// wantComposer checks the chat on show, its draft, and that typing goes there.
func (r *rig) wantComposer(id chat.ID, draft string) {
	r.t.Helper()
	r.answer()
	composer, focused := r.Canvas().Focused().(*editor.Editor)
	if !focused || r.content.covered() {
		r.t.Fatalf("the focus is on %T", r.Canvas().Focused())
	}
	if r.content.shown != id || composer.Text() != draft {
		r.t.Errorf("showing %q with the draft %q, want %q with %q", r.content.shown, composer.Text(), id, draft)
	}
}
