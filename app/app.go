// Package app is the desktop program. It joins each of its windows to a host,
// in this process or another, without ever making the window wait.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/remote"
	"orca/internal/settings"
)

// The exit codes.
const (
	exitDone    = 0
	exitRefused = 1
	exitOwned   = 3
)

// Launch is what the program was started with.
type Launch struct {
	// Toolkit starts Fyne, with an empty id. It is not called unless the profile is free.
	Toolkit func() fyne.App
	// Started, if set, is called on the UI thread once the toolkit runs, before any window is made.
	Started func()
	// Focused reports whether a window on show has the keyboard. Without it, all do while one does.
	Focused func(fyne.Window) bool
	// Dir is a folder to start a chat in, or empty.
	Dir string
	// Host names a machine whose window to show in place of the local one, or is empty.
	Host   string
	Stderr io.Writer
}

// Run shows the window until the user quits or ctx ends, and returns the exit
// code. A launch that finds another window on the default profile hands over
// to it and returns at once. It must be called on the main goroutine.
func Run(ctx context.Context, launch Launch) int {
	if absolute, err := filepath.Abs(launch.Dir); launch.Dir != "" && err == nil {
		launch.Dir = absolute
	}
	if key, detail := folderFault(launch.Dir); key != "" {
		_, _ = fmt.Fprintln(launch.Stderr, i18n.New("").Fill(key, i18n.Args{"Target": launch.Dir, "Detail": detail}))
		return exitRefused
	}
	if err := remote.Check(launch.Host); launch.Host != "" && err != nil {
		return refuse(launch.Stderr, chat.RefusalOf(err))
	}
	seat, refusal := takeSeat(ctx, launch.request())
	switch {
	case refusal != nil:
		return refuse(launch.Stderr, refusal)
	case seat == nil:
		return exitDone
	}
	defer seat.release()
	defer logTo(seat.logs(), launch.Stderr)()
	switch err := run(ctx, seat, launch); {
	case errors.Is(err, errNoDisplay):
		_, _ = fmt.Fprintln(launch.Stderr, wordsOf(seat.window.Dir).Text("app.noDisplay"))
		return exitRefused
	case err != nil:
		slog.Error("quit", "error", err)
		return refuse(launch.Stderr, chat.RefusalOf(err))
	default:
		return exitDone
	}
}

func (l Launch) request() api.Launch { return api.Launch{Dir: l.Dir, Machine: l.Host} }

// folderFault returns the key of the words for why no chat can start in dir, or "".
func folderFault(dir string) (key, detail string) {
	switch info, err := os.Stat(dir); {
	case dir == "" || err == nil && info.IsDir():
		return "", ""
	case err == nil:
		return "app.notFolder", ""
	case errors.Is(err, fs.ErrNotExist):
		return "app.noFolder", ""
	default:
		return "app.cannotOpen", errors.Unwrap(err).Error()
	}
}

// logTo sends all logging to the profile. Fyne's goes to stderr too, since it
// is all that Fyne says before it exits for want of OpenGL.
func logTo(owned *profile.Profile, stderr io.Writer) (undo func()) {
	logger, writer := slog.Default(), log.Writer()
	slog.SetDefault(owned.Logger())
	log.SetOutput(io.MultiWriter(log.Writer(), stderr))
	return func() {
		slog.SetDefault(logger)
		log.SetOutput(writer)
	}
}

func wordsOf(profileDir string) *i18n.Words {
	chosen, _ := settings.Load(profileDir) // a mistake is for the window to report
	return i18n.New(chosen.Language)
}

// refuse says why in one line, in the language of the profile in question.
func refuse(stderr io.Writer, refusal *chat.Refusal) int {
	code, words := exitRefused, i18n.New("")
	if refusal.Reason == chat.ProfileOwned {
		code, words = exitOwned, wordsOf(refusal.Facts.Path)
	}
	line := words.Refusal(refusal)
	if refusal.Facts.Detail != "" {
		line += " (" + refusal.Facts.Detail + ")"
	}
	_, _ = fmt.Fprintln(stderr, line)
	return code
}
