package git

import (
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/testrig/repository"
)

// withOrigin gives a repository a bare remote beside it, which has its main.
func withOrigin(t *testing.T, r repository.Repository) repository.Repository {
	t.Helper()
	bare := repository.At(t, filepath.Join(r.Dir, "../origin.git"))
	r.Git("clone", "--bare", "--template=", ".", bare.Dir)
	r.Git("remote", "add", "--fetch", "origin", bare.Dir)
	return bare
}

func TestPushSendsItsOwnBranchAndNeverForces(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n")
	repo := open(t, r)
	wantReason(t, repo.Push(t.Context()), chat.NoRemote)
	origin, main := withOrigin(t, r), r.Git("rev-parse", "main")
	r.Git("checkout", "--detach")
	wantReason(t, repo.Push(t.Context()), chat.NoBranch)
	wantOutgoing := func(branch string, want int) {
		t.Helper()
		if remote, commits, err := repo.Outgoing(t.Context(), branch); remote != "origin" || commits != want || err != nil {
			t.Errorf("%d commits for %q, %v; want %d", commits, remote, err, want)
		}
	}

	r.Git("update-ref", "refs/heads/--force", "HEAD")
	r.Git("symbolic-ref", "HEAD", "refs/heads/--force")
	r.Git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*")
	r.Commit("Work")
	wantOutgoing("--force", 1)
	noError(t, repo.Push(t.Context()))
	wantOutgoing("--force", 0)
	pushed := r.Git("rev-parse", "HEAD")
	if got := r.Git("rev-parse", "@{upstream}"); got != pushed {
		t.Errorf("the upstream is at %s", got)
	}
	r.Git("commit", "--amend", "--allow-empty", "--message=Rewritten")
	err := repo.Push(t.Context())
	if wantReason(t, err, chat.GitFailed); !strings.Contains(err.Error(), "rejected") || origin.Git("rev-parse", "refs/heads/--force") != pushed {
		t.Errorf("after a rewrite: %v", err)
	}

	r.Git("checkout", "--track", "-b", "topic", "origin/main")
	r.Git("config", "push.default", "upstream")
	r.Commit("More")
	noError(t, repo.Push(t.Context()))
	if origin.Git("rev-parse", "main") != main || origin.Git("rev-parse", "topic") != r.Git("rev-parse", "HEAD") {
		t.Errorf("the remote has %s", origin.Git("for-each-ref"))
	}
}

func TestForkFindsTheBase(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "a\n")
	repo := open(t, r)
	want := func(preferred, base, changed string) {
		t.Helper()
		tree, name, err := repo.Fork(t.Context(), r.Git("branch", "--show-current"), preferred)
		noError(t, err)
		if got := r.Git("diff-tree", "--name-only", string(tree), "HEAD"); name != base || got != changed {
			t.Errorf("preferring %q: %q changed since %q, want %q since %q", preferred, got, name, changed, base)
		}
	}
	want("", "main", "")
	withOrigin(t, r)
	r.Commit("Unpushed", "b", "b\n")
	want("", "origin/main", "b")
	r.Git("checkout", "-b", "develop")
	r.Commit("Shared", "c", "c\n")
	r.Git("checkout", "-b", "topic")
	r.Commit("Own", "d", "d\n")
	want("", "main", "c\nd")
	want("develop", "develop", "d")
	want("origin/main", "origin/main", "c\nd")
	want("--all", "main", "c\nd")
	r.Git("push", "origin", "develop")
	r.Git("remote", "set-head", "origin", "develop")
	want("", "develop", "d")
	r.Git("checkout", "--orphan", "unrelated")
	r.Commit("Apart")
	want("", "", "")
}
