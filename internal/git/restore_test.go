package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/internal/locate"
	"orca/internal/testrig/repository"
)

// rewinder is a repository whose checkpoints a test takes and goes back to.
type rewinder struct {
	repository.Repository
	t    *testing.T
	repo Repo
}

func newRewinder(t *testing.T, files ...string) rewinder {
	t.Helper()
	manyCalls(t)
	r := repository.New(t, files...)
	return rewinder{r, t, open(t, r)}
}

func (r rewinder) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rewinder) path(name string) string { return filepath.Join(r.Dir, name) }

func (r rewinder) checkpoint(earlier Checkpoint) Checkpoint {
	r.t.Helper()
	c, err := r.repo.Checkpoint(r.t.Context(), earlier)
	r.must(err)
	return c
}

// goTo restores a checkpoint, and returns the way back.
func (r rewinder) goTo(wanted Checkpoint) (Checkpoint, Plan) {
	r.t.Helper()
	present := r.checkpoint(wanted)
	plan, err := r.repo.Plan(r.t.Context(), present, wanted)
	r.must(err)
	r.must(r.repo.Restore(r.t.Context(), plan, r.Dir, func() error { return nil }))
	return present, plan
}

// disk is each file's mode and bytes, read without git.
func (r rewinder) disk() map[string]string {
	r.t.Helper()
	files := map[string]string{}
	r.must(filepath.WalkDir(r.Dir, func(path string, entry fs.DirEntry, err error) error {
		if path == r.path(".git") {
			return fs.SkipDir
		} else if err != nil || entry.IsDir() {
			return err
		}
		info, _ := entry.Info()
		target, _ := os.Readlink(path)
		if target == "" {
			content, _ := os.ReadFile(path)
			target = string(content)
		}
		files[strings.TrimPrefix(path, r.Dir+"/")] = fmt.Sprintf("%v %q", info.Mode(), target)
		return nil
	}))
	return files
}

func (r rewinder) wantDisk(want map[string]string) {
	r.t.Helper()
	if diff := cmp.Diff(want, r.disk()); diff != "" {
		r.t.Fatalf("the files differ (-want +got):\n%s", diff)
	}
}

// convert has git change the bytes of most files, and lose some.
func (r rewinder) convert() {
	r.Write(".git/info/attributes", "*.txt text=auto eol=crlf\n*.up filter=upper\n*.id ident\n")
	r.Git("config", "core.autocrlf", "input")
	r.Git("config", "filter.upper.clean", "tr a-z A-Z")
}

var (
	somePaths = rapid.SampledFrom([]string{
		"a", "a/b", "a/b/c.txt", "d.txt", "e.up", "f.id", "-n", ":(top)*", "docs/日本語/a b.md", "q\"uo\\te\nd.txt", "docs",
	})
	someContents = rapid.SampledFrom([]string{"", "one\n", "One\n", "two\n", "one\r\ntwo\r\n", "one\r\ntwo\n", "$Id: x $\n", "caf\xe9", "\x00\r\n\xff"})
)

// edit replaces whatever is at a path, or in its way.
func (r rewinder) edit(t *rapid.T) {
	name := somePaths.Draw(t, "path")
	for folder := range upwards(filepath.Dir(name)) {
		if info, err := os.Lstat(r.path(folder)); err == nil && !info.IsDir() {
			r.must(os.Remove(r.path(folder)))
		}
	}
	r.must(os.MkdirAll(filepath.Dir(r.path(name)), 0o700))
	r.must(os.RemoveAll(r.path(name)))
	switch rapid.IntRange(0, 5).Draw(t, "kind") {
	case 0:
	case 1:
		r.must(os.Symlink(rapid.SampledFrom([]string{"nowhere", r.path("docs"), "."}).Draw(t, "target"), r.path(name)))
	default:
		r.Write(name, someContents.Draw(t, "content"))
		r.must(os.Chmod(r.path(name), rapid.SampledFrom([]fs.FileMode{0o644, 0o600, 0o755, 0o444}).Draw(t, "mode")))
	}
}

func TestRestoreAndItsUndoBringBackEveryByte(t *testing.T) {
	r := newRewinder(t)
	r.convert()
	edits := func(t *rapid.T) {
		for range rapid.IntRange(4, 12).Draw(t, "edits") {
			r.edit(t)
		}
		if rapid.IntRange(0, 2).Draw(t, "commit") == 0 {
			r.Commit("More")
		}
	}
	// The cases follow each other in one repository, which the seed makes repeatable.
	for seed := range 15 {
		rapid.Custom(func(t *rapid.T) bool { edits(t); return true }).Example(2 * seed)
		before, then := r.disk(), r.checkpoint(Checkpoint{})
		rapid.Custom(func(t *rapid.T) bool { edits(t); return true }).Example(2*seed + 1)
		after, index := r.disk(), r.Read(".git/index")

		now, plan := r.goTo(then)
		r.wantDisk(before)
		for _, file := range plan.Files() {
			if before[file.Path] == after[file.Path] {
				t.Fatalf("seed %d: %q was written, and had not changed", seed, file.Path)
			}
		}
		_, back := r.goTo(now)
		r.wantDisk(after)
		_, undo := plan.Keys()
		if key, _ := back.Keys(); key != undo || r.Read(".git/index") != index {
			t.Fatalf("seed %d: the undo's key is %s and not %s, or the index changed", seed, key, undo)
		}
	}
}

func TestWhatIsIgnoredThenOrNowIsLeftAlone(t *testing.T) {
	r := newRewinder(t, ".gitignore", ".env\nbuild/\n*.log\n")
	r.Write(".env", "secret", "build/out", "old", "notes", "mine", "swap", "file", "logs/a.log", "log")
	then := r.checkpoint(Checkpoint{})

	r.must(os.Remove(r.path("swap")))
	r.Write(".gitignore", "notes\n*.log\n", "build/out", "new", "notes", "newer", "swap/x.log", "log", "swap/y", "y", "logs/readme", "new")
	want := r.disk()
	_, plan := r.goTo(then)
	want[".gitignore"] = r.disk()[".gitignore"]
	delete(want, "swap/y")
	delete(want, "logs/readme")
	if r.wantDisk(want); !slices.Equal(plan.Kept, []string{"notes", "swap"}) || !strings.Contains(want[".gitignore"], "build") {
		t.Errorf("kept %q, and the rules are %s", plan.Kept, want[".gitignore"])
	}
}

func TestOtherRepositoriesAndHugeFilesAreLeftAlone(t *testing.T) {
	r := newRewinder(t)
	r.Write("vendor/lib", "old", "was/code", "old", "data", "small")
	r.Git("init", "--quiet", "--template=", "was")
	then := r.checkpoint(Checkpoint{})

	r.must(os.RemoveAll(r.path("was/.git")))
	r.Git("init", "--quiet", "--template=", "vendor")
	r.Write("vendor/lib", "new", "was/code", "new")
	r.must(os.Truncate(r.path("data"), largestUntracked+1))
	if _, plan := r.goTo(then); len(plan.Files()) > 0 || !slices.Equal(plan.Kept, []string{"data", "vendor/lib"}) {
		t.Errorf("changed %v and kept %q", plan.Files(), plan.Kept)
	}
}

func TestAnEncryptedFileComesBackThroughItsFilter(t *testing.T) {
	r := newRewinder(t, ".gitattributes", "key filter=git-crypt\n")
	r.Git("config", "filter.git-crypt.clean", "echo sealed; tr a-z n-za-m")
	r.Git("config", "filter.git-crypt.smudge", "tail -n +2 | tr a-z n-za-m")
	r.Git("config", "filter.git-crypt.required", "true")
	r.Write("key", "password\n")
	want, then := r.disk(), r.checkpoint(Checkpoint{})
	if strings.Contains(r.Git("cat-file", "--batch", "--batch-all-objects"), "password") {
		t.Error("the repository holds the secret")
	}
	r.Write("key", "other\n", "z", "new")
	r.goTo(then)
	r.wantDisk(want)
}

func TestNoFileChangesUnlessAllContentIsThereAndBeginAgrees(t *testing.T) {
	r := newRewinder(t, "a", "old a", "b", "old b")
	then := r.checkpoint(Checkpoint{})
	r.Write("a", "new a", "b", "new b", "c", "new")
	want := r.disk()
	plan, err := r.repo.Plan(t.Context(), r.checkpoint(then), then)
	r.must(err)
	if err := r.repo.Restore(t.Context(), plan, "", func() error { return fs.ErrClosed }); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("got %v", err)
	}
	blob := r.Git("rev-parse", "HEAD:b")
	r.must(os.Remove(r.path(".git/objects/" + blob[:2] + "/" + blob[2:])))
	if err := r.repo.Restore(t.Context(), plan, "", func() error { return nil }); err == nil || !strings.Contains(err.Error(), "b: object") {
		t.Errorf("got %v", err)
	}
	r.wantDisk(want)
}

func TestAFileSavedAfterThePresentWasRecordedIsNotOverwritten(t *testing.T) {
	r := newRewinder(t, "a", "old")
	for _, late := range []string{"a", "added", "gone"} {
		r.Write("a", "the agent's", "added", "the agent's", "gone", "")
		then := r.checkpoint(Checkpoint{})
		r.must(os.Remove(r.path("gone")))
		r.Write("a", "newer", "added", "newer")
		plan, err := r.repo.Plan(t.Context(), r.checkpoint(then), then)
		r.must(err)
		r.Write(late, "saved just now")
		r.must(os.Chtimes(r.path(late), time.Now(), time.Now())) // the file system's own clock is coarse
		want := r.disk()
		wantReason(t, r.repo.Restore(t.Context(), plan, "", func() error { return nil }), chat.PreviewOutdated)
		r.wantDisk(want)
	}
}

func TestWideningASparseCheckoutIsNoChangeToRestore(t *testing.T) {
	r := newRewinder(t, "in/a", "a", "out/b", "b")
	r.Git("sparse-checkout", "set", "--cone", "in")
	then := r.checkpoint(Checkpoint{})
	r.Git("sparse-checkout", "add", "out")
	if _, plan := r.goTo(then); len(plan.Files()) > 0 {
		t.Errorf("it changed %v", plan.Files())
	}
}

func TestEmptiedFoldersGoButNotTheOneInUse(t *testing.T) {
	r := newRewinder(t)
	then := r.checkpoint(Checkpoint{})
	r.Write("new/deep/a", "", "here/b", "")
	plan, err := r.repo.Plan(t.Context(), r.checkpoint(then), then)
	r.must(err)
	r.must(r.repo.Restore(t.Context(), plan, r.path("here"), func() error { return nil }))
	if left, _ := filepath.Glob(r.path("[a-z]*")); !slices.Equal(left, []string{r.path("here")}) {
		t.Errorf("%q are left", left)
	}
}

func TestHeldCheckpointsOutliveCollectionAndDisturbNothing(t *testing.T) {
	r := newRewinder(t, "a", "committed")
	r.convert()
	r.Git("config", "--remove-section", "user")
	r.Git("config", "core.logAllRefUpdates", "always")
	r.Write("d.txt", "one\r\ntwo\n")
	want, log, then := r.disk(), r.Git("log", "--all", "--oneline"), r.checkpoint(Checkpoint{})
	hold := func(trees ...Tree) {
		r.must(Hold(t.Context(), locate.Of(repository.Vars()), r.repo.Common, "chat", trees))
	}
	hold(then.Whole, then.Whole, Tree(strings.Repeat("1", len(then.Whole)))) // the last is long gone

	r.Write("d.txt", "changed")
	r.Git("gc", "--quiet", "--prune=now")
	r.Git("fsck", "--strict")
	mirror := t.TempDir()
	r.Git("init", "--quiet", "--bare", "--template=", mirror)
	r.Git("push", "--quiet", "--mirror", mirror)
	if got := r.Git("log", "--all", "--oneline"); got != log {
		t.Errorf("the log is %q", got)
	}
	r.goTo(then)
	r.wantDisk(want)

	if hold(); r.Git("for-each-ref", "refs/orca") != "" {
		t.Error("the ref is still there")
	}
}

// BenchmarkCheckpoint is what a message waits for in an untrusted repository of 10,000 files, one of them edited.
func BenchmarkCheckpoint(b *testing.B) {
	r, old := repository.Empty(b), time.Now().Add(-time.Hour)
	for i := range 10_000 {
		name := fmt.Sprintf("%d/%d.go", i%200, i)
		r.Write(name, fmt.Sprintln("package", i))
		noError(b, os.Chtimes(filepath.Join(r.Dir, name), old, old)) // git rereads a file that is as new as the index
	}
	r.Git("config", "gc.auto", "0") // or it packs in the background, while the clock runs
	r.Commit("Begin")
	r.Git("repack", "--quiet", "-d")
	for i := 0; b.Loop(); i++ {
		r.Write("0/0.go", fmt.Sprintln(i))
		repo, err := Open(b.Context(), locate.Of(repository.Vars()), r.Dir)
		noError(b, err)
		_, err = repo.Checkpoint(b.Context(), Checkpoint{})
		noError(b, err)
	}
}
