package main

import (
	"os"
	"path/filepath"
	"testing"

	"orca/internal/testrig/desktop"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/repository"
)

func TestARewindPutsBackWhatACommandChangedAndThatIsUndone(t *testing.T) {
	u := newUser(t)
	tree := repository.New(t, "cart.go", "apples\n", "docs/old.md", "old\n")
	u.model.Script(mockmodel.Reply{mockmodel.Bash("echo pears > cart.go; rm docs/old.md; echo new > list.txt")})
	u.model.Script(mockmodel.Reply{mockmodel.Say("Swapped.")})
	u.model.Script(mockmodel.Reply{mockmodel.Say("Noted plums.")})
	holds := func(path, want string) func() bool {
		return func() bool {
			content, _ := os.ReadFile(filepath.Join(tree.Dir, path))
			return string(content) == want
		}
	}
	u.InstallGit()
	u.Launch(tree.Dir)
	u.awaitComposer()
	u.send("Buy pears")
	u.allow()
	u.sees("Swapped.", "3 files changed", "cart.go", "list.txt")
	tree.Write("mine.txt", "by hand\n")

	u.editLast("Buy plums")
	u.Press("shift+Tab", "shift+Tab", "space")
	u.Await("the files to go back", func() bool {
		u.Press("Return") // which does nothing until the preview is there
		return holds("cart.go", "apples\n")()
	})
	u.awaitNoDialog()
	u.sees("restored to before “Buy pears”", "Buy plums", "Noted plums.", "Worked for")
	if got := tree.Git("status", "--porcelain"); got != "" {
		t.Errorf("the tree still has %q", got)
	}

	u.Press("ctrl+k")
	u.Type("Undo the last restore")
	u.Press("Return")
	u.Await("the undo", func() bool {
		for _, button := range desktop.Patches(u.Screenshot(), accent, buttonSize) {
			u.Click(desktop.Centre(button))
		}
		return holds("mine.txt", "by hand\n")() && holds("cart.go", "pears\n")()
	})
	u.awaitNoDialog()
	u.sees("The restore was undone")
	u.Quit()
}
