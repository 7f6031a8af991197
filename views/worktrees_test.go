package views

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
	"orca/views/internal/document/documenttest"
)

func (r *rig) worktrees() Worktrees {
	seals := 0
	return Worktrees{
		Repository: func(_ string, done func(chat.Repository, *chat.Refusal)) {
			r.answers = append(r.answers, func() { done(r.repository, nil) })
		},
		SetSetup: func(_, command string, trust bool, done Done) { r.ask(func() { done(nil) }, "setup", command, trust) },
		Withheld: func(_, _ string, done func([]string, *chat.Refusal)) {
			r.answers = append(r.answers, func() { done([]string{".git/hooks/post-checkout"}, nil) })
		},
		Trust: func(dir string, done Done) { r.ask(func() { done(nil) }, "trust", dir) },
		Add: func(id chat.ID, branch, base string, done Done) {
			r.ask(func() { done(r.refusal) }, "add", id, branch, base)
		},
		Finish: setter[bool](r, "finish"), MoveTo: setter[string](r, "move to"),
		Removal: func(_ string, done func(chat.Removal, *chat.Refusal)) {
			seals++
			r.answers = append(r.answers, func() { done(chat.Removal{WorkingTree: r.repository.Trees[1], Seal: strings.Repeat("x", seals)}, nil) })
		},
		Remove: func(root, seal string, done Done) { r.ask(func() { done(r.refusal) }, "remove", root, seal) },
	}
}

func inRepository(t *testing.T, open chat.Summary) *rig {
	r := blankRig(t, State{})
	r.repository = chat.Repository{Project: "/src/shop", Branches: []string{"main", "prices", "free"}, RemoteBranches: []string{"origin/main"}, Trees: []chat.WorkingTree{
		{Root: "/src/shop", Branch: "main", Main: true, Chats: []chat.ID{open.ID}}, {Root: "/trees/prices", Branch: "prices", Own: true},
	}}
	r.apply(open)
	r.asked = nil
	return r
}

func emptyChat() chat.Summary {
	return with(idle("a"), func(s *chat.Summary) { s.Name, s.Active = "", time.Time{} })
}

func (r *rig) pressThrough(label string) {
	r.t.Helper()
	r.pressOnTop(label)
	r.answer()
}

func (r *rig) pressOnTop(label string) {
	r.t.Helper()
	for _, button := range controltest.Find[*control.Button](cmp.Or(r.Canvas().Overlays().Top(), r.Content())) {
		if button.Label() == label {
			r.ClickIn(button, 4, 4)
			return
		}
	}
	r.t.Fatalf("no button %q", label)
}

func (r *rig) enterThrough(text string) {
	r.typeText(text)
	r.key(fyne.KeyReturn)
	r.answer()
}

func TestEmptyChatChoosesWhereItRuns(t *testing.T) {
	r := inRepository(t, emptyChat())
	r.typeText("Retry failed webhooks, with backoff")
	r.pressThrough("New worktree…")
	r.pressThrough("main")
	r.enterThrough("origin")
	r.pressThrough("Create")
	r.wantAsked("setup  false", "add a retry-failed-webhooks-with origin/main")
	r.wantComposer("a", "Retry failed webhooks, with backoff")

	r.run("Choose where")
	r.enterThrough("prices")
	r.wantAsked("move to a /trees/prices")

	r.apply(with(emptyChat(), func(s *chat.Summary) { s.Session = "session" }))
	if r.Says("Runs in the main checkout") {
		t.Error("a chat that has started still has the choice")
	}
}

func TestNewChatInAWorktreeKeepsItsDialogAndChatWhenRefused(t *testing.T) {
	r := inRepository(t, idle("a"))
	r.repository.Setup = "make"
	r.chord(mod, fyne.KeyT)
	r.answer()
	r.typeText("main")
	r.pressOnTop("Create without set-up")
	for range 3 { // the set-up command is stored, an agent found, and the chat made
		next := r.answers[0]
		r.answers = r.answers[1:]
		next()
	}
	r.refusal = chat.Refuse(chat.BranchInUse, chat.Facts{Name: "main", Path: "/src/shop"})
	r.answer()
	r.wantOnTop("is checked out in /src/shop")
	r.wantAsked("setup make false", "probe claude", "create claude /src/shop", "add new main ")
	r.refusal = nil
	r.pressThrough("Trust and create")
	r.wantAsked("setup make true", "add new main ")
	r.apply(idle("new"))
	r.wantComposer("new", "")
}

func TestUnfinishedWorktreeOffersTheWaysOn(t *testing.T) {
	r := inRepository(t, with(idle("a"), func(s *chat.Summary) { s.Worktree = &chat.Worktree{Owed: chat.RunSetup} }))
	r.pressThrough("Set-up command…")
	r.enterThrough("npm ci")
	r.pressThrough("Try again")
	r.pressThrough("Skip set-up")
	r.wantAsked("setup npm ci true", "finish a false", "finish a true")
}

func TestRemovalAsksAgainWhenTheWorktreeHasChanged(t *testing.T) {
	r := inRepository(t, idle("a"))
	r.run("Worktrees")
	r.enterThrough("prices")
	r.pressThrough("Remove…")
	r.refusal = chat.Refuse(chat.WorktreeChanged, chat.Facts{})
	r.pressThrough("Remove")
	r.wantOnTop("has changed meanwhile")
	r.refusal = nil
	r.pressThrough("Remove")
	r.wantAsked("remove /trees/prices x", "remove /trees/prices xx")
}

func TestLostWorktreeIsOfferedAgain(t *testing.T) {
	r := inRepository(t, with(idle("a"), func(s *chat.Summary) {
		s.Worktree, s.Trouble = &chat.Worktree{Branch: "prices"}, chat.Refuse(chat.FolderMissing, chat.Facts{Path: s.Dir})
	}))
	r.pressThrough("Make it again")
	r.wantAsked("finish a false")
}

func TestChatsMenuTrustsItsProjectAndRemovesItsWorktree(t *testing.T) {
	r := inRepository(t, with(idle("a"), func(s *chat.Summary) { s.Worktree = &chat.Worktree{Root: "/trees/prices"} }))
	for _, c := range r.content.chatCommands("a") {
		if c.key == "worktree.removeThis" {
			c.run()
		}
	}
	r.answer()
	r.pressThrough("Remove")
	r.run("Trust this project")
	withheld := controltest.Find[*document.View](r.Canvas().Overlays().Top())[0]
	documenttest.Screen{T: t, Reader: &withheld.Reader}.Want(".git/hooks/post-checkout")
	r.pressThrough("Trust")
	r.wantAsked("remove /trees/prices x", "trust /src/shop")
}

func TestSuggestedBranchIsFree(t *testing.T) {
	taken := []string{"task-1", "Fix", "docs/intro"}
	for topic, want := range map[string]string{"": "task-2", "--fix!": "fix-2", "docs": "docs-2", "価格を直す。": "価格を直す", strings.Repeat("é", 999): strings.Repeat("é", 32)} {
		if got := suggestBranch(topic, taken); got != want {
			t.Errorf("for %.20q got %q, want %q", topic, got, want)
		}
	}
}
