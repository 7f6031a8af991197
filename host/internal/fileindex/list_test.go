package fileindex

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"orca/internal/testrig/realagent"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, dir string, paths ...string) {
	for _, path := range paths {
		path = filepath.Join(dir, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, nil, 0o600))
	}
}

func runGit(t testing.TB, dir string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "git", args...)
	command.Dir, command.Env = dir, []string{"HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, output)
	}
}

// repository returns one with those files staged and no commit.
func repository(t testing.TB, paths ...string) string {
	if _, err := exec.LookPath("git"); err != nil {
		realagent.Missing(t, "git is not installed")
	}
	dir := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	write(t, dir, paths...)
	runGit(t, dir, "init", "-q")
	runGit(t, dir, "add", ".")
	return dir
}

func wantListed(t *testing.T, dir string, want ...string) {
	t.Helper()
	got, partial := list(dir)
	if slices.Sort(got); !slices.Equal(got, want) || partial {
		t.Errorf("listed %q (partial: %v), want %q", got, partial, want)
	}
}

func TestRepositoryListsWhatIsThereAndNotIgnored(t *testing.T) {
	dir := repository(t, "docs/日本語/a b.md", "gone.go", "-dash")
	write(t, dir, "new.go", "build/out.o")
	must(t, os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("build/\n"), 0o600))
	must(t, os.Remove(filepath.Join(dir, "gone.go")))
	t.Setenv("GIT_DIR", t.TempDir())
	wantListed(t, dir, "-dash", ".gitignore", "docs/日本語/a b.md", "new.go")
	wantListed(t, filepath.Join(dir, "docs"), "日本語/a b.md")
	wantListed(t, filepath.Join(dir, "build"), "out.o")
}

func TestSubmodulesAreListedToo(t *testing.T) {
	library, dir := repository(t, "lib.c"), repository(t, "main.c")
	runGit(t, library, "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qm", "Begin")
	runGit(t, dir, "-c", "protocol.file.allow=always", "submodule", "add", library, "lib")
	if got := newIndex(list(dir)).search("lib"); !slices.Equal(got, []string{"lib/", "lib/lib.c"}) {
		t.Errorf("found %q", got)
	}
}

func TestListingTakesNoLockAndRunsNoProgramOfTheRepository(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the program is a shell script")
	}
	dir, outside := repository(t, "a.go"), t.TempDir()
	program, ran := filepath.Join(outside, "program"), filepath.Join(outside, "ran")
	must(t, os.WriteFile(program, []byte("#!/bin/sh\n: > '"+ran+"'\n"), 0o700))
	for _, key := range []string{"core.fsmonitor", "core.pager", "filter.x.clean"} {
		runGit(t, dir, "config", key, program)
	}
	must(t, os.WriteFile(filepath.Join(dir, ".git", "info", "attributes"), []byte("* filter=x\n"), 0o600))
	past := time.Now().Add(-time.Hour)
	must(t, os.Chtimes(filepath.Join(dir, "a.go"), past, past))
	must(t, os.Chtimes(filepath.Join(dir, ".git"), past, past))

	wantListed(t, dir, "a.go")
	if _, err := os.Stat(ran); err == nil {
		t.Error("the repository's program ran")
	}
	if info, err := os.Stat(filepath.Join(dir, ".git")); err != nil || info.ModTime().After(past.Add(time.Minute)) {
		t.Errorf("a file was made in .git (%v)", err)
	}
}

func TestPlainFolderIsWalkedWithinBounds(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a", "deep/er/b", ".cache/c", "node_modules/d")
	wantListed(t, dir, ".cache/", "a", "deep/", "deep/er/", "deep/er/b", "node_modules/")
	got, partial := walk(dir, 5, time.Now().Add(time.Hour))
	if len(got) != 5 || got[4] != "deep/er/" || !partial {
		t.Errorf("the first five are %q (partial: %v)", got, partial)
	}
	if _, partial := walk(dir, 100, time.Time{}); !partial {
		t.Error("a walk went on past its deadline")
	}
}

func TestNewFilesAppearOnceTheIndexHasAged(t *testing.T) {
	var cache Cache
	dir := repository(t, "old.go")
	find := func() []string {
		found, err := cache.Find(t.Context(), dir, ".go")
		if must(t, err); found.Stale {
			cache.mu.Lock()
			listed := cache.folders[0].listed
			cache.mu.Unlock()
			if listed != nil {
				<-listed
			}
			return cache.folders[0].index.search(".go")
		}
		return found.Paths
	}
	find()
	write(t, dir, "new.go")
	cache.folders[0].expires = time.Now().Add(time.Hour)
	if got := find(); !slices.Equal(got, []string{"old.go"}) {
		t.Errorf("a fresh index was made again: %q", got)
	}
	cache.folders[0].expires = time.Now()
	if got := find(); !slices.Equal(got, []string{"new.go", "old.go"}) {
		t.Errorf("found %q", got)
	}
}

func TestOnlyAFewFoldersAreKept(t *testing.T) {
	var cache Cache
	for range mostFolders + 2 {
		_, err := cache.Find(t.Context(), t.TempDir(), "")
		must(t, err)
	}
	if len(cache.folders) != mostFolders {
		t.Errorf("%d folders are kept", len(cache.folders))
	}
}

// BenchmarkList makes the index of a repository of 100,000 files.
func BenchmarkList(b *testing.B) {
	dir := repository(b, manyPaths(100_000)...)
	for b.Loop() {
		if x := newIndex(list(dir)); len(x.entries) < 100_000 {
			b.Fatalf("indexed %d paths", len(x.entries))
		}
	}
}
