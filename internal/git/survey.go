package git

import (
	"context"
	"maps"
	"strconv"
	"time"
)

// mostSurveyed is how many paths a footprint holds.
const mostSurveyed = 50_000

// Survey is the state of a working tree, without patches.
type Survey struct {
	Branch string
	// Files, Added and Removed count the uncommitted files and their lines.
	Files, Added, Removed int
	// Unlanded is the work, committed or not, that the base lacks. A file that
	// the base has with the same content, as after a squash, has landed.
	Uncommitted, Unlanded Footprint
}

// Footprint is the paths at which a working tree differs from a commit.
type Footprint struct {
	// Since is when the commit was made, or zero if there is none.
	Since time.Time
	// Before tells what the commit has at each path. It is only for comparing.
	Before map[string]string
}

// Survey measures the working tree against HEAD, and against the base that
// [Repo.Fork] picks. It stores nothing in the repository.
func (r Repo) Survey(ctx context.Context, preferredBase string) (s Survey, err error) {
	r, discard, err := r.Scratch(ctx)
	if err != nil {
		return Survey{}, err
	}
	defer discard()
	if s.Branch, err = r.Branch(ctx); err != nil {
		return Survey{}, err
	}
	head, err := r.Head(ctx)
	if err != nil {
		return Survey{}, err
	}
	now, err := r.Pending(ctx)
	if err != nil {
		return Survey{}, err
	}
	var c comparison
	if now.Tree != head {
		if c, err = r.compare(ctx, head, now.Tree, mostSurveyed, false); err != nil {
			return Survey{}, err
		}
		if s.Uncommitted, err = r.footprint(ctx, "HEAD", c); err != nil {
			return Survey{}, err
		}
	}
	s.Files, s.Added, s.Removed = c.files+len(now.unseen()), c.added, c.removed
	s.Unlanded, err = r.unlanded(ctx, preferredBase, now.Tree, s.Uncommitted)
	return s, err
}

func (r Repo) unlanded(ctx context.Context, preferredBase string, now Tree, uncommitted Footprint) (Footprint, error) {
	tips, err := r.baseTips(ctx, preferredBase)
	if err != nil {
		return Footprint{}, err
	}
	fork, err := r.forkPoint(ctx, tips)
	if fork == "" {
		return uncommitted, err
	}
	c, err := r.compareNames(ctx, Tree(fork), now, mostSurveyed)
	if err != nil || c.files == 0 {
		return Footprint{}, err
	}
	own, err := r.footprint(ctx, fork, c)
	if err != nil {
		return Footprint{}, err
	}
	for _, tip := range tips {
		if c, err = r.compareNames(ctx, Tree(tip), now, mostSurveyed); err != nil {
			return Footprint{}, err
		}
		if lacking := c.before(); c.files <= mostSurveyed {
			maps.DeleteFunc(own.Before, func(path, _ string) bool { return lacking[path] == "" })
		}
	}
	return own, nil
}

func (r Repo) footprint(ctx context.Context, commit string, c comparison) (Footprint, error) {
	footprint := Footprint{Before: c.before()}
	made, err := r.line(ctx, "rev-list", "--max-count=1", "--ignore-missing", "--no-commit-header", "--format=%ct", commit, "--")
	if seconds, invalid := strconv.ParseInt(made, 10, 64); invalid == nil {
		footprint.Since = time.Unix(seconds, 0)
	}
	return footprint, err
}

func (c *comparison) before() map[string]string {
	blobs := make(map[string]string, len(c.deltas))
	for _, d := range c.deltas {
		if blobs[d.Path] = d.before; d.From != "" {
			blobs[d.From] = d.before
		}
	}
	return blobs
}
