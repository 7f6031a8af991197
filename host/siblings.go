package host

import (
	"context"
	"sync"

	"orca/chat"
	"orca/journal"
)

func workspaceOf(record chat.Record) string {
	if record.Origin == nil {
		return ""
	}
	return record.Origin.Workspace
}

// folderOf returns the folder of a chat that was imported from a workspace, if one has any.
func folderOf(workspace string, entries []journal.Entry) string {
	for _, entry := range entries {
		if workspace != "" && workspaceOf(entry.Record) == workspace && entry.Record.Dir != "" {
			return entry.Record.Dir
		}
	}
	return ""
}

// shareFolder gives the folder of an imported chat to those of its workspace that have none.
func (h *Host) shareFolder(ctx context.Context, placed chat.Record) {
	j, err := h.storage.journal()
	if err != nil || workspaceOf(placed) == "" {
		return
	}
	entries, _ := j.Entries(ctx) // a chat that is missed asks for itself

	var shared sync.WaitGroup // together, to share their commits
	for _, entry := range entries {
		if entry.Record.Dir != "" || workspaceOf(entry.Record) != workspaceOf(placed) {
			continue
		}
		shared.Go(func() {
			_ = h.edit(ctx, entry.Record.ID, func(record *chat.Record) {
				if record.Dir == "" {
					record.Dir, record.Project, record.Worktree = placed.Dir, placed.Project, placed.Worktree
				}
			})
		})
	}
	shared.Wait()
}
