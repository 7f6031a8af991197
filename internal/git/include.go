package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"orca/chat"
	"orca/internal/smallfile"
)

// includeFile names, in the syntax of .gitignore, the ignored files that a new worktree gets.
const includeFile = ".worktreeinclude"

// The limits of one copy, in bytes.
const (
	largestIncludeFile = 1 << 20
	mostIncluded       = 1 << 30
)

// CopyIncluded copies into another working tree those ignored files that this
// one's .worktreeinclude names, and returns them. A link is copied as a link,
// none leads out of either tree, and a file that is there already stays.
func (r Repo) CopyIncluded(ctx context.Context, root string) (copied chat.Sample, err error) {
	defer func() {
		if _, refused := errors.AsType[*chat.Refusal](err); err != nil && !refused && ctx.Err() == nil {
			err = chat.Refuse(chat.CopyFailed, chat.Facts{Detail: err.Error()})
		}
	}()
	from, err := os.OpenRoot(r.Root)
	if err != nil {
		return copied, err
	}
	defer from.Close()
	paths, err := r.included(ctx)
	if err != nil {
		return copied, err
	}
	var size int64
	for _, path := range paths {
		if info, err := from.Lstat(path); err == nil {
			size += info.Size()
		}
	}
	if size > mostIncluded {
		return copied, chat.Refuse(chat.CopyTooLarge, chat.Facts{Limit: mostIncluded})
	}
	to, err := os.OpenRoot(root)
	if err != nil {
		return copied, err
	}
	defer to.Close()
	for _, path := range paths {
		if _, err := to.Lstat(path); err == nil {
			continue
		}
		if err := cmp.Or(ctx.Err(), copyEntry(from, to, path)); err != nil {
			return copied, err
		}
		note(&copied, path)
	}
	return copied, nil
}

// included returns the untracked files that the patterns match, less those that git doesn't ignore.
func (r Repo) included(ctx context.Context) ([]string, error) {
	patterns, err := readPatterns(filepath.Join(r.Root, includeFile))
	if len(patterns) == 0 || err != nil {
		return nil, err
	}
	scratch, err := os.CreateTemp("", "orca-include-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(scratch.Name())
	_, err = scratch.Write(patterns)
	if err := errors.Join(err, scratch.Close()); err != nil {
		return nil, err
	}
	named, err := r.run(ctx, call{args: []string{"ls-files", "-z", "--others", "--ignored", "--exclude-from=" + scratch.Name()}})
	if err != nil {
		return nil, err
	}
	unignored, err := r.run(ctx, call{args: []string{"ls-files", "-z", "--others", "--exclude-standard"}})
	spared := slices.Sorted(slices.Values(nulSeparated(unignored)))
	return slices.DeleteFunc(nulSeparated(named), func(path string) bool {
		_, found := slices.BinarySearch(spared, path)
		return found || strings.HasSuffix(path, "/") // which is a repository of its own
	}), err
}

// readPatterns returns a file as git wants it: in UTF-8, with no byte order mark and plain line ends.
func readPatterns(path string) ([]byte, error) {
	content, err := smallfile.Read(path, largestIncludeFile)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.Is(err, smallfile.ErrUnfit) || bytes.IndexByte(content, 0) >= 0:
		return nil, chat.Refuse(chat.IncludeInvalid, chat.Facts{Path: path, Limit: largestIncludeFile})
	}
	return bytes.ReplaceAll(content, []byte("\r"), []byte("\n")), err
}

func copyEntry(from, to *os.Root, path string) error {
	info, err := from.Lstat(path)
	if err != nil {
		return err
	}
	content, err := contentOf(from, path, info)
	if err != nil {
		return err
	}
	defer content.Close()
	return replaceFile(to, path, info.Mode(), content)
}
