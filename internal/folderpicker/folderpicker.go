// Package folderpicker asks for a folder or for files with the system's own dialog.
package folderpicker

import "context"

// Available reports whether Pick is worth trying.
func Available(ctx context.Context) bool { return available(ctx) }

// Pick shows the system's dialog and waits for it. It returns "" when the user
// cancels, and an error when the system has no dialog to show.
func Pick(ctx context.Context, title, start string) (dir string, err error) {
	dirs, err := pick(ctx, request{title: title, start: start, folder: true})
	if len(dirs) == 0 {
		return "", err
	}
	return dirs[0], nil
}

// PickFiles is Pick for files. Only Linux lets the user pick several.
func PickFiles(ctx context.Context, title, dir string) (paths []string, err error) {
	return pick(ctx, request{title: title, start: dir})
}

// PickNew is Pick for the path of a file to save, with a name to suggest. The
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
