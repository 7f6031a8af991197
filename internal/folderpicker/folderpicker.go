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

type request struct {
	title, start string
	folder       bool
}
