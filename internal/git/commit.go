package git

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"orca/chat"
)

// userLimit is how long a commit or a push may take, with its hooks.
const userLimit = 5 * time.Minute

// Commit commits the uncommitted files at some paths, or with nil all of them,
// as they are on disk. The user's hooks, identity and signing apply. What is
// staged for other files stays staged, and a failure leaves the index as it was.
func (r Repo) Commit(ctx context.Context, message string, paths []string) (hash string, err error) {
	if err := r.settled(ctx); err != nil {
		return "", err
	}
	all, untracked, err := r.uncommitted(ctx)
	if err != nil {
		return "", err
	}
	chosen, err := all.choose(paths)
	if err != nil {
		return "", err
	}
	selection := []string{"--all"}
	if lingering := r.lingering(chosen); lingering != "" && len(chosen) < len(all) {
		return "", chat.Refuse(chat.CommitNeedsAll, chat.Facts{Path: lingering})
	} else if lingering == "" && paths != nil {
		list, err := listForCommit(chosen)
		if err != nil {
			return "", failure(ctx, err, "")
		}
		defer os.Remove(list)
		selection = []string{"--only", "--pathspec-from-file=" + list, "--pathspec-file-nul"}
		untracked = both(untracked, chosen.paths())
	}
	if len(untracked) > 0 {
		if _, err := r.run(ctx, call{args: []string{"add", "--intent-to-add", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul"}, stdin: nulEnded(untracked)}); err != nil {
			return "", err
		}
	}
	if err := r.runForUser(ctx, strings.NewReader(message), append([]string{"commit", "--quiet", "--file=-", "--cleanup=whitespace"}, selection...)...); err != nil {
		_ = r.dropIntents(context.WithoutCancel(ctx), untracked) // the commit's failure is the one to tell
		return "", err
	}
	return r.commitOf(ctx, "HEAD")
}

// lingering returns a path that the files take out of git and that still has something
// on the disk, or "". Given that path, git would commit what is there, or fail on a folder.
func (r Repo) lingering(files changeSet) string {
	for _, file := range files {
		removed := file.From
		if file.How == chat.FileDeleted {
			removed = file.Path
		}
		if _, err := os.Lstat(filepath.Join(r.Root, removed)); removed != "" && err == nil {
			return removed
		}
	}
	return ""
}

// listForCommit writes the files' paths to a new file, since the message takes git's input.
func listForCommit(chosen changeSet) (name string, err error) {
	paths := chosen.paths()
	for i, path := range paths {
		paths[i] = ":(literal)" + path
	}
	list, err := os.CreateTemp("", "orca-paths-")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(list, nulEnded(paths))
	return list.Name(), errors.Join(err, list.Close())
}

// dropIntents takes back the intent to add some files. One that has been staged or committed since then stays.
func (r Repo) dropIntents(ctx context.Context, paths []string) error {
	out, err := r.line(ctx, "diff-files", "-z", "--name-only", "--diff-filter=A", "--ita-invisible-in-index", "--no-renames", "--ignore-submodules")
	if err != nil {
		return err
	}
	return r.unstage(ctx, both(paths, nulSeparated(out)))
}

func (r Repo) unstage(ctx context.Context, paths []string) (err error) {
	if len(paths) > 0 {
		_, err = r.run(ctx, call{args: []string{"update-index", "--force-remove", "-z", "--stdin"}, stdin: nulEnded(paths)})
	}
	return err
}

// runForUser quotes both of git's outputs in a refusal, as a terminal would show them.
func (r Repo) runForUser(ctx context.Context, stdin io.Reader, args ...string) error {
	bounded, cancel := context.WithTimeout(ctx, userLimit)
	defer cancel()
	var stdout ending
	stderr, err := r.git.pipe(bounded, r.Root, call{args: args, stdin: stdin, forUser: true}, &stdout)
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return chat.Refuse(chat.GitSlow, chat.Facts{Detail: strings.ToValidUTF8(stderr, "")})
	}
	return failure(ctx, err, string(stdout)+stderr)
}
