package git

import (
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
	take := eachField(func(entry string) error {
		tag, path, _ := strings.Cut(entry, " ")
		if _, seen := present[path]; !seen || tag == "R" {
			present[path] = tag != "R" && tag != "S" // removed, or outside a sparse checkout
		}
		if len(present) >= most {
			return errors.New("too many files")
		}
		return nil
	})
	list := func(kinds ...string) error {
		return git.scan(ctx, dir, call{args: append([]string{"ls-files", "-z", "-t", "--cached"}, kinds...)}, take)
	}
	err = list("--deleted", "--others", "--exclude-standard")
	if _, absent := os.Lstat(filepath.Join(dir, ".gitmodules")); err == nil && absent == nil {
		err = list("--recurse-submodules")
	}
	maps.DeleteFunc(present, func(_ string, there bool) bool { return !there })
	return slices.Collect(maps.Keys(present)), err != nil
}
