package git

import (
	"os"
	"path/filepath"
	"strings"

	"orca/internal/smallfile"
)

// What this file knows of a repository it reads from the disk, without running git.

// RootOf returns the top of the working tree that holds an absolute folder.
func RootOf(dir string) (root string, found bool) {
	if dir == "" { // a chat whose folder isn't known is not in this process's
		return "", false
	}
	for root = dir; ; root = filepath.Dir(root) {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			return root, true
		}
		if filepath.Dir(root) == root {
			return "", false
		}
	}
}

// Linked reports whether the top of a working tree is
// that of a linked worktree. Its project is the main checkout, or a bare
// repository. A repository that doesn't name the worktree in turn is not
// believed, or any folder could claim a trusted project.
func Linked(root string) (project, branch string, linked bool) {
	own := gitFolder(root)
	common := filepath.Dir(filepath.Dir(own))
	if own == "" || filepath.Base(filepath.Dir(own)) != "worktrees" ||
		pointee(filepath.Join(own, "gitdir"), "") != Real(filepath.Join(root, ".git")) {
		return "", "", false
	}
	if name, onBranch := strings.CutPrefix(firstLine(filepath.Join(own, "HEAD")), "ref: refs/heads/"); onBranch && name != ".invalid" {
		branch = name // which is ".invalid" where the refs are in a table
	}
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common), branch, true
	}
	return common, branch, true
}

// CheckedOut reports whether git finished filling a linked worktree. It writes the index last.
func CheckedOut(root string) bool {
	own := gitFolder(root)
	_, err := os.Stat(filepath.Join(own, "index"))
	return own != "" && err == nil
}

// HalfMade reports whether git is filling a worktree, or was killed while it did: it has a lock and no index.
func HalfMade(root string) bool {
	own := gitFolder(root)
	_, err := os.Stat(filepath.Join(own, "locked"))
	return own != "" && err == nil && !CheckedOut(root)
}

// Real returns a path without its symbolic links, as git spells it. Parts that are missing stay.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path = filepath.Clean(path); filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
}

// gitFolder returns the folder that a working tree's .git file names, or "".
func gitFolder(root string) string { return pointee(filepath.Join(root, ".git"), "gitdir: ") }

func pointee(file, prefix string) string {
	path, found := strings.CutPrefix(firstLine(file), prefix)
	if !found || path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(Real(filepath.Dir(file)), path)
	}
	return Real(path)
}

func firstLine(file string) string {
	const longest = 64 << 10
	content, _ := smallfile.Read(file, longest) // what can't be read names nothing
	return strings.TrimRight(string(content), "\r\n")
}
