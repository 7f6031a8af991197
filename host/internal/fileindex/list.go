package fileindex

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"orca/internal/git"
	"orca/internal/locate"
)

// The bounds of one listing.
const (
	mostListed = 500_000
	mostWalked = 200_000
	gitLimit   = 20 * time.Second
	walkLimit  = 3 * time.Second
)

// list returns the paths beneath a folder, in no order and perhaps twice.
func list(dir string) (paths []string, partial bool) {
	ctx, cancel := context.WithTimeout(context.Background(), gitLimit)
	defer cancel()
	// A folder that its repository ignores is empty to git.
	if paths, partial = git.Files(ctx, locate.Of(os.Environ()), dir, mostListed); len(paths) > 0 {
		return paths, partial
	}
	return walk(dir, mostWalked, time.Now().Add(walkLimit))
}

// walk goes level by level, so that what its bounds cut off is the deepest. It
// follows no link, and names hidden folders and node_modules without entering them.
func walk(dir string, most int, deadline time.Time) (paths []string, partial bool) {
	for folders := []string{""}; len(folders) > 0; folders = folders[1:] {
		if time.Now().After(deadline) {
			return paths, true
		}
		for _, entry := range readSome(filepath.Join(dir, folders[0]), most-len(paths)+1) {
			if len(paths) == most {
				return paths, true
			}
			name := entry.Name()
			path := folders[0] + name
			if entry.IsDir() {
				path += "/"
				if !strings.HasPrefix(name, ".") && name != "node_modules" {
					folders = append(folders, path)
				}
			}
			paths = append(paths, path)
		}
	}
	return paths, false
}

// readSome returns nothing of a folder that can't be read.
func readSome(dir string, most int) []os.DirEntry {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	entries, _ := folder.ReadDir(most)
	return entries
}
