package editor

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	blinkInterval = 530 * time.Millisecond
	// The caret comes to rest after this many changes, as each repaints the window.
	blinkChanges = 8
)

type clock interface {
	now() time.Time
	// after runs f on the UI thread after d.
	after(d time.Duration, f func())
}

type eventLoop struct{}

func (eventLoop) now() time.Time { return time.Now() }

// after does nothing under a driver without windows, which has no UI thread to run f on.
func (eventLoop) after(d time.Duration, f func()) {
	if _, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		time.AfterFunc(d, func() { fyne.Do(f) })
	}
}

type blink struct {
	off   bool
	round int // a timer from an earlier round does nothing
}

// wake redraws with the caret showing, and lets it blink for a while.
func (e *Editor) wake() {
	e.blink = blink{round: e.blink.round + 1}
	if e.focused {
		e.blinkLater(e.blink.round, blinkChanges)
	}
	e.Refresh()
}

func (e *Editor) blinkLater(round, changes int) {
	e.clock.after(blinkInterval, func() {
		if round != e.blink.round {
			return
		}
		e.blink.off = !e.blink.off
		e.Refresh()
		if changes > 1 {
			e.blinkLater(round, changes-1)
		}
	})
}
