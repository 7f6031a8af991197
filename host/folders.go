package host

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"orca/chat"
	"orca/internal/git"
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

// findFolder checks that a folder is there, and returns its absolute path and
// its project: the main checkout of the repository that holds it, or else itself.
func findFolder(folder string) (dir, project string, err error) {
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
