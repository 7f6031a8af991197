package api

import (
	"context"

	"orca/chat"
)

const (
	repositoryRoute     route[folderRequest, chat.Repository] = "/v1/worktrees/list"
	setSetupRoute       route[setupRequest, none]             = "/v1/worktrees/set-setup"
	removalRoute        route[removalRequest, chat.Removal]   = "/v1/worktrees/removal"
	removeWorktreeRoute route[removalRequest, none]           = "/v1/worktrees/remove"
	addWorktreeRoute    route[addWorktreeRequest, none]       = "/v1/chat/add-worktree"
	finishWorktreeRoute route[finishWorktreeRequest, none]    = "/v1/chat/finish-worktree"
	moveToWorktreeRoute route[moveToWorktreeRequest, none]    = "/v1/chat/move-to-worktree"
)

type (
	setupRequest struct {
		Dir     string `json:"dir"`
		Command string `json:"command"`
	}
	removalRequest struct {
		Path string `json:"path"`
		Seal string `json:"seal"`
	}
	addWorktreeRequest struct {
		Chat   chat.ID `json:"chat"`
		Branch string  `json:"branch"`
		Base   string  `json:"base"`
	}
	finishWorktreeRequest struct {
		Chat chat.ID `json:"chat"`
		Skip bool    `json:"skip"`
	}
	moveToWorktreeRequest struct {
		Chat chat.ID `json:"chat"`
		Path string  `json:"path"`
	}
)

func (s *Server) addWorktreeRoutes() {
	h := s.host
	query(s, repositoryRoute, func(ctx context.Context, r folderRequest) (chat.Repository, error) { return h.Repository(ctx, r.Dir) })
	query(s, removalRoute, func(ctx context.Context, r removalRequest) (chat.Removal, error) { return h.Removal(ctx, r.Path) })
	command(s, setSetupRoute, func(ctx context.Context, r setupRequest) error { return h.SetSetup(ctx, r.Dir, r.Command) })
	command(s, removeWorktreeRoute, func(ctx context.Context, r removalRequest) error { return h.RemoveWorktree(ctx, r.Path, r.Seal) })
	command(s, addWorktreeRoute, func(ctx context.Context, r addWorktreeRequest) error {
		return h.AddWorktree(ctx, r.Chat, r.Branch, r.Base)
	})
	command(s, finishWorktreeRoute, func(ctx context.Context, r finishWorktreeRequest) error { return h.FinishWorktree(ctx, r.Chat, r.Skip) })
	command(s, moveToWorktreeRoute, func(ctx context.Context, r moveToWorktreeRequest) error { return h.MoveToWorktree(ctx, r.Chat, r.Path) })
}

// Repository is [host.Host.Repository].
func (c *Client) Repository(ctx context.Context, dir string) (chat.Repository, error) {
	return ask(ctx, c, repositoryRoute, folderRequest{dir})
}

// SetSetup is [host.Host.SetSetup].
func (c *Client) SetSetup(ctx context.Context, dir, command string) error {
	return tell(ctx, c, setSetupRoute, setupRequest{dir, command})
}

// Removal is [host.Host.Removal].
func (c *Client) Removal(ctx context.Context, root string) (chat.Removal, error) {
	return ask(ctx, c, removalRoute, removalRequest{Path: root})
}

// RemoveWorktree is [host.Host.RemoveWorktree].
func (c *Client) RemoveWorktree(ctx context.Context, root, seal string) error {
	return tell(ctx, c, removeWorktreeRoute, removalRequest{root, seal})
}

// AddWorktree is [host.Host.AddWorktree].
func (c *Client) AddWorktree(ctx context.Context, id chat.ID, branch, base string) error {
	return tell(ctx, c, addWorktreeRoute, addWorktreeRequest{id, branch, base})
}

// FinishWorktree is [host.Host.FinishWorktree].
func (c *Client) FinishWorktree(ctx context.Context, id chat.ID, skip bool) error {
	return tell(ctx, c, finishWorktreeRoute, finishWorktreeRequest{id, skip})
}

// MoveToWorktree is [host.Host.MoveToWorktree].
func (c *Client) MoveToWorktree(ctx context.Context, id chat.ID, root string) error {
	return tell(ctx, c, moveToWorktreeRoute, moveToWorktreeRequest{id, root})
}
