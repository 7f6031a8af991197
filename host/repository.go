package host

import (
	"context"

	"orca/internal/git"
)

// repo opens the working tree that holds a folder. It runs git, so no lane may wait for it.
func (h *Host) repo(ctx context.Context, folder string) (git.Repo, error) {
	dir, project, err := findFolder(folder)
	if err != nil {
		return git.Repo{}, err
	}
	repo, err := git.Open(ctx, h.launcher.Environment(), dir)
	repo.Trusted = h.vouchedFor(ctx, project)
	return repo, err
}

// project is repo for a main checkout or a bare repository.
func (h *Host) project(ctx context.Context, project string) (git.Repo, error) {
	if _, _, err := findFolder(project); err != nil {
		return git.Repo{}, err
	}
	repo, err := git.OpenProject(ctx, h.launcher.Environment(), project)
	repo.Trusted = h.vouchedFor(ctx, project)
	return repo, err
}

// treeOf returns one name for the working tree that holds a folder, whatever links lead there, or "".
func treeOf(dir string) string {
	if root, found := git.RootOf(dir); found {
		return git.Real(root)
	}
	return ""
}
