package git

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/internal/testrig/repository"
)

func TestRevertChangesOneFileAndCanBeUndone(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, ".gitattributes", "* text=auto\n", "*", "star\n", "--force", "option\n", "dir/gone", "gone\n", "old", "moved\n", "staged", "one\n")
	r.Git("mv", "old", "renamed")
	r.Write("staged", "two\n", "*", "half\n")
	r.Git("add", "--all")
	r.Write("*", "edited\r\n", "--force", "edited\n", "[a-z]*", "new\n")
	noError(t, os.Chmod(filepath.Join(r.Dir, "[a-z]*"), 0o700))
	noError(t, os.Symlink("../outside", filepath.Join(r.Dir, "link")))
	noError(t, os.RemoveAll(filepath.Join(r.Dir, "dir")))
	repo := open(t, r)
	files, _ := pendingFiles(t, repo)
	status := r.Git("status", "--porcelain=2")

	var undos []Reverted
	for _, path := range []string{"*", "--force", "[a-z]*", "dir/gone", "link", "renamed"} {
		undo, err := repo.Revert(t.Context(), path)
		noError(t, err)
		undos = append(undos, undo)
	}
	if got := r.Git("status", "--porcelain"); got != "M  staged" {
		t.Fatalf("after the reverts: %q", got)
	}
	for _, undo := range undos {
		noError(t, repo.Unrevert(t.Context(), undo))
	}
	again, _ := pendingFiles(t, repo)
	if diff := cmp.Diff(files, again) + cmp.Diff(status, r.Git("status", "--porcelain=2")); diff != "" || r.Read("*") != "edited\r\n" {
		t.Errorf("after the undos * is %q: %s", r.Read("*"), diff)
	}
	if info, err := os.Stat(filepath.Join(r.Dir, "[a-z]*")); err != nil || info.Mode() != 0o700 {
		t.Errorf("the script came back as %v, %v", info, err)
	}
}

func TestRevertLosesNothingElse(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n", "linked/f", "f\n", "folder", "was a file\n")
	noError(t, os.RemoveAll(filepath.Join(r.Dir, "linked")))
	noError(t, os.Remove(filepath.Join(r.Dir, "folder")))
	noError(t, os.Symlink("../outside", filepath.Join(r.Dir, "linked")))
	r.Write("../outside/f", "theirs\n", "folder/work", "work\n", "a", "edited\n")
	repo := open(t, r)
	for path, want := range map[string]chat.Reason{
		"../outside/f": chat.FileUnchanged, filepath.Join(r.Dir, "a"): chat.FileUnchanged, ".git/config": chat.FileUnchanged, ".": chat.FileUnchanged,
		"linked/f": chat.RevertBlocked, "folder": chat.RevertBlocked,
	} {
		_, err := repo.Revert(t.Context(), path)
		wantReason(t, err, want)
	}
	undo, err := repo.Revert(t.Context(), "a")
	noError(t, err)
	r.Write("a", "newer\n")
	wantReason(t, repo.Unrevert(t.Context(), undo), chat.CannotUndoRevert)
	if got := r.Read("../outside/f") + r.Read("folder/work") + r.Read("a"); got != "theirs\nwork\nnewer\n" {
		t.Errorf("the files hold %q", got)
	}
}

func TestRevertMeetsALockedIndex(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n", "old", "moved\n")
	r.Git("mv", "old", "renamed")
	r.Write("a", "edited\n", "b", "new\n", ".git/index.lock", "")
	repo := open(t, r)
	for _, path := range []string{"a", "b", "renamed"} {
		_, err := repo.Revert(t.Context(), path)
		wantReason(t, err, chat.GitFailed)
	}
	wantPending(t, repo, "modified a", "added b", "renamed renamed")
}

func TestAnUndoWhoseContentIsGoneChangesNothing(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "committed\n")
	r.Write("a", "edited\n")
	repo := open(t, r)
	undo, err := repo.Revert(t.Context(), "a")
	noError(t, err)
	r.Git("prune", "--expire=now")
	if err := repo.Unrevert(t.Context(), undo); err == nil || r.Read("a") != "committed\n" {
		t.Errorf("got %v, and the file holds %q", err, r.Read("a"))
	}
}

func TestARepositoryCannotLeadARevertToAnotherFolder(t *testing.T) {
	manyCalls(t)
	r, outside := repository.New(t, "a", "committed\n"), repository.At(t, t.TempDir())
	outside.Write("a", "mine\n")
	r.Git("config", "core.worktree", outside.Dir)
	_, err := open(t, r).Revert(t.Context(), "a")
	if got := outside.Read("a"); got != "mine\n" {
		t.Errorf("the file outside holds %q", got)
	}
	wantReason(t, err, chat.NotRepository)
}
