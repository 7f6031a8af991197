package git

import (
	"context"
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

// OwnPrograms returns the files of the repository's own configuration that name a program for git
// to run. A clone has none, but a folder that came with its .git can. What the user has set for all
// repositories doesn't count.
func (r Repo) OwnPrograms(ctx context.Context) (files []string, err error) {
	out, _, err := r.ask(ctx, call{args: []string{"config", "-z", "--show-scope", "--show-origin", "--name-only", "--get-regexp", programSettings}})
	for setting := range slices.Chunk(nulSeparated(out), 3) {
		if len(setting) < 3 || setting[0] != "local" && setting[0] != "worktree" {
			continue
		}
		file := strings.TrimPrefix(setting[1], "file:")
		if !filepath.IsAbs(file) {
			file = filepath.Join(r.Root, file)
		}
		if file = filepath.Clean(file); !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files, err
}

// checkTrust comes before any call that has git read or write the files of a working tree.
func (r Repo) checkTrust(ctx context.Context) error {
	if r.Trusted {
		return nil
	}
	files, err := r.OwnPrograms(ctx)
	if len(files) > 0 {
		return chat.Refuse(chat.GitUntrusted, chat.Facts{Path: files[0]})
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
