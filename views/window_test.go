package views

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"orca/chat"
)

// counter stands between widgets and their canvas, and counts each widget's
// drawings by the empty rectangle through which it asks for a frame.
type counter struct {
	fyne.Canvas
	refreshes map[fyne.CanvasObject]int
}

func (c *counter) Refresh(o fyne.CanvasObject) {
	if o.Size().IsZero() {
		c.refreshes[o]++
	}
}

type countingApp struct {
	fyne.App
	counter *counter
}

func (a countingApp) Driver() fyne.Driver { return countingDriver{a.App.Driver(), a.counter} }

type countingDriver struct {
	fyne.Driver
	counter *counter
}

func (d countingDriver) CanvasForObject(fyne.CanvasObject) fyne.Canvas { return d.counter }

// mostRefreshes returns how often the most drawn widget was drawn during do.
func (r *rig) mostRefreshes(do func()) (most int) {
	app, counter := fyne.CurrentApp(), &counter{r.Canvas(), map[fyne.CanvasObject]int{}}
	fyne.SetCurrentApp(countingApp{app, counter})
	defer fyne.SetCurrentApp(app)
	do()
	for _, count := range counter.refreshes {
		most = max(most, count)
	}
	return most
}

func TestStatusesThatArriveTogetherMakeOneRefresh(t *testing.T) {
	r := newRig(t, idle("a"))
	var chats []chat.Summary
	for i := range 247 {
		chats = append(chats, idle(fmt.Sprint("b", i)))
	}
	for _, status := range []chat.Status{"", chat.Working} {
		for i := range chats {
			chats[i].Status = status
		}
		if most := r.mostRefreshes(func() { r.apply(chats...) }); most != 1 {
			t.Errorf("247 statuses %q made %d refreshes", status, most)
		}
	}
}

func TestNewsOfAChatOutOfViewDrawsNothing(t *testing.T) {
	var chats []chat.Summary
	for i := range 100 {
		chats = append(chats, idle(fmt.Sprintf("c%02d", i)))
	}
	r := newRig(t, chats...)
	for row, want := range map[int]int{1: 1, 99: 0} {
		chats[row].Preview = "More words"
		if most := r.mostRefreshes(func() { r.apply(chats[row]) }); most != want {
			t.Errorf("a new preview in row %d made %d refreshes", row, most)
		}
	}
}

func TestAFrameDoesNotAskForAnother(t *testing.T) {
	r := newRig(t, idle("a"))
	sidebar := r.content.sidebar
	if most := r.mostRefreshes(func() { test.WidgetRenderer(sidebar).Layout(sidebar.Size()) }); most != 0 {
		t.Errorf("Fyne's layout before a frame made %d refreshes", most)
	}
}

func TestTypingWantsATickAndRestDoesNot(t *testing.T) {
	r, wanted := newRig(t, idle("a")), false
	r.content.desktop.WantTick = func() { wanted = true }
	if r.typeText("word"); !wanted {
		t.Error("a changed draft wanted no tick")
	}
	r.content.Tick(began)
	wanted = false
	if r.content.Tick(began); wanted {
		t.Error("a window at rest wanted a tick")
	}
}

func TestEveryOtherChangeThatATickSavesWantsOne(t *testing.T) {
	drafting := func(t *testing.T) *rig {
		r := newRig(t, idle("a"))
		r.typeText("draft")
		fyne.CurrentApp().Clipboard().SetContent("pasted")
		return r
	}
	shortcut := func(s fyne.Shortcut) func(*rig) {
		return func(r *rig) { r.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(s) }
	}
	for name, c := range map[string]struct {
		begin  func(*testing.T) *rig
		change func(*rig)
	}{
		"a paste":        {drafting, func(r *rig) { shortcut(&fyne.ShortcutPaste{})(r); r.answer() }},
		"an undo":        {drafting, shortcut(&fyne.ShortcutUndo{})},
		"offered words":  {drafting, func(r *rig) { r.content.pane.Offer(chat.Content{Text: "more"}) }},
		"a card's words": {denying, func(r *rig) { r.typeText("!") }},
		"the sidebar":    {drafting, func(r *rig) { r.chord(mod, fyne.KeyB) }},
	} {
		r, wanted := c.begin(t), false
		r.content.Tick(began)
		r.content.desktop.WantTick = func() { wanted = true }
		if c.change(r); !wanted {
			t.Errorf("%s wanted no tick", name)
		}
	}
}

func TestIdleWindowDrawsNothing(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	if most := r.mostRefreshes(func() { r.content.Tick(began.Add(10 * time.Minute)) }); most != 0 {
		t.Errorf("a tick that changed no age made %d refreshes", most)
	}
	if most := r.mostRefreshes(func() { r.content.Tick(began.Add(24 * time.Hour)) }); most != 1 {
		t.Errorf("a new age made %d refreshes", most)
	}
}

func TestUnreadableListIsNotAnEmptyOne(t *testing.T) {
	r := blankRig(t, State{Chat: "b"})
	trouble := chat.Refuse(chat.JournalCorrupt, chat.Facts{Path: "journal.db"})
	r.content.Apply(chat.Statuses{Trouble: trouble})
	if !r.Says(r.Kit.Words.Refusal(trouble)) || r.Says("Welcome") {
		t.Errorf("the window says %q", r.Texts())
	}
	r.wantAsked()
	r.apply(idle("a"), idle("b"))
	r.wantComposer("b", "")
	if r.Says(r.Kit.Words.Refusal(trouble)) {
		t.Error("the banner outlasts the trouble")
	}
}

func TestMistakeInTheSettingsHasABanner(t *testing.T) {
	r, settings := newRig(t, idle("a")), settingsIn("en")
	settings.Mistake = chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: "settings.json", Line: 17})
	r.content.SetSettings(settings)
	if !r.Says("17") {
		t.Errorf("the line is not named in %q", r.Texts())
	}
	r.Click("Open settings")
	r.wantAsked("settings")
}

func TestNewLanguageKeepsTheChatAndItsDraft(t *testing.T) {
	r := newRig(t, idle("a"))
	r.typeText("brouillon")
	r.content.SetSettings(settingsIn("fr"))
	r.typeText("!")
	r.wantComposer("a", "brouillon!")
	if !r.Says("Nouvelle discussion") || r.Says("New chat") {
		t.Errorf("the window says %q", r.Texts())
	}
}

func TestNewPaletteWaitsForASendToEnd(t *testing.T) {
	r, light := newRig(t, idle("a")), settingsIn("en")
	light.Dark = false
	r.typeText("hello")
	r.key(fyne.KeyReturn)
	r.content.SetSettings(light)
	r.answer()
	r.content.Tick(began)
	r.wantComposer("a", "")
	if r.content.kit.Colors.Dark {
		t.Error("the palette never changed")
	}
}

func TestStateComesBackThroughJSON(t *testing.T) {
	r := blankRig(t, State{})
	for i := range 80 {
		item := chat.Item{Position: chat.Position(i + 1), Kind: chat.KindReply, State: chat.Done, Text: fmt.Sprint("Reply ", i)}
		r.history.Page.Items = append(r.history.Page.Items, item)
	}
	r.apply(idle("a"), idle("b"))
	r.key(fyne.KeyPageUp)
	place := r.content.pane.Place()
	r.content.frame.edge.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: fyne.NewPos(333, 0)}})
	r.chord(mod, fyne.Key2)
	r.answer()

	var state State
	if data, _ := json.Marshal(r.content.State()); json.Unmarshal(data, &state) != nil {
		t.Fatalf("unreadable: %s", data)
	}
	next := blankRig(t, state)
	next.history = r.history
	next.apply(idle("a"), idle("b"))
	next.wantComposer("b", "")
	next.chord(mod, fyne.Key1)
	next.answer()
	if got := next.content.pane.Place(); got != place || place.Position == 0 || next.content.sidebar.Size().Width != 333 {
		t.Errorf("place %v, want %v; sidebar %v", got, place, next.content.sidebar.Size())
	}
}

func TestNewLanguageDuringARefusedSendKeepsEveryWord(t *testing.T) {
	r := newRig(t, idle("a"))
	r.refusal = chat.Refuse(chat.QueueFull, chat.Facts{})
	r.typeText("hello")
	r.key(fyne.KeyReturn)
	r.content.SetSettings(settingsIn("fr"))
	r.typeText(" again")
	r.answer()
	r.content.Tick(began)
	r.typeText("!")
	if r.wantComposer("a", "hello again!"); r.content.kit.Words.Language() != "fr" {
		t.Error("the language never changed")
	}
}
