package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"orca/chat"
	"orca/internal/locate"
	"orca/internal/testrig/repository"
)

func TestSnapshotHoldsTheWorkingTreeAndLeavesTheIndex(t *testing.T) {
	r := repository.New(t, ".gitignore", "*.log\n", "a", "old\n")
	r.Write("a", "new\n", "b", "untracked\n", "c.log", "ignored\n")
	index := r.Read(".git/index")
	tree, err := open(t, r).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := r.Git("diff-tree", "--name-status", "HEAD", string(tree)); got != "M\ta\nA\tb" {
		t.Errorf("the snapshot differs from HEAD by %q", got)
	}
	if r.Read(".git/index") != index {
		t.Error("the index changed")
	}
}

func wantCaptured(t *testing.T, r repository.Repository, want string, skipped ...string) {
	t.Helper()
	capture, err := open(t, r).capture(t.Context(), true)
	noError(t, err)
	if got := r.Git("diff-tree", "-r", "--name-status", "HEAD", string(capture.Tree)); got != want || !slices.Equal(capture.skipped, skipped) {
		t.Errorf("the capture differs from HEAD by %q, and skipped %q", got, capture.skipped)
	}
}

// conflict leaves a merge unfinished, with a conflict in the file a.
func conflict(r repository.Repository) {
	r.Git("checkout", "-b", "side")
	r.Commit("Side", "a", "side\n")
	r.Git("checkout", "main")
	r.Commit("Main", "a", "main\n")
	r.Git("-c", "alias.try=!git merge side || true", "try")
}

func TestCaptureOfAwkwardTrees(t *testing.T) {
	manyCalls(t)
	for name, check := range map[string]func(*testing.T, repository.Repository){
		"unreadable files": func(t *testing.T, r repository.Repository) {
			if os.Geteuid() == 0 {
				t.Skip("root reads everything")
			}
			r.Write("a", "changed\n", "secret", "x", "b", "changed\n")
			noError(t, os.Chmod(filepath.Join(r.Dir, "a"), 0))
			noError(t, os.Chmod(filepath.Join(r.Dir, "secret"), 0))
			wantCaptured(t, r, "M\tb", "a", "secret")
		},
		"nested repositories": func(t *testing.T, r repository.Repository) {
			r.Git("init", "--template=", "unborn")
			r.Git("worktree", "add", "inner")
			r.Write("unborn/x", "x", "b", "changed\n")
			wantCaptured(t, r, "M\tb")
		},
		"submodule": func(t *testing.T, r repository.Repository) {
			r.Git("clone", "--config=user.name=T", "--config=user.email=t@example.invalid", "--template=", ".", "module")
			r.Commit("Add it")
			module := repository.At(t, filepath.Join(r.Dir, "module"))
			module.Git("config", "filter.own.clean", "touch ../ran; cat") // the capture would have that file
			module.Write(".git/info/attributes", "a filter=own\n", "a", "A\n")
			wantCaptured(t, r, "")
			module.Git("config", "--remove-section", "filter.own")
			module.Commit("Move on")
			wantCaptured(t, r, "M\tmodule")
			wantPending(t, open(t, r), "modified module")
			_, err := open(t, r).Revert(t.Context(), "module")
			wantReason(t, err, chat.RevertBlocked)
		},
		"conflict": func(t *testing.T, r repository.Repository) {
			conflict(r)
			wantCaptured(t, r, "M\ta")
		},
		"marked files": func(t *testing.T, r repository.Repository) {
			r.Git("update-index", "--assume-unchanged", "a")
			r.Git("update-index", "--skip-worktree", "b")
			r.Write("a", "changed\n", "b", "changed\n")
			wantCaptured(t, r, "M\ta\nM\tb")
			wantPending(t, open(t, r))
		},
		"sparse checkout": func(t *testing.T, r repository.Repository) {
			r.Git("sparse-checkout", "set", "--cone", "--sparse-index", "in")
			wantCaptured(t, r, "")
			r.Write("out/c", "changed\n", "out/new", "new\n")
			wantCaptured(t, r, "M\tout/c\nA\tout/new")
		},
		"split index": func(t *testing.T, r repository.Repository) {
			r.Git("config", "core.splitIndex", "true")
			r.Git("update-index", "--split-index")
			r.Write("a", "changed\n")
			wantCaptured(t, r, "M\ta")
			if shared, _ := filepath.Glob(filepath.Join(r.Dir, ".git/sharedindex.*")); len(shared) != 1 {
				t.Errorf("shared indexes: %q", shared)
			}
		},
		"file and folder swapped": func(t *testing.T, r repository.Repository) {
			noError(t, os.Remove(filepath.Join(r.Dir, "a")))
			noError(t, os.RemoveAll(filepath.Join(r.Dir, "out")))
			r.Write("a/x", "x\n", "out", "y\n")
			wantCaptured(t, r, "D\ta\nA\ta/x\nA\tout\nD\tout/c\nD\tout/d")
		},
		"file that vanishes": func(t *testing.T, r repository.Repository) {
			r.Git("config", "filter.remove.clean", "rm -f z; cat")
			r.Write(".git/info/attributes", "y filter=remove\n", "y", "y\n", "z", "z\n")
			wantCaptured(t, r, "A\ty")
		},
		"too much untracked": func(t *testing.T, r repository.Repository) {
			for i := range mostUntrackedBytes/largestUntracked + 1 {
				name := fmt.Sprint("build/", i)
				r.Write(name, "")
				noError(t, os.Truncate(filepath.Join(r.Dir, name), largestUntracked))
			}
			_, err := open(t, r).capture(t.Context(), true)
			if wantReason(t, err, chat.TooMuchUntracked); chat.RefusalOf(err).Facts.Path != "build" {
				t.Errorf("it blames %q", chat.RefusalOf(err).Facts.Path)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			check(t, repository.New(t, "a", "a\n", "b", "b\n", "out/c", "c\n", "out/d", "d\n"))
		})
	}
}

func TestLookingCheckpointsAndRestoresLeaveTheIndexStashAndBranches(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n", "b", "b\n")
	r.Write("a", "stashed\n")
	r.Git("stash")
	r.Write("a", "staged\n")
	r.Git("add", "a")
	r.Write("a", "edited\n", "b", "b\n", "c", "new\n", ".git/index.lock", "an agent's")
	state := func() []string {
		refs := r.Git("for-each-ref", "refs/heads", "refs/stash", "refs/tags")
		return []string{r.Read(".git/index"), r.Read(".git/index.lock"), r.Read(".git/HEAD"), refs, r.Git("reflog", "--all")}
	}
	before, objects, repo := state(), r.Git("count-objects"), open(t, r)
	wantPending(t, repo, "modified a", "added c")
	_, err := repo.Survey(t.Context(), "")
	if noError(t, err); r.Git("count-objects") != objects {
		t.Error("a look stored objects")
	}
	noError(t, lookAndRecord(t, repo))
	rewinder := rewinder{r, t, repo}
	then := rewinder.checkpoint(Checkpoint{})
	r.Write("a", "later\n", "d", "new\n")
	if rewinder.goTo(then); r.Read("a") != "edited\n" || !slices.Equal(state(), before) {
		t.Errorf("%q became %q", before, state())
	}
}

// lookAndRecord does all that Orca does unasked.
func lookAndRecord(t *testing.T, repo Repo) error {
	_, surveyed := repo.Survey(t.Context(), "")
	c, err := repo.Checkpoint(t.Context(), Checkpoint{})
	return errors.Join(surveyed, err, Hold(t.Context(), locate.Of(repository.Vars()), repo.Common, "chat", []Tree{c.Whole}))
}

func TestLookingAndCheckpointsNeverGetInTheWayOfAnAgentThatCommits(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n")
	r.Write("a", "stashed\n")
	r.Git("stash")
	repo, done, stash := open(t, r), make(chan struct{}), r.Git("stash", "list", "--format=%H")
	var looking sync.WaitGroup
	defer looking.Wait()
	defer close(done)
	looking.Go(func() {
		for more := true; more; {
			if err := lookAndRecord(t, repo); err != nil {
				t.Error(err)
			}
			select {
			case <-done:
				more = false
			default:
			}
		}
	})
	for i := range 25 {
		r.Commit("Work", "a", fmt.Sprintln(i), fmt.Sprint("new", i), "new\n") // it fails on meeting a lock
	}
	if got := r.Git("status", "--porcelain") + r.Git("branch") + r.Git("rev-list", "--count", "HEAD") + r.Git("stash", "list", "--format=%H"); got != "* main26"+stash {
		t.Errorf("the status, branches, commits and stash are %q", got)
	}
}

func TestOnlyARepositorysOwnProgramsNeedTrust(t *testing.T) {
	manyCalls(t)
	r, home := repository.New(t), repository.At(t, t.TempDir())
	home.Write("config", "[filter \"lfs\"]\nprocess = git-lfs filter-process\n")
	repo, plain := open(t, r).with("GIT_CONFIG_GLOBAL="+filepath.Join(home.Dir, "config")), r.Read(".git/config")
	repo.Trusted = false
	for key, refusal := range map[string]chat.Reason{
		"remote.origin.url": "", "lfs.repositoryformatversion": "", "core.hooksPath": "", "core.fsmonitor": "", "diff.own.textconv": "",
		"filter.a.b.clean": chat.GitUntrusted, "Filter.own.Process": chat.GitUntrusted, "lfs.extension.own.clean": chat.GitUntrusted,
		"includeIf.onbranch:fix.path": chat.GitUntrusted, "core.sshCommand": chat.GitUntrusted, "credential.helper": chat.GitUntrusted,
	} {
		r.Write(".git/config", plain)
		r.Git("config", key, "own")
		if _, err := repo.Snapshot(t.Context()); refusedFor(err) != refusal {
			t.Errorf("with %s: %v", key, err)
		}
	}
}
