package host

import (
	"context"

	"orca/chat"
)

// Untrusted returns the files by which a folder's project would have the agent or git
// run programs unasked, unless the user has answered for that project. Until they
// trust it, the agent starts without its files, and git's keep Orca from the working tree.
func (h *Host) Untrusted(ctx context.Context, agent, dir string) (files []string, err error) {
	if _, files, err = h.trust(ctx, agent, dir); err != nil {
		return nil, err
	}
	return append(files, h.unansweredPrograms(ctx, dir)...), nil
}

// Withheld returns all that doesn't run until the user trusts a folder's project, whatever
// they have answered: the files of the agent and of git, and the set-up command.
func (h *Host) Withheld(ctx context.Context, agent, folder string) (withheld []string, err error) {
	dir, project, err := findFolder(folder)
	if err != nil || h.vouchedFor(ctx, project) {
		return nil, err
	}
	withheld = h.launcher.ProjectFiles(agent, dir)
	if treeOf(dir) == "" {
		return withheld, nil
	}
	err = h.attended(ctx, func(ctx context.Context) error {
		repo, err := h.repo(ctx, dir)
		if err != nil {
			return nil //nolint:nilerr // where git can't be used, it runs nothing
		}
		files := h.programs.of(ctx, repo)
		if hook := repo.SkippedHook(ctx); hook != "" {
			files = append(files, hook)
		}
		withheld = append(withheld, relativeTo(dir, files)...)
		return ctx.Err()
	})
	if j, absent := h.storage.journal(); absent == nil {
		if setup, _ := j.Setup(ctx, project); setup != "" { // it is only shown
			withheld = append(withheld, setup)
		}
	}
	return withheld, err
}

// SetTrust stores whether the user trusts a folder's project. It holds from
// each agent's next start.
func (h *Host) SetTrust(_ context.Context, dir string, trusted bool) error {
	_, project, err := findFolder(dir)
	if err != nil {
		return err
	}
	j, err := h.storage.writable()
	if err != nil {
		return err
	}
	defer h.checkouts.RefreshProject(project)
	return j.SetTrust(project, trusted)
}

// trust counts a project with nothing to ask about as trusted.
func (h *Host) trust(ctx context.Context, agent, folder string) (trusted bool, unanswered []string, err error) {
	dir, project, err := findFolder(folder)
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

// vouchedFor counts as trust only the user's own yes.
func (h *Host) vouchedFor(ctx context.Context, project string) (trusted bool) {
	if j, err := h.storage.journal(); err == nil {
		trusted, _, _ = j.Trust(ctx, project) // in doubt, it is not
	}
	return trusted
}

// trusted reports whether a chat's agent may run its project's hooks. A worker's
// may only if its parent's may.
func (h *Host) trusted(ctx context.Context, record chat.Record) (bool, error) {
	j, err := h.storage.journal()
	if err != nil {
		return false, err
	}
	trusted, _, err := h.trust(ctx, record.Agent, record.Dir)
	for depth := 0; trusted && record.Parent != "" && depth < chat.MaxDepth; depth++ {
		parent, unread := j.Entry(ctx, record.Parent)
		if unread != nil {
			return chat.RefusalOf(unread).Reason == chat.ChatNotFound, nil
		}
		record = parent.Record
		trusted, _, _ = h.trust(ctx, record.Agent, record.Dir) // in doubt, it is not
	}
	return trusted, err
}
