package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"orca/chat"
	"orca/internal/locate"
	"orca/internal/testrig/repository"
)

func addWorktree(t *testing.T, repo Repo, name, branch, base string) repository.Repository {
	t.Helper()
	root := filepath.Join(Real(t.TempDir()), name)
	command, err := repo.AddCommand(t.Context(), root, branch, base)
	if err != nil {
		t.Fatal(err)
	}
	git := exec.Command(command.Path, command.Args...)
	git.Dir, git.Env = command.Dir, command.Env
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return repository.At(t, root)
}

func TestBranchesAndBasesStayNames(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "first\n")
	r.Git("update-ref", "refs/heads/--force", "HEAD")
	r.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	r.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
	r.Git("switch", "--create", "free")
	r.Git("switch", "main")
	r.Commit("Go on", "a", "second\n")
	repo := open(t, r)
	for _, test := range []struct {
		branch, base, want string
		refusal            chat.Reason
	}{
		{"new", "", "main", ""}, {"new", "HEAD", "main", ""}, {"new", "--force", "--force", ""}, {"$(a);b", "origin/main", "origin/main", ""}, {"free", "", "", ""},
		{"free", "origin/main", "", chat.BranchExists}, {"free", "main", "", chat.BranchExists}, {"main", "", "", chat.BranchInUse},
		{"new", "--all", "", chat.BaseUnknown}, {"new", "^main", "", chat.BaseUnknown}, {"new", "main..free", "", chat.BaseUnknown},
		{"--detach", "", "", chat.BranchInvalid}, {"-h", "", "", chat.BranchInvalid}, {"@{-1}", "", "", chat.BranchInvalid}, {"HEAD", "", "", chat.BranchInvalid},
		{"", "", "", chat.BranchInvalid}, {"a b", "", "", chat.BranchInvalid}, {"a\x00", "", "", chat.BranchInvalid}, {strings.Repeat("a", 300), "", "", chat.BranchInvalid},
	} {
		if base, err := repo.PlanBranch(t.Context(), test.branch, test.base); refusedFor(err) != test.refusal || err == nil && base != test.want {
			t.Errorf("%q from %q: got %q, %v", test.branch, test.base, base, err)
		}
	}
	if _, err := open(t, repository.Empty(t)).PlanBranch(t.Context(), "new", ""); refusedFor(err) != chat.BaseUnknown {
		t.Errorf("with no commit: %v", err)
	}

	made, existing := addWorktree(t, repo, "--lock 日本語", "new", "--force"), addWorktree(t, repo, "b", "free", "")
	if made.Read("a") != "first\n" || existing.Git("branch", "--show-current") != "free" {
		t.Error("a worktree is not of its branch")
	}
	trees, err := repo.Worktrees(t.Context())
	if err != nil || len(trees) != 3 || !trees[0].Main || trees[1].Root != made.Dir || trees[1].Branch != "new" {
		t.Errorf("listed %+v, %v", trees, err)
	}
	local, remote, err := repo.Branches(t.Context())
	if slices.Sort(local); err != nil || !slices.Equal(local, []string{"--force", "free", "main", "new"}) || !slices.Equal(remote, []string{"origin/main"}) {
		t.Errorf("the branches are %q and %q, %v", local, remote, err)
	}
}

func TestOnlyAWorktreeThatItsRepositoryNamesIsLinked(t *testing.T) {
	manyCalls(t)
	r := repository.New(t)
	bare := filepath.Join(Real(t.TempDir()), "bare.git")
	r.Git("clone", "--bare", ".", bare)
	for _, want := range []string{r.Dir, bare} {
		repo, err := OpenProject(t.Context(), locate.Of(repository.Vars()), want)
		if err != nil {
			t.Fatal(err)
		}
		tree := addWorktree(t, repo, "tree", "fix", "main")
		if project, branch, _ := Linked(tree.Dir); project != want || branch != "fix" {
			t.Errorf("it is on %q of %q, want %q", branch, project, want)
		}
		duplicate := repository.At(t, t.TempDir())
		duplicate.Write(".git", tree.Read(".git"))
		if project, _, linked := Linked(duplicate.Dir); linked {
			t.Errorf("a copy of the folder counts as a worktree of %s", project)
		}
	}
}

func TestIncludedFilesAreCopiedHoweverThePatternsWereSaved(t *testing.T) {
	manyCalls(t)
	const patterns = ".env*\n# a comment\n/設定/\n!.env.big\nnotes\n--x"
	r := repository.New(t, ".gitignore", ".env*\n設定/\n*.log\n--x\n", "notes", "tracked")
	r.Write(".env", "1", "sub/.env", "", ".env.big", "", "設定/a b", "", "--x", "", "other.log", "", "sub/notes", "not ignored")
	repo, windows := open(t, r), strings.ReplaceAll(patterns, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(patterns)
	for _, saved := range []string{patterns, "\ufeff" + windows, strings.ReplaceAll(patterns, "\n", "\r"), little, big} {
		r.Write(includeFile, saved)
		to := repository.At(t, t.TempDir())
		copied, err := repo.CopyIncluded(t.Context(), to.Dir)
		if want := []string{"--x", ".env", "sub/.env", "設定/a b"}; err != nil || !slices.Equal(copied.First, want) || to.Read(".env") != "1" {
			t.Errorf("%q: copied %q, %v", saved, copied.First, err)
		}
	}
	r.Write(includeFile, little[2:])
	if _, err := repo.CopyIncluded(t.Context(), t.TempDir()); refusedFor(err) != chat.IncludeInvalid {
		t.Errorf("UTF-16 with no mark: %v", err)
	}
}

func TestCopyStaysInsideBothTreesAndWithinItsLimit(t *testing.T) {
	r, outside, to := repository.New(t, ".gitignore", "local/\n", includeFile, "local/\n"), repository.At(t, t.TempDir()), repository.At(t, t.TempDir())
	repo := open(t, r)
	r.Write("local/a", "ours", "local/deep/b", "")
	outside.Write("secret", "")
	to.Write("local/a", "theirs")
	if err := errors.Join(os.Symlink(outside.Dir, filepath.Join(r.Dir, "local/away")), os.Symlink(outside.Dir, filepath.Join(to.Dir, "local/deep"))); err != nil {
		t.Skip(err)
	}
	_, err := repo.CopyIncluded(t.Context(), to.Dir)
	link, _ := os.Readlink(filepath.Join(to.Dir, "local/away"))
	if entries, _ := os.ReadDir(outside.Dir); refusedFor(err) != chat.CopyFailed || len(entries) != 1 || link != outside.Dir || to.Read("local/a") != "theirs" {
		t.Errorf("got %v, the link %q, and outside %v", err, link, entries)
	}

	if err := os.Truncate(filepath.Join(r.Dir, "local/a"), mostIncluded+1); err != nil {
		t.Fatal(err)
	}
	if copied, err := repo.CopyIncluded(t.Context(), t.TempDir()); refusedFor(err) != chat.CopyTooLarge || copied.Count > 0 {
		t.Errorf("past the limit: copied %q, %v", copied.First, err)
	}
}

func TestABaseIsTheBranchAndNotATagOfItsName(t *testing.T) {
	manyCalls(t)
	r := repository.New(t, "a", "tagged\n")
	r.Git("tag", "main")
	r.Commit("Go on", "a", "newer\n")
	repo := open(t, r)
	base, err := repo.PlanBranch(t.Context(), "new", "")
	noError(t, err)
	if got := addWorktree(t, repo, "tree", "new", base).Read("a"); got != "newer\n" {
		t.Errorf("the worktree holds %q", got)
	}
}

func TestRemovalListsEditsThatGitWasToldToPassOver(t *testing.T) {
	manyCalls(t)
	repo := open(t, repository.New(t, "assumed", "old\n", "skipped", "old\n", "sparse", "old\n"))
	tree := addWorktree(t, repo, "tree", "fix", "main")
	tree.Git("update-index", "--assume-unchanged", "assumed")
	tree.Git("update-index", "--skip-worktree", "skipped", "sparse")
	tree.Write("assumed", "edited\n", "skipped", "edited\n")
	noError(t, os.Remove(filepath.Join(tree.Dir, "sparse")))
	marks := tree.Git("ls-files", "-v")
	removal, err := repo.Removal(t.Context(), Worktree{Root: tree.Dir})
	if noError(t, err); !slices.Equal(removal.Edited.First, []string{"assumed", "skipped"}) || tree.Git("ls-files", "-v") != marks {
		t.Errorf("it lists %q, and the index has %q", removal.Edited.First, tree.Git("ls-files", "-v"))
	}
}

func TestAFolderThatGitWasNotFillingIsMovedAsideAndNotDeleted(t *testing.T) {
	manyCalls(t)
	repo, around := open(t, repository.New(t)), repository.At(t, t.TempDir())
	around.Write("tree/notes", "mine")
	noError(t, repo.DropUnfinished(t.Context(), filepath.Join(around.Dir, "tree")))
	if kept, _ := filepath.Glob(filepath.Join(around.Dir, "tree?*", "notes")); len(kept) != 1 {
		t.Errorf("the notes are at %q", kept)
	}
}
