package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"orca/chat"
)

// Restore carries out a plan whose first checkpoint is the working tree as it is.
// It fetches all content before it calls begin, and changes no file unless begin
// agrees. From then on it does all that it can, whatever becomes of ctx.
// Folders that it empties go, except the absolute folder inUse.
func (r Repo) Restore(ctx context.Context, plan Plan, inUse string, begin func() error) error {
	root, err := os.OpenRoot(r.Root) // so that no link leads a write out of the tree
	if err != nil {
		return failure(ctx, err, "")
	}
	defer root.Close()
	if err := r.apply(ctx, root, plan.steps, func() error {
		if plan.overtaken(root) {
			return chat.Refuse(chat.PreviewOutdated, chat.Facts{})
		}
		return begin()
	}); err != nil {
		return err
	}
	for _, step := range plan.steps {
		for folder := range upwards(path.Dir(step.path)) {
			// A folder that is now a file or a link is one that the plan wrote.
			if step.to.form != formAbsent || filepath.Join(r.Root, folder) == inUse || !realFolder(root, folder) || root.Remove(folder) != nil {
				break
			}
		}
	}
	return nil
}

// overtaken reports whether a file of the plan has been written since the first checkpoint, which then can't bring it back.
func (p Plan) overtaken(root *os.Root) bool {
	return slices.ContainsFunc(p.steps, func(step planStep) bool {
		info, err := root.Lstat(step.path)
		return err == nil && !info.IsDir() && info.ModTime().After(p.began) && !info.ModTime().After(time.Now())
	})
}

// apply removes and writes files, once it has all their content and begin agrees.
func (r Repo) apply(ctx context.Context, root *os.Root, steps []planStep, begin func() error) error {
	spool, err := os.CreateTemp("", "orca-restore-")
	if err != nil {
		return failure(ctx, err, "")
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	contents, err := r.fetchContents(ctx, steps, spool)
	if err == nil {
		err = begin()
	}
	if err != nil {
		return err
	}
	var failures []error
	for _, step := range steps {
		if step.to.form != formAbsent {
			continue
		}
		if err := root.Remove(step.path); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	for i, step := range steps {
		if step.to.form != formAbsent {
			failures = append(failures, replaceFile(root, step.path, step.to.mode, contents[i]))
		}
	}
	return failure(context.WithoutCancel(ctx), errors.Join(failures...), "")
}

// fetchContents fills a file with the content that each step writes, and returns where each is.
func (r Repo) fetchContents(ctx context.Context, steps []planStep, spool *os.File) ([]*io.SectionReader, error) {
	contents := make([]*io.SectionReader, len(steps))
	pour := func(c call) error {
		complaint, err := r.git.pipe(ctx, r.Root, c, spool)
		return failure(ctx, err, complaint)
	}
	var plain []int
	var blobs strings.Builder
	for i, step := range steps {
		if step.to.form == formStored || step.to.form == formRaw {
			plain = append(plain, i)
			blobs.WriteString(step.to.blob + "\n")
		}
	}
	if err := pour(call{args: []string{"cat-file", "--batch=%(objectsize)"}, stdin: strings.NewReader(blobs.String())}); err != nil {
		return nil, err
	}
	var end int64
	for _, i := range plain {
		var size int64
		if _, err := fmt.Fscanf(io.NewSectionReader(spool, end, 32), "%d\n", &size); err != nil {
			return nil, failure(ctx, fmt.Errorf("%s: object %s is missing", steps[i].path, steps[i].to.blob), "")
		}
		start := end + int64(len(fmt.Sprintln(size)))
		contents[i], end = io.NewSectionReader(spool, start, size), start+size+1
	}
	for i, step := range steps {
		if step.to.form != formFiltered {
			continue
		}
		if err := pour(call{args: []string{"cat-file", "--filters", "--path=" + step.path, step.to.blob}}); err != nil {
			return nil, err
		}
		info, err := spool.Stat()
		if err != nil {
			return nil, failure(ctx, err, "")
		}
		contents[i], end = io.NewSectionReader(spool, end, info.Size()-end), info.Size()
	}
	return contents, nil
}
