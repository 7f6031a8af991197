package git

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/internal/locate"
	"orca/internal/testrig/repository"
)

func changedFile(how chat.Alteration, path, patch string, added, removed int) chat.ChangedFile {
	return chat.ChangedFile{How: how, Change: chat.Change{Path: path, Patch: patch, Added: added, Removed: removed}}
}

func TestDiffIsRightWhateverTheNamesContentsAndConfiguration(t *testing.T) {
	manyCalls(t)
	const poem = "1\n2\n3\n4\n\n6\n7\n8\n9\n10\n"
	r := repository.New(t, ".gitattributes", "crlf diff=odd\nlatin -diff\n", "docs/日本語/a b.md", "古い\n", "old", poem, "gone", "bye\n",
		"binary", "\x00\x01", "crlf", "a\r\nb\r\n", "latin", "caf\xe9\n", "link", "text\n", "mode", "same\n")
	r.Git("rm", "--quiet", "old", "gone", "link")
	r.Write("docs/日本語/a b.md", "新しい\n", "new", strings.Replace(poem, "6", "six", 1), "binary", "\x00\x02", "crlf", "a\r\nc\r\n", "latin", "caf\xe8\n",
		`say "hi"`, "diff --git a/x b/x", "--output=x", "", ":(top)*\t\n", "@@\n")
	noError(t, os.Symlink("crlf", filepath.Join(r.Dir, "link")))
	noError(t, os.Chmod(filepath.Join(r.Dir, "mode"), 0o700))
	want := []chat.ChangedFile{
		changedFile(chat.FileAdded, "--output=x", "", 0, 0),
		changedFile(chat.FileAdded, ":(top)*\t\n", "@@ -0,0 +1 @@\n+@@\n", 1, 0),
		{How: chat.FileModified, Change: chat.Change{Path: "binary"}, Binary: true},
		changedFile(chat.FileModified, "crlf", "@@ -1,2 +1,2 @@\n a\r\n-b\r\n+c\r\n", 1, 1),
		changedFile(chat.FileModified, "docs/日本語/a b.md", "@@ -1 +1 @@\n-古い\n+新しい\n", 1, 1),
		changedFile(chat.FileDeleted, "gone", "@@ -1 +0,0 @@\n-bye\n", 0, 1),
		changedFile(chat.FileModified, "latin", "@@ -1 +1 @@\n-café\n+cafè\n", 1, 1),
		changedFile(chat.FileModified, "link", "@@ -1 +0,0 @@\n-text\n@@ -0,0 +1 @@\n+crlf\n\\ No newline at end of file\n", 1, 1),
		changedFile(chat.FileModified, "mode", "", 0, 0),
		{How: chat.FileRenamed, From: "old", Change: chat.Change{Path: "new", Patch: "@@ -3,7 +3,7 @@\n 3\n 4\n \n-6\n+six\n 7\n 8\n 9\n", Added: 1, Removed: 1}},
		changedFile(chat.FileAdded, `say "hi"`, "@@ -0,0 +1 @@\n+diff --git a/x b/x\n\\ No newline at end of file\n", 1, 0),
	}
	got, _ := pendingFiles(t, open(t, r))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	r.Write(".git/attributes", "* -diff\n", ".git/order", "new\n", ".git/config", r.Read(".git/config")+`
[core]
quotepath = true
abbrev = 4
bigFileThreshold = 1
attributesFile = `+r.Dir+`/.git/attributes
[color]
ui = always
[diff]
noprefix = true
renames = false
renameLimit = 1
context = 0
interHunkContext = 9
algorithm = patience
suppressBlankEmpty = true
external = false
orderFile = .git/order
[diff "odd"]
textconv = false
binary = true
[diff "default"]
binary = true
`)
	odd, err := Open(t.Context(), locate.Of(append(repository.Vars(), "GIT_DIFF_OPTS=-u0", "GIT_EXTERNAL_DIFF=false", "GIT_GLOB_PATHSPECS=1")), r.Dir)
	noError(t, err)
	got, _ = pendingFiles(t, odd)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error("with the user's configuration:", diff)
	}
}

func TestRepositoryWithNoCommitsYet(t *testing.T) {
	manyCalls(t)
	for _, format := range []string{"sha1", "sha256"} {
		r := repository.At(t, filepath.Join(t.TempDir(), `a:"b`))
		r.Write("a", "one\n", "b", "two\n")
		r.Git("init", "--template=", "--initial-branch=main", "--object-format="+format)
		r.Write(".git/config", r.Read(".git/config")+"[user]\nname = Test\nemail = test@example.invalid\n[remote \"origin\"]\nurl = nowhere\n")
		repo := open(t, r)
		wantPending(t, repo, "added a", "added b")
		if s, err := repo.Survey(t.Context(), ""); err != nil || s.Branch != "main" || s.Files != 2 || len(s.Unlanded.Before) != 2 {
			t.Errorf("%s: survey %+v, %v", format, s, err)
		}
		if remote, commits, err := repo.Outgoing(t.Context(), "main"); remote != "origin" || commits != 0 || err != nil {
			t.Errorf("%s: %d commits for %q, %v", format, commits, remote, err)
		}
		_, err := repo.Commit(t.Context(), "First", []string{"b"})
		noError(t, err)
		wantPending(t, repo, "added a")
	}
}

func TestDiffKeepsToItsLimits(t *testing.T) {
	manyCalls(t)
	r := repository.New(t)
	line := strings.Repeat("x", largestPatch-100) + "\n"
	r.Write("a-long", line+line, "b1", line, "b2", line, "b3", line, "b4", line, "b5", line, "c-small", "ok\n", "d-uncompared", "", "e-unread", "")
	noError(t, os.Truncate(filepath.Join(r.Dir, "d-uncompared"), largestCompared+1))
	noError(t, os.Truncate(filepath.Join(r.Dir, "e-unread"), largestUntracked+1))
	for i := range mostListed {
		r.Write(fmt.Sprint("many/", i), "")
	}
	files, omitted := pendingFiles(t, open(t, r))
	if len(files) != mostListed || omitted != 9 {
		t.Fatalf("%d files listed and %d omitted", len(files), omitted)
	}
	for i, tooLarge := range []bool{true, false, false, false, false, true, false, true, true} {
		if file := files[i]; file.TooLarge != tooLarge || file.Binary || (file.Patch == "") != tooLarge {
			t.Errorf("%s: too large %t, binary %t, %d bytes of patch", file.Path, file.TooLarge, file.Binary, len(file.Patch))
		}
	}
}

func TestPatchTurnsTheOldContentIntoTheNew(t *testing.T) {
	manyCalls(t)
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a\n", "b\n", "\n", "c\r\n", "日本\n", "@@ -1 +1 @@\n", "diff --git a/0 b/0\n", "--- a/0\n", "+\n", "\\ No newline at end of file\n", "\r", " "}
	some := func(most int) (text string) {
		for range random.IntN(most) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	r := repository.Empty(t)
	before, after := map[string]string{}, map[string]string{}
	for i := range 300 {
		old, fresh := fmt.Sprint(i), fmt.Sprint(i)
		if random.IntN(4) == 0 {
			fresh += " moved"
		}
		for range random.IntN(8) {
			kept := some(12)
			before[old], after[fresh] = before[old]+kept+some(3), after[fresh]+kept+some(3)
		}
	}
	for path, content := range before {
		r.Write(path, content)
	}
	r.Commit("Begin")
	r.Git("rm", "-r", "--quiet", ".")
	for path, content := range after {
		r.Write(path, content)
	}
	files, _ := pendingFiles(t, open(t, r))
	renames := 0
	for _, file := range files {
		old := file.Path
		if file.From != "" {
			old, renames = file.From, renames+1
		}
		patched := applied(t, before[old], file)
		if delete(before, old); file.How != chat.FileDeleted {
			before[file.Path] = patched
		}
	}
	if diff := cmp.Diff(after, before); diff != "" || renames == 0 {
		t.Errorf("with %d renames: %s", renames, diff)
	}
}

// applied also checks the lines that a patch says were there, and the file's counts.
func applied(t *testing.T, old string, file chat.ChangedFile) string {
	t.Helper()
	source, patch := slices.Collect(strings.Lines(old)), slices.Collect(strings.Lines(file.Patch))
	var result []string
	next, counts := 0, map[byte]int{}
	for i, line := range patch {
		text := line[1:]
		if i+1 < len(patch) && patch[i+1][0] == '\\' {
			text = strings.TrimSuffix(text, "\n")
		}
		switch counts[line[0]]++; line[0] {
		case '@':
			start, length := 0, 1
			_, _ = fmt.Sscanf(line, "@@ -%d,%d", &start, &length) // a length of 1 is left out
			start -= min(length, 1)
			result, next = append(result, source[next:start]...), start
		case '+':
			result = append(result, text)
		case ' ', '-':
			if source[next] != text {
				t.Fatalf("%s: line %d is %q, not %q", file.Path, next+1, source[next], text)
			}
			if next++; line[0] == ' ' {
				result = append(result, text)
			}
		}
	}
	if counts['+'] != file.Added || counts['-'] != file.Removed {
		t.Errorf("%s: +%d -%d for\n%s", file.Path, file.Added, file.Removed, file.Patch)
	}
	return strings.Join(append(result, source[next:]...), "")
}

// BenchmarkLook reads 20,000 changed lines in 100 of a repository's 10,000 files.
func BenchmarkLook(b *testing.B) {
	r := repository.Empty(b)
	for i := range 10_000 {
		r.Write(fmt.Sprint(i/100, "/", i), strings.Repeat(fmt.Sprintln("old", i), 100))
	}
	time.Sleep(time.Second) // git reads again the files that are as new as its index
	r.Git("config", "gc.auto", "0")
	r.Commit("Begin")
	for i := 0; i < 10_000; i += 100 {
		r.Write(fmt.Sprint(i/100, "/", i), strings.Repeat(fmt.Sprintln("new", i), 100))
	}
	repo, err := Open(b.Context(), locate.Of(repository.Vars()), r.Dir)
	noError(b, err)
	b.Run("patches", func(b *testing.B) {
		for b.Loop() {
			pendingFiles(b, repo)
		}
	})
	b.Run("counts", func(b *testing.B) {
		for b.Loop() {
			_, err := repo.Survey(b.Context(), "")
			noError(b, err)
		}
	})
}
