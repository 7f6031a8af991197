package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/locate"
	"orca/internal/process"
)

// longestBranch leaves room, in one file's name, for what git adds to a branch's.
const longestBranch = 200

// Worktree is a working tree as git lists it.
type Worktree struct {
	Root, Branch string
	Main         bool

	head string
	bare bool
}

// Linked reports, without running git, whether the top of a working tree is
// that of a linked worktree. Its project is the main checkout, or a bare
// repository. A repository that doesn't name the worktree in turn is not
// believed, or any folder could claim a trusted project.
func Linked(root string) (project, branch string, linked bool) {
	own := gitFolder(root)
	common := filepath.Dir(filepath.Dir(own))
	if own == "" || filepath.Base(filepath.Dir(own)) != "worktrees" ||
		pointee(filepath.Join(own, "gitdir"), "") != Real(filepath.Join(root, ".git")) {
		return "", "", false
	}
	if name, onBranch := strings.CutPrefix(firstLine(filepath.Join(own, "HEAD")), "ref: refs/heads/"); onBranch && name != ".invalid" {
		branch = name // which is ".invalid" where the refs are in a table
	}
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common), branch, true
	}
	return common, branch, true
}

// Real returns a path without its symbolic links, as git spells it. Parts that are missing stay.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path = filepath.Clean(path); filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
}

// gitFolder returns the folder that a working tree's .git file names, or "".
func gitFolder(root string) string { return pointee(filepath.Join(root, ".git"), "gitdir: ") }

func pointee(file, prefix string) string {
	path, found := strings.CutPrefix(firstLine(file), prefix)
	if !found || path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(Real(filepath.Dir(file)), path)
	}
	return Real(path)
}

func firstLine(file string) string {
	const longest = 64 << 10
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > longest {
		return ""
	}
	content, _ := os.ReadFile(file) // what can't be read names nothing
	return strings.TrimRight(string(content), "\r\n")
}

// OpenProject is [Open] for a main checkout or a bare repository, and never one that lies around it.
func OpenProject(ctx context.Context, environment locate.Environment, project string) (Repo, error) {
	if root, _ := RootOf(project); root == project {
		return Open(ctx, environment, project)
	}
	if firstLine(filepath.Join(project, "HEAD")) == "" {
		return Repo{}, chat.Refuse(chat.NotRepository, chat.Facts{Path: project})
	}
	git, err := find(environment)
	git.env = append(git.env, "GIT_DIR="+project)
	return Repo{Root: project, Common: project, own: project, git: git}, err
}

// Worktrees lists the repository's working trees, the main one first.
func (r Repo) Worktrees(ctx context.Context) ([]Worktree, error) {
	out, err := r.run(ctx, call{args: []string{"worktree", "list", "--porcelain", "-z"}})
	if err != nil { // git has -z from 2.36
		out, err = r.run(ctx, call{args: []string{"worktree", "list", "--porcelain"}})
		out = strings.ReplaceAll(out, "\n", "\x00")
	}
	var trees []Worktree
	for record := range strings.SplitSeq(out, "\x00\x00") {
		tree := Worktree{Main: len(trees) == 0}
		for field := range strings.SplitSeq(record, "\x00") {
			switch name, value, _ := strings.Cut(field, " "); name {
			case "worktree":
				tree.Root = Real(value)
			case "HEAD":
				tree.head = value
			case "branch":
				tree.Branch = strings.TrimPrefix(value, "refs/heads/")
			case "bare":
				tree.bare = true
			}
		}
		if tree.Main && tree.Root == Real(r.Common) { // as git lists a submodule, or a checkout whose git folder is elsewhere
			tree.Root = Real(r.Root)
		}
		if tree.Root != "" {
			trees = append(trees, tree)
		}
	}
	return slices.DeleteFunc(trees, func(tree Worktree) bool { return tree.bare }), err
}

// Branches returns the local and the remote branches, the latest commit first.
func (r Repo) Branches(ctx context.Context) (local, remote []string, err error) {
	out, err := r.run(ctx, call{args: []string{"for-each-ref", "--sort=-committerdate", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"}})
	for line := range strings.Lines(out) {
		ref, aliasOf, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if aliasOf != "" {
			continue
		}
		if name, isLocal := strings.CutPrefix(ref, "refs/heads/"); isLocal {
			local = append(local, name)
		} else {
			remote = append(remote, strings.TrimPrefix(ref, "refs/remotes/"))
		}
	}
	return local, remote, err
}

// PlanBranch checks that a new worktree can have a branch, and returns the base
// that it will start from: the one given, or else this working tree's branch or
// commit. A branch that exists has to be free, and takes a base only if it is still
// there, as after a checkout that failed.
func (r Repo) PlanBranch(ctx context.Context, branch, base string) (string, error) {
	if err := r.checkBranchName(ctx, branch); err != nil {
		return "", err
	}
	trees, err := r.Worktrees(ctx)
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(trees, func(tree Worktree) bool { return tree.Branch == branch }); i >= 0 {
		return "", chat.Refuse(chat.BranchInUse, chat.Facts{Name: branch, Path: trees[i].Root})
	}
	if tip, err := r.baseCommit(ctx, "refs/heads/"+branch); err == nil {
		if base == "" {
			return "", nil
		}
		if start, _ := r.baseCommit(ctx, base); start != tip || base == "HEAD" {
			return "", chat.Refuse(chat.BranchExists, chat.Facts{Name: branch})
		}
		return base, nil
	}
	if base != "" && base != "HEAD" {
		_, err := r.baseCommit(ctx, base)
		return base, err
	}
	head, err := r.baseCommit(ctx, "HEAD")
	if current, _ := r.Branch(ctx); current != "" {
		return current, err
	}
	return head, err
}

func (r Repo) checkBranchName(ctx context.Context, branch string) error {
	if len(branch) <= longestBranch && branch != "@" {
		// Git would take "@{-1}" for the name of another branch.
		if name, err := r.line(ctx, "check-ref-format", "--branch", branch); err == nil && name == branch || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return chat.Refuse(chat.BranchInvalid, chat.Facts{Name: briefly(branch)})
}

func (r Repo) baseCommit(ctx context.Context, base string) (string, error) {
	commit, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", base+"^{commit}")
	if ctx.Err() == nil && (err != nil || strings.HasPrefix(commit, "^")) {
		err = chat.Refuse(chat.BaseUnknown, chat.Facts{Name: briefly(base)})
	}
	return commit, err
}

func briefly(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), longestBranch)], "")
}

// CheckedOut reports whether git finished filling a linked worktree. It writes the index last.
func CheckedOut(root string) bool {
	own := gitFolder(root)
	_, err := os.Stat(filepath.Join(own, "index"))
	return own != "" && err == nil
}

// AddCommand returns the command that makes a worktree at an absolute path, and
// its branch from the base unless that is there. It runs the user's hooks and
// filters, which can take long, so it is the caller's to run and to end.
func (r Repo) AddCommand(ctx context.Context, root, branch, base string) (process.Command, error) {
	args := []string{"worktree", "add", "--quiet", "--", root, branch}
	if _, err := r.baseCommit(ctx, "refs/heads/"+branch); err != nil {
		if base == "" {
			return process.Command{}, chat.Refuse(chat.BaseUnknown, chat.Facts{Name: branch})
		}
		commit, err := r.baseCommit(ctx, base)
		if err != nil {
			return process.Command{}, err
		}
		args = []string{"worktree", "add", "--quiet", "-b", branch, "--", root, commit}
	}
	command := r.git.command(ctx, r.Root, call{args: args, forUser: true})
	return process.Command{Path: command.Path, Args: command.Args[1:], Env: command.Env, Dir: command.Dir}, nil
}

// DropUnfinished clears away a worktree that was never [CheckedOut], as a killed git leaves it.
func (r Repo) DropUnfinished(ctx context.Context, root string) error {
	if err := os.RemoveAll(root); err != nil {
		return failure(ctx, err, "")
	}
	trees, err := r.Worktrees(ctx)
	if slices.ContainsFunc(trees, func(tree Worktree) bool { return tree.Root == root }) {
		_, err = r.run(ctx, call{args: []string{"worktree", "remove", "--force", "--force", "--", root}}) // twice for git's own lock
	}
	return err
}
