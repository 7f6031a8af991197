package git

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/chat"
)

// programSettings matches the settings by which git runs a program when it reads, writes
// or fetches a file. A conditional include counts, since it may hold only in a new worktree.
const programSettings = `^(filter\..*\.(clean|smudge|process)|lfs\.(extension|customtransfer)\..*|hook\..*\.command|includeif\..*|` +
	`core\.(sshcommand|gitproxy|askpass|alternaterefscommand)|credential\.(.*\.)?helper|remote\..*\.(uploadpack|vcs)|protocol\.(ext\.)?allow)$`

// Programs is what a repository's own configuration had git run when it was read.
type Programs struct {
	// Files are those that name a program.
	Files []string
	// sources has every file that could, with what it was like, or nil if it was absent.
	sources map[string]fs.FileInfo
}

// Current reports whether the configuration is unchanged. It runs no git.
func (p Programs) Current() bool {
	for file, was := range p.sources {
		is, _ := os.Stat(file) // one that can't be read is as good as absent
		if (was == nil) != (is == nil) || is != nil && (!os.SameFile(was, is) || was.Size() != is.Size() || !was.ModTime().Equal(is.ModTime())) {
			return false
		}
	}
	return true
}

// OwnPrograms finds the files of the repository's own configuration that name a program for git
// to run. A clone has none, but a folder that came with its .git can. What the user has set for all
// repositories doesn't count.
func (r Repo) OwnPrograms(ctx context.Context) (Programs, error) {
	p := Programs{sources: map[string]fs.FileInfo{}}
	source := func(file string) { p.sources[file], _ = os.Stat(file) }
	source(filepath.Join(r.Common, "config"))
	source(filepath.Join(r.own, "config.worktree"))
	out, _, err := r.ask(ctx, call{args: []string{"config", "-z", "--show-scope", "--show-origin", "--get-regexp", `^include\.path$|` + programSettings}})
	for setting := range slices.Chunk(nulSeparated(out), 3) {
		if len(setting) < 3 || setting[0] != "local" && setting[0] != "worktree" {
			continue
		}
		file := absolute(r.Root, strings.TrimPrefix(setting[1], "file:"))
		if name, value, _ := strings.Cut(setting[2], "\n"); name == "include.path" {
			if inHome, found := strings.CutPrefix(value, "~/"); found {
				home, _ := os.UserHomeDir() // without one git can't include it
				value = filepath.Join(home, inHome)
			}
			source(absolute(filepath.Dir(file), value))
		} else if !slices.Contains(p.Files, file) {
			p.Files = append(p.Files, file)
		}
	}
	return p, err
}

// absolute returns where a path leads from a folder.
func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// checkTrust comes before any call that has git read or write the files of a working tree.
func (r Repo) checkTrust(ctx context.Context) error {
	if r.Trusted {
		return nil
	}
	own, err := r.OwnPrograms(ctx)
	if len(own.Files) > 0 {
		return chat.Refuse(chat.GitUntrusted, chat.Facts{Path: own.Files[0]})
	}
	return err
}

// SkippedHook returns the post-checkout hook that [Repo.AddCommand] leaves out for want of trust, or "".
func (r Repo) SkippedHook(ctx context.Context) string {
	if r.Trusted {
		return ""
	}
	out, err := r.run(ctx, call{args: []string{"rev-parse", "--path-format=absolute", "--git-path", "hooks/post-checkout"}, forUser: true})
	hook := filepath.Clean(strings.TrimSuffix(out, "\n"))
	if _, absent := os.Stat(hook); err != nil || absent != nil {
		return ""
	}
	return hook
}
