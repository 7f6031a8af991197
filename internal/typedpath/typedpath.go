// Package typedpath completes a path on this machine as somebody types it.
package typedpath

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Resolve returns the folder that a typed path names, and whether it exists.
// "~" is the home folder, where a relative path starts too.
func Resolve(typed string) (dir string, exists bool) {
	dir = absolute(typed)
	return dir, isFolder(dir)
}

// Complete returns the folders and the files whose paths continue a typed one,
// ignoring the case of its last part. Hidden ones come only once their dot is typed.
func Complete(typed string) (dirs, files []string) {
	parent, begun := filepath.Split(typed)
	if typed == "~" {
		begun = ""
	}
	parent, begun = absolute(parent), strings.ToLower(begun)
	entries, _ := os.ReadDir(parent) // what can't be read has nothing to offer
	for _, entry := range entries {
		name, path := strings.ToLower(entry.Name()), filepath.Join(parent, entry.Name())
		if !strings.HasPrefix(name, begun) || begun == "" && strings.HasPrefix(name, ".") {
			continue
		}
		if entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && isFolder(path) {
			dirs = append(dirs, path)
		} else {
			files = append(files, path)
		}
	}
	return dirs, files
}

func absolute(typed string) string {
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	if typed == "~" || strings.HasPrefix(filepath.ToSlash(typed), "~/") {
		typed = typed[1:]
	}
	home, err := os.UserHomeDir()
	if err != nil {
		home = string(filepath.Separator)
	}
	return filepath.Join(home, typed)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
