// Package filedialog asks for a folder, for files or for a place to save, with the system's own dialog.
package filedialog

import "context"

// Available reports whether a dialog is worth trying.
func Available(ctx context.Context) bool { return available(ctx) }

// PickFolder shows the system's dialog and waits for it. It returns "" when the user
// cancels, and an error when the system has no dialog to show.
func PickFolder(ctx context.Context, title, start string) (dir string, err error) {
	dirs, err := pick(ctx, request{title: title, start: start, folder: true})
	if len(dirs) == 0 {
		return "", err
	}
	return dirs[0], nil
}

// PickFiles is PickFolder for files. Only Linux lets the user pick several.
func PickFiles(ctx context.Context, title, dir string) (paths []string, err error) {
	return pick(ctx, request{title: title, start: dir})
}

// PickNew is PickFolder for the path of a file to save, with a name to suggest. The
// dialog asks before it picks a file that exists.
func PickNew(ctx context.Context, title, dir, name string) (path string, err error) {
	paths, err := pick(ctx, request{title: title, start: dir, newName: name})
	if len(paths) == 0 {
		return "", err
	}
	return paths[0], nil
}

type request struct {
	newName      string // unless empty, a file is to be saved
	title, start string
	folder       bool
}
