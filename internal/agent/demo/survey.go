package demo

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	maxEntries  = 5000
	listedFiles = 40
)

// generated names the folders that hold nobody's own work.
var generated = []string{"node_modules", "vendor", "target", "dist", "build", "venv", "__pycache__"}

// survey is what a bounded look at a folder found.
type survey struct {
	name    string
	files   []file // the shallowest first
	partial bool   // there is more than was looked at
	excerpt string // a few lines of the sample
}

type file struct {
	path     string // within the folder
	size     int64
	language language
}

// surveyFolder goes breadth first through a budget of entries. It skips what
// is hidden and follows no link.
func surveyFolder(ctx context.Context, root string, budget int) (survey, error) {
	found := survey{name: filepath.Base(root)}
	for queue := []string{"."}; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		entries, err := readEntries(filepath.Join(root, queue[0]), budget+1)
		if err != nil && queue[0] == "." {
			return found, err
		}
		for _, entry := range entries[:min(budget, len(entries))] {
			path := filepath.Join(queue[0], entry.Name())
			if strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			if entry.IsDir() && !slices.Contains(generated, entry.Name()) {
				queue = append(queue, path)
			} else if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
				found.files = append(found.files, file{path, info.Size(), languageOf(path)})
			}
		}
		if budget -= len(entries); budget < 0 {
			found.partial = true
			break
		}
	}
	return found, nil
}

func readEntries(dir string, limit int) ([]os.DirEntry, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(limit)
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) })
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return entries, err
}

func (s survey) listing() string {
	var paths []string
	for _, f := range s.files[:min(listedFiles, len(s.files))] {
		paths = append(paths, filepath.ToSlash(f.path))
	}
	if len(s.files) > listedFiles {
		paths = append(paths, "…")
	}
	return strings.Join(paths, "\n")
}

// share is how much of a folder is in one language.
type share struct {
	language language
	files    int
	size     int64
}

// shares returns the languages with the most files first, and unknown files last.
func (s survey) shares() []share {
	var all []share
	for _, f := range s.files {
		i := slices.IndexFunc(all, func(other share) bool { return other.language == f.language })
		if i < 0 {
			i, all = len(all), append(all, share{language: f.language})
		}
		all[i].files++
		all[i].size += f.size
	}
	weight := func(s share) int {
		if s.language == (language{}) {
			return 0
		}
		return s.files
	}
	slices.SortStableFunc(all, func(a, b share) int { return weight(b) - weight(a) })
	return all
}
