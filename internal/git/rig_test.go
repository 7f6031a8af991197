package git

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/locate"
	"orca/internal/testrig/repository"
)

// manyCalls marks a test that runs git many times, with names and hooks that need a POSIX system.
func manyCalls(t *testing.T) {
	t.Helper()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("runs git many times, on a POSIX system")
	}
	t.Parallel()
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantReason(t *testing.T, err error, want chat.Reason) {
	t.Helper()
	if got := chat.RefusalOf(err); got == nil || got.Reason != want {
		t.Fatalf("got %v, want the refusal %s", err, want)
	}
}

// open trusts the repository, whose filters are the test's.
func open(t testing.TB, r repository.Repository) Repo {
	t.Helper()
	repo, err := Open(t.Context(), locate.Of(repository.Vars()), r.Dir)
	noError(t, err)
	repo.Trusted = true
	return repo
}

// pendingFiles is what the Changes pane lists as uncommitted.
func pendingFiles(t testing.TB, repo Repo) (files []chat.ChangedFile, omitted int) {
	t.Helper()
	repo, discard, err := repo.Scratch(t.Context())
	noError(t, err)
	defer discard()
	head, err := repo.Head(t.Context())
	noError(t, err)
	now, err := repo.Pending(t.Context())
	noError(t, err)
	files, omitted, err = repo.DiffTo(t.Context(), head, now, true)
	noError(t, err)
	return files, omitted
}

func wantPending(t *testing.T, repo Repo, want ...string) {
	t.Helper()
	files, _ := pendingFiles(t, repo)
	var got []string
	for _, file := range files {
		got = append(got, string(file.How)+" "+file.Path)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("uncommitted: %q, want %q", got, want)
	}
}

func refusedFor(err error) chat.Reason {
	if refusal, refused := errors.AsType[*chat.Refusal](err); refused {
		return refusal.Reason
	}
	return ""
}
