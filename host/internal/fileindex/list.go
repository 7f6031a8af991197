package fileindex

import (
	"bufio"
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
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
	if paths, partial = listRepository(ctx, dir); len(paths) > 0 {
		return paths, partial
	}
	return walk(dir, mostWalked, time.Now().Add(walkLimit))
}

// listRepository returns nothing where there is no git or no repository.
func listRepository(ctx context.Context, dir string) (paths []string, partial bool) {
	present := map[string]bool{}
	note := func(tag, path string) bool {
		if _, seen := present[path]; !seen || tag == "R" {
			present[path] = tag != "R" && tag != "S" // removed, or outside a sparse checkout
		}
		return len(present) < mostListed
	}
	err := lsFiles(ctx, dir, note, "--cached", "--deleted", "--others", "--exclude-standard")
	if _, absent := os.Lstat(filepath.Join(dir, ".gitmodules")); err == nil && absent == nil {
		err = lsFiles(ctx, dir, note, "--cached", "--recurse-submodules")
	}
	maps.DeleteFunc(present, func(_ string, there bool) bool { return !there })
	return slices.Collect(maps.Keys(present)), err != nil
}

// lsFiles gives each path that git lists to note, until that returns false. The
// repository may be a stranger's, so git runs no program that it configures:
// neither a file monitor nor the transport of a partial clone.
func lsFiles(ctx context.Context, dir string, note func(tag, path string) bool, kinds ...string) error {
	git := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor=", "ls-files", "-z", "-t"}, kinds...)...)
	git.Dir = dir
	git.Env = slices.DeleteFunc(git.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	git.Env = append(git.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	hideConsole(git)
	stdout, err := git.StdoutPipe()
	if err == nil {
		err = git.Start()
	}
	if err != nil {
		return err
	}
	for records := bufio.NewReader(stdout); ; {
		record, err := records.ReadString(0)
		if err != nil {
			return git.Wait()
		}
		if tag, path, _ := strings.Cut(strings.TrimSuffix(record, "\x00"), " "); !note(tag, path) {
			return errors.Join(errors.New("too many files"), git.Process.Kill(), git.Wait())
		}
	}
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
