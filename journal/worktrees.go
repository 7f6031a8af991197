package journal

import (
	"context"

	"orca/chat"
)

// OwnWorktree is a worktree that Orca made, or has begun to.
type OwnWorktree struct{ Root, Project, Base string }

// OwnWorktrees returns them all by their roots. They outlast their chats.
func (j *Journal) OwnWorktrees(ctx context.Context) (map[string]OwnWorktree, error) {
	all := map[string]OwnWorktree{}
	return all, j.view(ctx, func(s *session) error {
		var own OwnWorktree
		for range s.each([]any{&own.Root, &own.Project, &own.Base}, "SELECT root, project, base FROM worktrees") {
			all[own.Root] = own
		}
		return nil
	})
}

// ClaimWorktree stores that a worktree is Orca's. It reports false if its root is claimed already.
func (tx *Tx) ClaimWorktree(own OwnWorktree) bool {
	var claimed bool
	if tx.history.get([]any{&claimed}, "SELECT 1 FROM worktrees WHERE root=?", own.Root) {
		return false
	}
	tx.history.exec("INSERT INTO worktrees (root, project, base) VALUES (?, ?, ?)", own.Root, own.Project, own.Base)
	return true
}

// ForgetWorktree gives a root up.
func (j *Journal) ForgetWorktree(root string) error {
	return j.write(func(s *session) chat.ID {
		s.exec("DELETE FROM worktrees WHERE root=?", root)
		return ""
	})
}

// Setup returns the command that sets up a project's new worktrees, or "".
func (j *Journal) Setup(ctx context.Context, project string) (command string, err error) {
	err = j.view(ctx, func(s *session) error {
		s.get([]any{&command}, "SELECT command FROM setups WHERE project=?", project)
		return nil
	})
	return command, err
}

// SetSetup stores that command.
func (j *Journal) SetSetup(project, command string) error {
	return j.write(func(s *session) chat.ID {
		s.exec("REPLACE INTO setups (project, command) VALUES (?, ?)", project, command)
		return ""
	})
}
