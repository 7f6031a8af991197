package git

import (
	"bufio"
	"cmp"
	"context"
	"io"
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
	// Trusted lets git run the programs that the repository itself names. Without it,
	// whatever would have git read or write the files of such a one is refused.
	Trusted bool

	own string // the git folder of this working tree
	// filesHere is false if the repository is bare, or says that its files are elsewhere.
	filesHere bool
	git       program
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
	out, err := r.line(ctx, "rev-parse", "--is-inside-work-tree", "--show-prefix", "--absolute-git-dir")
	if err != nil {
		return Repo{}, err
	}
	inside, out, _ := strings.Cut(out, "\n")
	prefix, own, _ := strings.Cut(out, "\n")
	r.own, r.filesHere = filepath.Clean(own), inside == "true" && prefix == ""
	r.Common = cmp.Or(pointee(filepath.Join(r.own, "commondir"), ""), r.own)
	return r, nil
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
	quoted := cQuoted(filepath.Join(r.Common, "objects"))
	return r.with("GIT_OBJECT_DIRECTORY="+objects, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+quoted), func() { _ = os.RemoveAll(objects) }, nil
}

// line runs a call that prints one line, and returns that.
func (r Repo) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, call{args: args})
	return strings.TrimSuffix(out, "\n"), err
}

// feed runs a call that reads its input, and returns what it prints less the last line break.
func (r Repo) feed(ctx context.Context, input io.Reader, args ...string) (string, error) {
	out, err := r.run(ctx, call{args: args, stdin: input})
	return strings.TrimSuffix(out, "\n"), err
}
