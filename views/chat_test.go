package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestFirstRunEndsInAFocusedComposer(t *testing.T) {
	r := blankRig(t, State{})
	r.apply()
	r.Click("Open folder…")
	r.answer()
	r.typeText("Hello")
	r.apply(with(idle("new"), func(s *chat.Summary) { s.Name = "" }))
	r.wantAsked("probe claude", "probe demo", "pick", "create claude /src/picked")
	r.wantComposer("new", "Hello")
}

func TestNewChatTakesTheFolderAndTheLastAgent(t *testing.T) {
	r := blankRig(t, State{Agent: "demo"})
	r.apply(idle("a"))
	r.chord(mod, fyne.KeyN)
	r.apply(with(idle("new"), func(s *chat.Summary) { *s = chat.Summary{Record: chat.Record{ID: s.ID, Dir: s.Dir}} }))
	r.wantComposer("new", "")
	r.chord(mod, fyne.KeyN) // an untouched chat will do
	r.wantAsked("create demo /src/shop")
}

func TestFirstChatFromALaunchGoesToAnAgentThatCanWork(t *testing.T) {
	missing := chat.Refuse(chat.AgentMissing, chat.Facts{})
	for _, c := range []struct {
		troubles map[string]*chat.Refusal
		asked    []string
	}{
		{nil, []string{"probe claude", "create claude /src/shop"}},
		{map[string]*chat.Refusal{"claude": missing}, []string{"probe claude", "probe demo", "create demo /src/shop"}},
		{map[string]*chat.Refusal{"claude": missing, "demo": missing}, []string{"probe claude", "probe demo", "create claude /src/shop"}},
	} {
		r := blankRig(t, State{})
		r.troubles = c.troubles
		r.content.NewChat("/src/shop")
		r.typeText("Hello")
		r.apply()
		r.apply(idle("new"))
		r.wantAsked(c.asked...)
		r.wantComposer("new", "Hello")
	}
}

func TestRefusedNewChatSaysWhyAndKeepsWhatWasTyped(t *testing.T) {
	r := newRig(t, idle("a"))
	r.refusal = chat.Refuse(chat.FolderMissing, chat.Facts{Path: "/src/shop"})
	r.chord(mod, fyne.KeyN)
	r.typeText("Hello")
	r.wantComposer("a", "Hello")
	if !r.Says(r.Kit.Words.Refusal(r.refusal)) {
		t.Errorf("the window says %q", r.Texts())
	}
}

func TestTextIsADraftUntilItIsStored(t *testing.T) {
	r := newRig(t, idle("a"))
	r.refusal = chat.Refuse(chat.CannotSave, chat.Facts{})
	r.typeText("Hello")
	r.key(fyne.KeyReturn)
	r.wantComposer("a", "Hello")
	saved := r.drafts["a"].Text
	r.refusal = nil
	r.key(fyne.KeyReturn)
	r.wantComposer("a", "")
	r.wantAsked("send a Hello", "send a Hello")
	if saved != "Hello" || r.drafts["a"].Text != "" {
		t.Errorf("the saved draft was %q, then %q", saved, r.drafts["a"].Text)
	}
}

func TestClosingMovesOnAndCanBeUndone(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.typeText("draft")
	r.chord(mod, fyne.KeyW)
	r.content.Apply(chat.Statuses{Removed: []chat.ID{"a"}})
	r.wantComposer("b", "")
	r.Click("Undo")
	r.answer()
	r.apply(idle("a"))
	r.wantComposer("a", "draft")
	r.wantAsked("close a", "reopen a")
}

func TestClosingAChatWithWorkUnderWayAsksFirst(t *testing.T) {
	for _, busy := range []func(*chat.Summary){
		func(s *chat.Summary) { s.Status = chat.Working },
		func(s *chat.Summary) { s.Status = chat.Waiting },
		func(s *chat.Summary) { s.Doing = &chat.Doing{Kind: chat.KindTask, Subject: "npm run dev"} },
	} {
		r := newRig(t, with(idle("a"), busy))
		r.chord(mod, fyne.KeyW)
		r.typeText("typing")
		r.key(fyne.KeyReturn)
		r.wantAsked()
		r.chord(mod, fyne.KeyW)
		r.Canvas().FocusNext()
		r.key(fyne.KeyReturn)
		r.wantAsked("close a")
	}
}

func TestReopenGoesBackThroughThisRunThenTheJournal(t *testing.T) {
	r := newRig(t, idle("a"))
	r.chord(mod, fyne.KeyW)
	r.content.Apply(chat.Statuses{Removed: []chat.ID{"a"}})
	if !r.Says("Welcome") {
		t.Errorf("with no chat left the window says %q", r.Texts())
	}
	r.asked = nil
	r.chord(modShift, fyne.KeyT)
	r.chord(modShift, fyne.KeyT)
	r.answer()
	r.wantAsked("reopen a", "closed", "reopen old")
}

func TestRowMenuActsOnItsOwnChat(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	menu := func(label string) {
		r.content.sidebar.TappedSecondary(&fyne.PointEvent{Position: fyne.NewPos(100, 212)})
		r.pick(label)
	}
	menu("Rename…")
	r.typeText("Better")
	r.key(fyne.KeyReturn)
	for _, label := range []string{"Pin", "Mark as unread", "Reveal folder", "Close chat", "Delete…"} {
		menu(label)
	}
	r.wantAsked("rename b Better", "pin b true", "unread b true", "reveal /src/shop", "close b")
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	r.wantAsked("delete b")
	r.wantComposer("a", "")
}

func TestPickedFolderIsWhereTheMessageIsRetried(t *testing.T) {
	r := newRig(t, idle("a"))
	r.content.paneIntents().PickFolder(3)
	r.answer()
	r.wantAsked("pick /src/shop", "move a /src/picked", "retry a /src/picked")
	r.refusal = chat.Refuse(chat.ChatBusy, chat.Facts{})
	r.content.paneIntents().PickFolder(3)
	r.answer()
	r.wantAsked("pick /src/shop", "move a /src/picked")
}

func TestRelativePathIsInTheChatsFolder(t *testing.T) {
	r := newRig(t, idle("a"))
	r.content.paneIntents().OpenPath("cmd/main.go", 7)
	r.wantAsked("path /src/shop/cmd/main.go 7")
}

func TestOwedStopSaysWhatDidNotHappen(t *testing.T) {
	r := newRig(t, with(idle("a"), waiting))
	r.dock(1)
	r.Click("Allow")
	r.content.report("a")(chat.Refuse(chat.ExitUnverified, chat.Facts{Undone: chat.Answering}))
	if !r.Says("never runs two") || !r.Says("Your answer wasn’t passed on.") || r.Button("Allow").Disabled() {
		t.Errorf("after an answer the window says %q", r.Texts())
	}
	r.refusal = chat.Refuse(chat.ExitUnverified, chat.Facts{Undone: chat.Deleting})
	r.run("Delete")
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	if r.answer(); !r.Says("The chat was closed, but not deleted.") {
		t.Errorf("after Delete the window says %q", r.Texts())
	}
}
