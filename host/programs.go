package host

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"orca/chat"
	"orca/internal/git"
)

// programsWait is how long a message can wait for git, if its answer isn't known by then. The next one asks again.
const programsWait = time.Second

// programs remembers what git said of each working tree's own programs, so
// that a message needn't wait for git to be stored. The zero value is ready.
type programs struct{ byRoot sync.Map }

// known returns what git said, unless the configuration has changed since.
func (p *programs) known(root string) (files []string, known bool) {
	said, found := p.byRoot.Load(root)
	if !found || !said.(git.Programs).Current() {
		return nil, false
	}
	return slices.Clone(said.(git.Programs).Files), true
}

// of returns none if git fails, since every use of the working tree checks for itself.
func (p *programs) of(ctx context.Context, repo git.Repo) []string {
	root := git.Real(repo.Root)
	if files, known := p.known(root); known {
		return files
	}
	said, err := repo.OwnPrograms(ctx)
	if err == nil {
		p.byRoot.Store(root, said)
	}
	return slices.Clone(said.Files)
}

// openAhead is workingTree for a measurement, which comes when a chat is opened
// and after its work. So it learns what the next message will ask.
func (h *Host) openAhead(ctx context.Context, id chat.ID) (chat.Record, git.Repo, error) {
	record, repo, err := h.workingTree(ctx, id)
	if err == nil && !repo.Trusted {
		h.programs.of(ctx, repo)
	}
	return record, repo, err
}

func (h *Host) unansweredPrograms(ctx context.Context, folder string) []string {
	dir, project, missing := findFolder(folder)
	j, err := h.storage.journal()
	if missing != nil || err != nil || treeOf(dir) == "" {
		return nil
	}
	if _, answered, err := j.Trust(ctx, project); answered || err != nil {
		return nil
	}
	if files, known := h.programs.known(treeOf(dir)); known {
		return relativeTo(dir, files)
	}
	found := make(chan []string, 1)
	h.spawn(func() {
		defer close(found)
		ctx, cancel := context.WithTimeout(h.lifetime, checkpointLimit)
		defer cancel()
		if repo, err := h.repo(ctx, folder); err == nil {
			found <- h.programs.of(ctx, repo)
		}
	})
	select {
	case files := <-found:
		return relativeTo(dir, files)
	case <-time.After(programsWait):
		return nil
	}
}

// relativeTo names the files beneath dir as an agent's are named.
func relativeTo(dir string, files []string) []string {
	for i, file := range files {
		if relative, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(relative) {
			files[i] = relative
		}
	}
	return files
}
