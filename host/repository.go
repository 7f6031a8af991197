package host

import (
	"context"
	"errors"

	"orca/internal/git"
)

// repo opens the working tree that holds a folder. It runs git, so no lane may wait for it.
func (h *Host) repo(ctx context.Context, folder string) (git.Repo, error) {
	dir, project, err := workspace(folder)
	if err != nil {
		return git.Repo{}, err
	}
	repo, err := git.Open(ctx, h.launcher.Environment(), dir)
	repo.Trusted = h.vouchedFor(ctx, project)
	return repo, err
}

// project is repo for a main checkout or a bare repository.
func (h *Host) project(ctx context.Context, project string) (git.Repo, error) {
	if _, _, err := workspace(project); err != nil {
		return git.Repo{}, err
	}
	repo, err := git.OpenProject(ctx, h.launcher.Environment(), project)
	repo.Trusted = h.vouchedFor(ctx, project)
	return repo, err
}

// vouchedFor counts as trust only the user's own yes.
func (h *Host) vouchedFor(ctx context.Context, project string) (trusted bool) {
	if j, err := h.storage.journal(); err == nil {
		trusted, _, _ = j.Trust(ctx, project) // in doubt, it is not
	}
	return trusted
}

// treeOf returns one name for the working tree that holds a folder, whatever links lead there, or "".
func treeOf(dir string) string {
	if root, found := git.RootOf(dir); found {
		return git.Real(root)
	}
	return ""
}

// attended runs a caller's work with git. Close calls it off, and waits for it.
func (h *Host) attended(ctx context.Context, work func(context.Context) error) error {
	h.mu.Lock()
	if h.lifetime.Err() != nil {
		h.mu.Unlock()
		return closedRefusal()
	}
	h.work.Add(1)
	h.mu.Unlock()
	defer h.work.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.lifetime, cancel)()
	err := work(ctx)
	if errors.Is(err, context.Canceled) && h.lifetime.Err() != nil {
		return closedRefusal()
	}
	return err
}
