package git

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// partialName is what a file is called until it is whole. One that a crash left goes with the next write beside it.
const partialName = ".orca-writing"

// replaceFile puts a file or a link at a path in one move, so that none is ever half written.
// A link's content is its target.
func replaceFile(root *os.Root, name string, mode fs.FileMode, content io.Reader) error {
	folder := path.Dir(name)
	if err := root.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if realFolder(root, name) {
		if err := removeHollow(root, name); err != nil {
			return err
		}
	}
	partial := path.Join(folder, partialName)
	_ = root.Remove(partial) // if it stays, the next line says so
	err := writeAs(root, partial, mode, content)
	if err == nil {
		err = root.Rename(partial, name)
	}
	if err != nil {
		_ = root.Remove(partial) // if it was made
		return fmt.Errorf("%s: %w", name, err)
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
	_ = file.Chmod(mode.Perm()) // some file systems have no permissions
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

// contentOf opens a file or a link as replaceFile takes it.
func contentOf(root *os.Root, name string, info fs.FileInfo) (io.ReadCloser, error) {
	if info.Mode().Type() != fs.ModeSymlink {
		return root.Open(name)
	}
	target, err := root.Readlink(name)
	return io.NopCloser(strings.NewReader(target)), err
}
