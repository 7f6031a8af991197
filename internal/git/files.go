package git

import (
	"bufio"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/internal/locate"
)

// Files returns up to most of the paths beneath a folder that are there and not
// ignored, in no order. It returns none where there is no git or no repository.
func Files(ctx context.Context, environment locate.Environment, dir string, most int) (paths []string, partial bool) {
	git, err := find(environment)
	if err != nil {
		return nil, true
	}
	present := map[string]bool{}
	take := func(tag, path string) bool {
		if _, seen := present[path]; !seen || tag == "R" {
			present[path] = tag != "R" && tag != "S" // removed, or outside a sparse checkout
		}
		return len(present) < most
	}
	err = git.eachFile(ctx, dir, take, "--cached", "--deleted", "--others", "--exclude-standard")
	if _, absent := os.Lstat(filepath.Join(dir, ".gitmodules")); err == nil && absent == nil {
		err = git.eachFile(ctx, dir, take, "--cached", "--recurse-submodules")
	}
	maps.DeleteFunc(present, func(_ string, there bool) bool { return !there })
	return slices.Collect(maps.Keys(present)), err != nil
}

// eachFile gives each path that git lists to take, until that returns false.
func (p program) eachFile(ctx context.Context, dir string, take func(tag, path string) bool, kinds ...string) error {
	git := p.command(ctx, dir, call{args: append([]string{"ls-files", "-z", "-t"}, kinds...)})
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
		if tag, path, _ := strings.Cut(strings.TrimSuffix(record, "\x00"), " "); !take(tag, path) {
			return errors.Join(errors.New("too many files"), git.Process.Kill(), git.Wait())
		}
	}
}
