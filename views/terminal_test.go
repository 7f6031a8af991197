package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

var noTerminal = Terminal{List: func(string, func(chat.Adoptables, *chat.Refusal)) {}}

func (r *rig) keepInTerminal(titles ...string) {
	r.content.terminal = Terminal{
		List: func(dir string, done func(chat.Adoptables, *chat.Refusal)) {
			var found chat.Adoptables
			for i, title := range titles {
				found.Conversations = append(found.Conversations, chat.Adoptable{Agent: "claude", Session: title, Dir: dir, Title: title, Active: began, Running: i == 0})
			}
			r.answers = append(r.answers, func() { done(found, nil) })
		},
		Adopt: func(found chat.Adoptable, progress func(chat.Import)) func() {
			r.ask(func() { progress(chat.Import{State: chat.Done, Chats: []chat.Imported{{Chat: "adopted"}}}) }, "adopt", found.Session, found.Dir)
			return func() {}
		},
	}
}

func TestTerminalConversationIsFoundAndOpenedFromThePalette(t *testing.T) {
	r := newRig(t, idle("a"))
	r.keepInTerminal("quinces", "medlars")
	r.run("terminal conversation")
	r.answer()
	r.typeText("medl")
	r.key(fyne.KeyReturn)
	r.wantAsked("adopt medlars /src/shop")
	r.answer()
	r.apply(idle("adopted"))
	r.wantComposer("adopted", "")
}

func TestNewChatOffersTerminalConversationsAndMakesWay(t *testing.T) {
	r := blankRig(t, State{})
	r.keepInTerminal("quinces")
	r.apply(chat.Summary{Record: chat.Record{ID: "new", Agent: "demo", Dir: "/src/shop", Project: "/src/shop", Listed: true}, Status: chat.Idle})
	if r.asked = nil; !r.Says("from your terminal") {
		t.Fatalf("nothing is offered: %q", r.Texts())
	}
	r.Canvas().FocusPrevious()
	r.key(fyne.KeyReturn)
	r.wantAsked("adopt quinces /src/shop")
	r.answer()
	r.wantAsked("close new")
}

func TestLowWindowKeepsTheWayToAllTerminalConversations(t *testing.T) {
	r := blankRig(t, State{})
	r.Resize(fyne.NewSize(900, 600))
	r.keepInTerminal("quinces", "medlars", "sloes", "damsons", "pears")
	r.apply(chat.Summary{Record: chat.Record{ID: "new", Agent: "demo", Dir: "/src/shop", Project: "/src/shop", Listed: true}, Status: chat.Idle})
	r.asked = nil
	r.Canvas().FocusPrevious()
	r.key(fyne.KeyReturn)
	r.answer()
	if r.wantAsked(); !r.content.covered() {
		t.Error("the last row did not list them all")
	}
}

func TestLongTerminalConversationShowsProgressAndCanBeCancelled(t *testing.T) {
	r := newRig(t, idle("a"), idle("adopted"))
	shown := r.content.state.Chat
	var tell func(chat.Import)
	r.content.terminal.Adopt = func(_ chat.Adoptable, progress func(chat.Import)) func() {
		tell = progress
		return func() { r.ask(nil, "cancel") }
	}
	r.content.adopt(chat.Adoptable{Title: "quinces"})
	if tell(chat.Import{State: chat.Running, Progress: 0.4}); !r.Says("“quinces”… 40%") {
		t.Fatalf("no progress is shown: %q", r.Texts())
	}
	r.Click("Cancel")
	r.wantAsked("cancel")
	tell(chat.Import{State: chat.Done, Chats: []chat.Imported{{Chat: "adopted"}}}) // too late to undo
	if r.content.state.Chat != shown || r.content.frame.toast != nil {
		t.Errorf("the window went to %s, and says %q", r.content.state.Chat, r.Texts())
	}
}
