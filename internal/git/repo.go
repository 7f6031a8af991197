package git

import (
	"bufio"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/locate"
)

// Repo is one working tree of a repository.
type Repo struct {
	// Root is the top of the working tree.
	Root string
	// Common is the git folder that all of the repository's working trees share.
	Common string

	own string // the git folder of this working tree
	git program
}

// RootOf returns the top of the working tree that holds an absolute folder, without running git.
func RootOf(dir string) (root string, found bool) {
	for root = dir; ; root = filepath.Dir(root) {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			return root, true
		}
		if filepath.Dir(root) == root {
			return "", false
		}
	}
}

// Open finds git in an environment, and the working tree that holds an absolute folder.
func Open(ctx context.Context, environment locate.Environment, dir string) (Repo, error) {
	root, found := RootOf(dir)
	if !found {
		return Repo{}, chat.Refuse(chat.NotRepository, chat.Facts{Path: dir})
	}
	git, err := find(environment)
	if err != nil {
		return Repo{}, err
	}
	r := Repo{Root: root, git: git}
	if r.own, err = r.line(ctx, "rev-parse", "--absolute-git-dir"); err == nil {
		r.Common, err = r.line(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir")
	}
	r.own, r.Common = filepath.Clean(r.own), filepath.Clean(r.Common)
	return r, err
}

// Branch returns the branch that is checked out, or "" if there is none.
func (r Repo) Branch(ctx context.Context) (string, error) {
	return r.line(ctx, "branch", "--show-current")
}

func (r Repo) run(ctx context.Context, c call) (string, error) { return r.git.run(ctx, r.Root, c) }

func (r Repo) ask(ctx context.Context, c call) (out string, yes bool, err error) {
	return r.git.ask(ctx, r.Root, c)
}

func (r Repo) scan(ctx context.Context, c call, read func(*bufio.Reader) error) error {
	return r.git.scan(ctx, r.Root, c, read)
}

// with returns the same working tree, with more variables for git.
func (r Repo) with(env ...string) Repo {
	r.git.env = slices.Concat(r.git.env, env)
	return r
}

// Scratch returns the same working tree, but with the objects that it stores
// kept apart from the repository's. They can be read through it until discard.
func (r Repo) Scratch(ctx context.Context) (scratch Repo, discard func(), err error) {
	objects, err := os.MkdirTemp("", "orca-objects-")
	if err != nil {
		return Repo{}, nil, failure(ctx, err, "")
	}
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(filepath.Join(r.Common, "objects")) + `"`
	return r.with("GIT_OBJECT_DIRECTORY="+objects, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+quoted), func() { _ = os.RemoveAll(objects) }, nil
}

// line runs a call that prints one line, and returns that.
func (r Repo) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, call{args: args})
	return strings.TrimSuffix(out, "\n"), err
}
