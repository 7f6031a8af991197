package app

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/testrig/repository"
)

func TestAReviewOutlivesARestartAndIsSentCommittedAndPushed(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("runs git through a link")
	}
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t)
	r.must(os.Symlink(git, filepath.Join(r.home, "git")))
	repo, origin := repository.New(t, "a.txt", "one\n"), t.TempDir()
	repo.Git("init", "--bare", origin)
	repo.Git("remote", "add", "origin", origin)
	repo.Write("a.txt", "two\n")

	r.launch(repo.Dir, "What shall we do")
	r.do(func() { r.chord(fyne.KeyModifierShift, fyne.KeyD) })
	r.awaitText("1 file")
	r.enter("njcWhy two?")
	r.do(func() { r.typeText("mCount to two") })
	r.quit()

	r.launch(repo.Dir, "1 comment") // in a new chat, as one with no message isn't kept
	r.awaitText("1 file")
	r.press("Commit all")
	r.press("Push 2")
	r.awaitText("Pushed to origin.")
	r.press("Send to the agent")
	r.awaitGone("1 comment")
	r.quit()

	if pushed := repo.Git("--git-dir", origin, "log", "-1", "--format=%s", "main"); pushed != "Count to two" {
		t.Errorf("origin has %q", pushed)
	}
	items, _ := r.stored()
	if !slices.ContainsFunc(items, func(item chat.Item) bool {
		return strings.HasSuffix(item.Text, "a.txt · Line 1 (new)\n> +two\nComment: Why two?")
	}) {
		t.Errorf("the history is %+v", items)
	}
	if left := readNotes(r.profile); len(left) > 0 {
		t.Errorf("still holding %+v", left)
	}
}

func TestNotesGoWithTheirChatWhoeverDeletesIt(t *testing.T) {
	if testing.Short() {
		t.Skip("starts the app")
	}
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	kept, deleted := r.closedChat("one"), r.closedChat("two")
	r.quit()
	r.write(filepath.Join(r.profile, notesFile), fmt.Sprintf(`{%q: %[3]s, %[2]q: %[3]s, "deleted earlier": %[3]s}`, kept, deleted, `{"commitMessage": "Half"}`))
	r.launch(r.project, filepath.Base(r.project))
	r.await("the notes of one chat to go", func() bool { return len(readNotes(r.profile)) == 2 })
	r.must(api.NewClient(r.profile).Delete(t.Context(), deleted))
	r.await("those of the other", func() bool { return len(readNotes(r.profile)) == 1 })
	r.quit()
	if left := readNotes(r.profile); left[kept].Message != "Half" {
		t.Errorf("holding %+v", left)
	}
}

func TestDamagedNotesAreSetAside(t *testing.T) {
	dir, damaged := t.TempDir(), `{"a": {"commitMessage": "Half a`
	if err := os.WriteFile(filepath.Join(dir, notesFile), []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	readNotes(dir)
	aside, _ := filepath.Glob(filepath.Join(dir, notesFile+".*"))
	if len(aside) != 1 {
		t.Fatalf("set aside %q", aside)
	}
	if kept, _ := os.ReadFile(aside[0]); string(kept) != damaged {
		t.Errorf("kept %q", kept)
	}
}
