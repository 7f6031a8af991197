package host

import (
	"context"

	"orca/chat"
	"orca/host/internal/fileindex"
)

// fileIndexes describes the machine's folders, so it belongs to no one profile.
var fileIndexes fileindex.Cache

// Files finds up to 50 files and folders beneath a folder whose paths hold the
// query's letters in order. In a repository it leaves out what git ignores.
func (h *Host) Files(ctx context.Context, dir, query string) (chat.Files, error) {
	dir, _, err := findFolder(dir)
	if err != nil {
		return chat.Files{}, err
	}
	return fileIndexes.Find(ctx, dir, query)
}
