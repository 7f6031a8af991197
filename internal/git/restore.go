package git

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Restore carries out a plan whose first checkpoint is the working tree as it is.
// It fetches all content before it calls begin, and changes no file unless begin
// agrees. From then on it does all that it can, whatever becomes of ctx.
// Folders that it empties go, except the absolute folder inUse.
func (r Repo) Restore(ctx context.Context, plan Plan, inUse string, begin func() error) error {
	spool, err := os.CreateTemp("", "orca-restore-")
	if err != nil {
		return failure(ctx, err, "")
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	contents, err := r.fetchContents(ctx, plan, spool)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(r.Root) // so that no link leads a write out of the tree
	if err != nil {
		return failure(ctx, err, "")
	}
	defer root.Close()
	if err := begin(); err != nil {
		return err
	}

	var failures []error
	for _, step := range plan.steps {
		if step.to.form != formAbsent {
			continue
		}
		if err := root.Remove(step.path); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	for i, step := range plan.steps {
		if step.to.form != formAbsent {
			failures = append(failures, putBack(root, step, contents[i]))
		}
	}
	for _, step := range plan.steps {
		for folder := range upwards(path.Dir(step.path)) {
			// A folder that is now a file or a link is one that the plan wrote.
			if step.to.form != formAbsent || filepath.Join(r.Root, folder) == inUse || !realFolder(root, folder) || root.Remove(folder) != nil {
				break
			}
		}
	}
	return failure(context.WithoutCancel(ctx), errors.Join(failures...), "")
}

// fetchContents fills a file with the content that each step writes, and returns where each is.
func (r Repo) fetchContents(ctx context.Context, plan Plan, spool *os.File) ([]*io.SectionReader, error) {
	contents := make([]*io.SectionReader, len(plan.steps))
	pour := func(c call) error {
		complaint, err := r.git.pipe(ctx, r.Root, c, spool)
		return failure(ctx, err, complaint)
	}
	var plain []int
	var blobs strings.Builder
	for i, step := range plan.steps {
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
			return nil, failure(ctx, fmt.Errorf("%s: object %s is missing", plan.steps[i].path, plan.steps[i].to.blob), "")
		}
		start := end + int64(len(fmt.Sprintln(size)))
		contents[i], end = io.NewSectionReader(spool, start, size), start+size+1
	}
	for i, step := range plan.steps {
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

// putBack replaces a file in one move, so that none is ever half written.
func putBack(root *os.Root, step planStep, content io.Reader) error {
	folder := path.Dir(step.path)
	if err := root.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if realFolder(root, step.path) {
		if err := removeHollow(root, step.path); err != nil {
			return err
		}
	}
	temporary := path.Join(folder, ".orca-"+rand.Text())
	err := writeAs(root, temporary, step.to.mode, content)
	if err == nil {
		err = root.Rename(temporary, step.path)
	}
	if err != nil {
		_ = root.Remove(temporary) // if it was made
		return fmt.Errorf("%s: %w", step.path, err)
	}
	return nil
}

func writeAs(root *os.Root, name string, mode fs.FileMode, content io.Reader) error {
	if mode.Type() == fs.ModeSymlink {
		target, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return root.Symlink(filepath.FromSlash(string(target)), name)
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	_ = file.Chmod(mode) // some file systems have no permissions
	return errors.Join(err, file.Close())
}

// realFolder reports whether a path is a folder that no link leads to.
func realFolder(root *os.Root, name string) bool {
	for folder := range upwards(name) {
		if info, err := root.Lstat(folder); err != nil || !info.IsDir() {
			return false
		}
	}
	return true
}

// removeHollow removes a folder that holds nothing but folders.
func removeHollow(root *os.Root, folder string) error {
	entries, err := fs.ReadDir(root.FS(), folder)
	for _, entry := range entries {
		if entry.IsDir() && err == nil {
			err = removeHollow(root, path.Join(folder, entry.Name()))
		}
	}
	if err != nil {
		return err
	}
	return root.Remove(folder)
}
