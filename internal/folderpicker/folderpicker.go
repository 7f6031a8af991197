// Package folderpicker asks for a folder with the system's own dialog, and
// lists folders for a window that has to draw its own.
package folderpicker

import "context"

// Available reports whether Pick is worth trying.
func Available(ctx context.Context) bool { return available(ctx) }

// Pick shows the system's dialog and waits for it. It returns "" when the user
// cancels, and an error when the system has no dialog to show.
func Pick(ctx context.Context, title string) (dir string, err error) {
	return pick(ctx, title)
}
