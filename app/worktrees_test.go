package app

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"fyne.io/fyne/v2"

	"orca/internal/testrig/repository"
)

func TestWorktreeIsMadeSetUpAndRemovedInTheWindow(t *testing.T) {
	git, err := exec.LookPath("git")
	if testing.Short() || runtime.GOOS == "windows" || err != nil {
		t.Skip("it runs git and a shell")
	}
	project := repository.New(t, "a", "")
	r := newRig(t)
	r.must(os.Symlink(git, filepath.Join(r.home, "git")))
	r.launch(project.Dir, "Runs in the main checkout, on main")
	r.press("New worktree…")
	r.awaitText("Starts from")
	r.do(func() {
		r.typeText("fix it")
		r.canvas().FocusNext()
		r.canvas().FocusNext()
	})
	r.enter("echo done > notes")
	r.awaitText("Runs in a worktree, on fix-it")
	root := filepath.Join(r.profile, "worktrees", "project", "fix-it")
	if notes := repository.At(t, root).Read("notes"); notes != "done\n" {
		t.Errorf("the set-up wrote %q", notes)
	}

	r.do(func() { r.chord(0, fyne.KeyK) })
	r.enter("Remove this chat")
	r.press("Remove")
	r.awaitText("Removed the worktree")
	if _, err := os.Stat(root); err == nil {
		t.Error("the folder is left")
	}
}
