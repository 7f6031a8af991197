package host

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"orca/chat"
	"orca/internal/git"
)

// workspace checks that a folder is there, and returns its absolute path and
// its project: the main checkout of the repository that holds it, or else itself.
func workspace(folder string) (dir, project string, err error) {
	dir, err = filepath.Abs(folder)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(dir)
	}
	if err != nil || !info.IsDir() || folder == "" {
		facts := chat.Facts{Path: folder}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			facts.Detail = err.Error()
		}
		return "", "", chat.Refuse(chat.FolderMissing, facts)
	}
	root, found := git.RootOf(dir)
	if !found {
		return dir, dir, nil
	}
	if project, _, linked := git.Linked(root); linked {
		return dir, project, nil
	}
	return dir, git.Real(root), nil
}

// Untrusted returns the files by which a folder's project would have the agent or git
// run programs unasked, unless the user has answered for that project. Until they
// trust it, the agent starts without its files, and git's keep Orca from the working tree.
func (h *Host) Untrusted(ctx context.Context, agent, dir string) (files []string, err error) {
	if _, files, err = h.trust(ctx, agent, dir); err != nil {
		return nil, err
	}
	return append(files, h.unansweredPrograms(ctx, dir)...), nil
}

// unansweredPrograms gives up soon, since a message waits to be stored. The next one asks again.
func (h *Host) unansweredPrograms(ctx context.Context, folder string) []string {
	const limit = time.Second
	dir, project, missing := workspace(folder)
	j, err := h.storage.journal()
	if missing != nil || err != nil || treeOf(dir) == "" {
		return nil
	}
	if _, answered, err := j.Trust(ctx, project); answered || err != nil {
		return nil
	}
	found := make(chan []string, 1)
	h.spawn(func() {
		ctx, cancel := context.WithTimeout(h.lifetime, checkpointLimit)
		defer cancel()
		var files []string
		if repo, err := h.repo(ctx, folder); err == nil {
			files, _ = repo.OwnPrograms(ctx) // every use of the files checks for itself
		}
		for i, file := range files { // as an agent's are
			if relative, err := filepath.Rel(dir, file); err == nil {
				files[i] = relative
			}
		}
		found <- files
	})
	select {
	case files := <-found:
		return files
	case <-time.After(limit):
		return nil
	}
}

// SetTrust stores whether the user trusts a folder's project. It holds from
// each agent's next start.
func (h *Host) SetTrust(_ context.Context, dir string, trusted bool) error {
	_, project, err := workspace(dir)
	if err != nil {
		return err
	}
	j, err := h.storage.writable()
	if err != nil {
		return err
	}
	return j.SetTrust(project, trusted)
}

// trust counts a project with nothing to ask about as trusted.
func (h *Host) trust(ctx context.Context, agent, folder string) (trusted bool, unanswered []string, err error) {
	dir, project, err := workspace(folder)
	if err != nil {
		return false, nil, err
	}
	j, err := h.storage.journal()
	if err != nil {
		return false, nil, err
	}
	trusted, answered, err := j.Trust(ctx, project)
	if err != nil || answered {
		return trusted, nil, err
	}
	unanswered = h.launcher.ProjectFiles(agent, dir)
	return len(unanswered) == 0, unanswered, nil
}
