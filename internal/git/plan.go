package git

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"orca/chat"
)

// Plan is the way from one checkpoint to another.
type Plan struct {
	// Kept are the files of the second that can't be written without touching what is apart.
	Kept []string

	steps []planStep // by path
	began time.Time  // of the first checkpoint
}

type planStep struct {
	path     string
	from, to fileState
}

// Plan compares two checkpoints. What either of them ignores is no part of the
// plan, and neither is a submodule or any other repository inside this one.
func (r Repo) Plan(ctx context.Context, from, to Checkpoint) (Plan, error) {
	present, err := r.inventoryOf(ctx, from)
	if err != nil {
		return Plan{}, err
	}
	wanted, err := r.inventoryOf(ctx, to)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{began: from.began}
	needed := map[string]bool{} // what stays where it is, and the folders above
	for name, file := range present {
		switch {
		case file.form == formApart || wanted.setsApart(name):
			for folder := range upwards(name) {
				needed[folder] = true
			}
		case wanted[name].form == formAbsent:
			plan.steps = append(plan.steps, planStep{path: name, from: file})
		}
	}
	for name, file := range wanted {
		switch {
		case file.form == formApart || file.identity() == present[name].identity():
		case needed[name] || present.setsApart(name):
			plan.Kept = append(plan.Kept, name)
		default:
			plan.steps = append(plan.steps, planStep{name, present[name], file})
		}
	}
	slices.Sort(plan.Kept)
	slices.SortFunc(plan.steps, func(a, b planStep) int { return strings.Compare(a.path, b.path) })
	return plan, nil
}

func (files inventory) setsApart(name string) bool {
	for above := range upwards(name) {
		if files[above].form == formApart {
			return true
		}
	}
	return false
}

// upwards yields a path, and then each folder above it.
func upwards(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "." && name != "/" && yield(name) {
			name = path.Dir(name)
		}
	}
}

// Files returns the files that the plan changes, by path, with no line counts.
func (p Plan) Files() []chat.ChangedFile {
	files := make([]chat.ChangedFile, len(p.steps))
	for i, step := range p.steps {
		files[i].Path, files[i].How = step.path, chat.FileModified
		if step.from.form == formAbsent {
			files[i].How = chat.FileAdded
		} else if step.to.form == formAbsent {
			files[i].How = chat.FileDeleted
		}
	}
	return files
}

// Keys returns a name for just what the plan does, and that of the plan that would undo it.
func (p Plan) Keys() (key, undo string) {
	forth, back := sha256.New(), sha256.New()
	for _, step := range p.steps {
		_, _ = fmt.Fprintln(forth, step.from.identity(), step.to.identity(), step.path, "\x00") // a hash takes all
		_, _ = fmt.Fprintln(back, step.to.identity(), step.from.identity(), step.path, "\x00")
	}
	return hex.EncodeToString(forth.Sum(nil)[:12]), hex.EncodeToString(back.Sum(nil)[:12])
}
