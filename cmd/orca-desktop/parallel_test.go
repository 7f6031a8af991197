package main

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/testrig/desktop"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/repository"
)

var addedLine = color.NRGBA{R: 0x16, G: 0x30, B: 0x1f, A: 0xff}

func TestThreeChatsInThreeWorktreesAreAnsweredReviewedAndCommitted(t *testing.T) {
	u := newUser(t)
	project := repository.New(t, "cart.txt", "apples\n")
	u.InstallGit()
	u.Launch(project.Dir)
	u.awaitComposer()

	pears := u.startInWorktree("pears", mockmodel.Bash("echo pears >> cart.txt"), chat.Waiting)
	plums := u.startInWorktree("plums", mockmodel.Bash("echo plums >> cart.txt"), chat.Waiting)
	figs := u.startInWorktree("figs", mockmodel.Pause(nil), chat.Working)

	u.model.Always(mockmodel.Reply{mockmodel.Say("It is in the cart.")})
	u.Press("ctrl+shift+o")
	u.Await("both cards", func() bool { return len(desktop.Patches(u.Screenshot(), attention, cardSize)) == 2 })
	u.allow()
	u.awaitBranch("pears", "to be warned of the other's edit", func(s chat.Summary) bool {
		return s.Verdict == chat.Completed && s.Checkout != nil && len(s.Checkout.Overlaps) == 1
	})
	u.awaitBranch("plums", "to finish", func(s chat.Summary) bool { return s.Verdict == chat.Completed })

	u.Press("ctrl+j", "ctrl+shift+d") // the oldest unread chat
	u.AwaitColour(addedLine, image.Pt(200, 12))
	u.Press("End", "c")
	u.Type("Say how many")
	u.Press("Return", "ctrl+Return")
	u.Await("the comment to reach the model", func() bool { return u.model.Last().Mentions("Say how many") })
	if last := u.model.Last(); !last.Mentions("Add pears") || !last.Mentions("cart.txt · Line 2 (new)\n> +pears\nComment: ") {
		t.Error("the comment should name and quote its line, in the chat that wrote it")
	}

	u.Type("mBuy pears too")
	u.Press("ctrl+Return")
	u.Await("the commit", func() bool { return project.Git("log", "-1", "--format=%s", "pears") == "Buy pears too" })
	if got := project.Git("show", "pears:cart.txt"); got != "apples\npears" {
		t.Errorf("the commit holds %q", got)
	}
	for tree, want := range map[repository.Repository]string{pears: "", plums: " M cart.txt", figs: "", project: ""} {
		if got := tree.Git("status", "--porcelain"); got != want {
			t.Errorf("%s has %q uncommitted, want %q", tree.Dir, got, want)
		}
	}
	u.awaitBranch("figs", "to be working still", func(s chat.Summary) bool { return s.Status == chat.Working })
	u.Quit()
}

// startInWorktree starts a chat on a new branch, whose model begins with one step.
func (u *user) startInWorktree(branch string, step mockmodel.Step, until chat.Status) repository.Repository {
	u.Helper()
	asked := len(u.model.Requests())
	u.model.Script(mockmodel.Reply{step})
	u.Press("ctrl+t")
	u.AwaitNoColour(sidebar, image.Pt(200, 200)) // dimmed behind the dialog
	u.Press("ctrl+a")
	u.send(branch)
	u.awaitNoDialog()
	u.send("Add " + branch)
	started := u.awaitBranch(branch, "to start", func(s chat.Summary) bool { return s.Status == until && len(u.model.Requests()) > asked })
	return repository.At(u, started.Dir)
}

// awaitBranch waits until the window's socket says so of the chat on a branch.
func (u *user) awaitBranch(branch, what string, holds func(chat.Summary) bool) (found chat.Summary) {
	u.Helper()
	client := api.NewClient(u.Profile)
	u.Await(branch+" "+what, func() bool {
		list, err := client.List(u.Context(), false)
		u.must(err)
		return slices.ContainsFunc(list, func(s chat.Summary) bool {
			found = s
			return s.Worktree != nil && s.Worktree.Branch == branch && holds(s)
		})
	})
	return found
}
