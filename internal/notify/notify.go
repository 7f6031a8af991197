// Package notify shows notifications on the desktop. Their words may come from
// an agent, so they never pass through a shell, a script's text or markup.
package notify

import (
	"context"
	"runtime"
)

// Note is one notification.
type Note struct {
	// Key is what the note is about. It replaces an earlier note with the same key.
	Key         string
	Title, Body string
}

// Desktop shows notes. Its methods may block, and are not safe for concurrent use.
type Desktop interface {
	Show(ctx context.Context, note Note) error
	// Withdraw takes a note back, where the system can.
	Withdraw(ctx context.Context, key string) error
	Close()
}

// New returns this system's desktop. Where the system reports a click on a
// note, clicked gets its key, on another goroutine.
func New(clicked func(key string)) Desktop {
	switch runtime.GOOS {
	case "darwin":
		return scripted(appleScript)
	case "windows":
		return scripted(toastScript)
	default:
		return &bus{clicked: clicked, shown: map[string]uint32{}}
	}
}
