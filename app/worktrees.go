package app

import (
	"orca/chat"
	"orca/views"
)

// worktrees joins the window's questions about working trees to the host.
func (d *desktop) worktrees() views.Worktrees {
	h := d.host
	return views.Worktrees{
		Repository: func(project string, done func(chat.Repository, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.Repository(d.shown, project)) })
		},
		SetSetup: func(project, command string, trust bool, done views.Done) {
			d.command(creationLane, done, func() error {
				if err := h.SetSetup(d.commands, project, command); err != nil || !trust {
					return err
				}
				return h.SetTrust(d.commands, project, true)
			})
		},
		Withheld: func(agent, dir string, done func([]string, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.Withheld(d.shown, agent, dir)) })
		},
		Trust: func(dir string, done views.Done) {
			d.command(creationLane, done, func() error { return h.SetTrust(d.commands, dir, true) })
		},
		Add: func(id chat.ID, branch, base string, done views.Done) {
			d.command(id, done, func() error { return h.AddWorktree(d.commands, id, branch, base) })
		},
		Finish: withValue(d, h.FinishWorktree), MoveTo: withValue(d, h.MoveToWorktree),
		Removal: func(root string, done func(chat.Removal, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.Removal(d.shown, root)) })
		},
		Remove: func(root, seal string, done views.Done) {
			d.command(lane(root), done, func() error { return h.RemoveWorktree(d.commands, root, seal) })
		},
	}
}
