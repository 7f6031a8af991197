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
		Adopt: func(found chat.Adoptable, done func(chat.Record, *chat.Refusal)) {
			r.ask(func() { done(idle("adopted").Record, r.refusal) }, "adopt", found.Session, found.Dir)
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
