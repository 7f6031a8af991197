package git

import (
	"testing"

	"orca/internal/locate"
	"orca/internal/testrig/repository"
)

func open(t *testing.T, r repository.Repository) Repo {
	t.Helper()
	repo, err := Open(t.Context(), locate.Of(repository.Vars()), r.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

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
