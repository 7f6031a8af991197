package host

import (
	"context"

	"orca/internal/git"
)

// repo opens the working tree that holds a folder. It runs git, so no mailbox may wait for it.
func (h *Host) repo(ctx context.Context, folder string) (git.Repo, error) {
	dir, _, err := workspace(folder)
	if err != nil {
		return git.Repo{}, err
	}
	return git.Open(ctx, h.launcher.Environment(), dir)
}
