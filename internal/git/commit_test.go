package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/testrig/repository"
)

func TestCommitTakesChosenFilesOrAll(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "*", "star\n", "staged", "one\n", "old", "moved\n", "gone", "gone\n")
	r.Write("staged", "two\n")
	r.Git("add", "staged")
	r.Git("init", "--template=", "nested")
	r.Git("config", "commit.cleanup", "strip")
	r.Write("*", "edited\n", "--amend", "new\n", "later", "later\n")
	noError(t, os.Rename(filepath.Join(r.Dir, "old"), filepath.Join(r.Dir, "renamed")))
	noError(t, os.Remove(filepath.Join(r.Dir, "gone")))
	r.Hook("commit-msg", `git ls-files 'ren*' >>"$1"`)
	repo := open(t, r)

	hash, err := repo.Commit(t.Context(), "--amend $(x)\n\n#12 is fixed\n", []string{"*", "--amend", "renamed", "gone", "*"})
	noError(t, err)
	want := hash + " Test --amend $(x)\n\n#12 is fixed\nrenamed\n\n\nM\t*\nA\t--amend\nD\tgone\nR100\told\trenamed"
	if got := r.Git("show", "--name-status", "--format=%H %an %B"); got != want {
		t.Errorf("committed %q, want %q", got, want)
	}
	if got := r.Git("status", "--porcelain"); got != "M  staged\n?? later\n?? nested/" {
		t.Errorf("left %q", got)
	}
	_, err = repo.Commit(t.Context(), "The rest", nil)
	if noError(t, err); r.Git("status", "--porcelain") != "?? nested/" {
		t.Errorf("left %q", r.Git("status", "--porcelain"))
	}
	_, err = repo.Commit(t.Context(), "Nothing", nil)
	wantReason(t, err, chat.NothingToCommit)
}

func TestRefusedCommitChangesNothing(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n", ".env", "example\n")
	r.Git("rm", "--cached", ".env")
	r.Write("a", "edited\n", ".gitignore", ".env\n", ".env", "private\n")
	repo, before := open(t, r), r.Git("status", "--porcelain=2", "--branch")
	refused := func(reason chat.Reason, detail string, paths []string) {
		t.Helper()
		_, err := repo.Commit(t.Context(), "Try", paths)
		wantReason(t, err, reason)
		if after := r.Git("status", "--porcelain=2", "--branch"); after != before || !strings.Contains(err.Error(), detail) {
			t.Errorf("%v left %q", err, after)
		}
	}
	refused(chat.NothingToCommit, "", []string{})
	refused(chat.FileUnchanged, "", []string{"a", "b"})
	refused(chat.CommitNeedsAll, "", []string{".env"})
	r.Hook("pre-commit", "yes | head -c 1000000; echo lint failed; exit 1")
	refused(chat.GitFailed, "lint failed", []string{".gitignore"})
	r.Hook("pre-commit", "true")
	r.Git("config", "commit.gpgSign", "true")
	r.Git("config", "gpg.program", "false")
	refused(chat.GitFailed, "sign", nil)
}

func TestCommitWaitsForAMergeToBeFinished(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n")
	conflict(r)
	_, err := open(t, r).Commit(t.Context(), "Try", nil)
	wantReason(t, err, chat.GitUnfinished)
	standing, err := open(t, r).Standing(t.Context())
	if noError(t, err); standing.Head != r.Git("rev-parse", "HEAD") || standing.Unfinished != "git merge" || len(standing.Conflicts) != 1 {
		t.Errorf("stands at %+v", standing)
	}
	r.Git("merge", "--quit") // as after a stash that didn't apply
	_, err = open(t, r).Commit(t.Context(), "Try", nil)
	wantReason(t, err, chat.FileConflicted)
}

func TestCancelledCommitLeavesNoLockAndNoChild(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n")
	r.Write("a", "edited\n", "b", "new\n")
	// Opening the pipe waits for the hook, and reading it ends only when all that hold it have.
	r.Git("-c", "alias.pipe=!mkfifo .git/alive", "pipe")
	r.Hook("pre-commit", "trap '' TERM; exec 3>.git/alive; sleep 600 & wait")
	ctx, cancel := context.WithCancel(t.Context())
	repo, ended := open(t, r), make(chan error)
	go func() {
		_, err := repo.Commit(ctx, "Try", nil)
		ended <- err
	}()
	alive, err := os.Open(filepath.Join(r.Dir, ".git/alive"))
	cancel()
	noError(t, err)
	defer alive.Close()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	_ = alive.SetReadDeadline(time.Now().Add(time.Minute)) // not every system has one for a pipe
	if _, err := alive.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("the hook outlived the commit")
	}
	if locks, _ := filepath.Glob(filepath.Join(r.Dir, ".git/*.lock")); locks != nil || r.Git("status", "--porcelain") != " M a\n?? b" {
		t.Errorf("left %q and %q", locks, r.Git("status", "--porcelain"))
	}
}

func TestACommitThatEndsBadlyUnstagesNothingThatWasCommitted(t *testing.T) {
	manyCalls(t)
	r := repository.New(t)
	r.Write("new", "new\n")
	r.Hook("post-commit", "kill $PPID") // as quitting does while the hook runs
	_, err := open(t, r).Commit(t.Context(), "Add it", nil)
	if status := r.Git("status", "--porcelain"); status != "" {
		t.Errorf("%v left %q", err, status)
	}
}

func TestNamingEveryChangedFileStillLeavesWhatIsOnlyStaged(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n", "b", "b\n")
	r.Write("b", "only in the index\n")
	r.Git("add", "b")
	r.Write("a", "edited\n", "b", "b\n")
	_, err := open(t, r).Commit(t.Context(), "Edit a", []string{"a"})
	if noError(t, err); r.Git("show", ":b") != "only in the index" {
		t.Error("what was staged is gone")
	}

	r.Git("rm", "--cached", "--force", "b")
	r.Write(".git/info/exclude", "b\n")
	_, err = open(t, r).Commit(t.Context(), "Stop tracking b", []string{"b"})
	if noError(t, err); r.Git("ls-tree", "--name-only", "HEAD") != "a" {
		t.Error("b is still tracked")
	}
}

func TestEveryChangeCanBeCommittedByName(t *testing.T) {
	manyCalls(t)
	r := repository.Empty(t)
	commit := func(paths ...string) {
		t.Helper()
		_, err := open(t, r).Commit(t.Context(), "Go on", paths)
		noError(t, err)
		wantPending(t, open(t, r))
	}
	r.Write("file", "1\n", "folder/a", "2\n", "moved", "3\n")
	commit("file", "folder/a", "moved")
	noError(t, os.RemoveAll(filepath.Join(r.Dir, "folder")))
	r.Write("folder", "4\n")
	commit("folder", "folder/a")
	noError(t, os.Remove(filepath.Join(r.Dir, "file")))
	r.Write("file/a", "5\n")
	commit("file", "file/a")
	noError(t, os.Remove(filepath.Join(r.Dir, "moved")))
	r.Write("moved/inside", "3\n")
	commit("moved/inside")
}
