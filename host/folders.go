package host

import (
	"context"

	"orca/chat"
	"orca/internal/typedpath"
)

// mostFolders is more than anybody scrolls through. Typing on narrows them.
const mostFolders = 1000

// Folders completes a folder's path as it is typed, on the host's own disk.
// "~" is the home of the host's user, where a relative path starts too.
func (h *Host) Folders(_ context.Context, typed string) (chat.Folders, error) {
	dir, exists := typedpath.Resolve(typed)
	next, _ := typedpath.Complete(typed)
	return chat.Folders{Dir: dir, Exists: exists, Next: next[:min(len(next), mostFolders)]}, nil
}
