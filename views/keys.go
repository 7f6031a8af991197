package views

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/views/internal/control"
	"orca/views/internal/finder"
	"orca/views/internal/prompt"
)

// menuKey opens the menus where there is no menu bar.
const menuKey = fyne.KeyF10

// bindKeys puts the shortcuts on the canvas, to which every widget of ours
// hands the keys that it doesn't use.
func (w *Window) bindKeys() {
	canvas := w.window.Canvas()
	for _, m := range w.table() {
		for _, c := range m.commands {
			for _, chord := range c.chords {
				canvas.AddShortcut(chord, func(fyne.Shortcut) { w.press(c.key) })
			}
		}
	}
	if keyboard, hasKeys := canvas.(desktop.Canvas); hasKeys {
		keyboard.SetOnKeyUp(func(*fyne.KeyEvent) { w.keyUp() })
	}
	canvas.SetOnTypedKey(w.typedKey)
	canvas.SetOnTypedRune(w.typedRune)
	canvas.AddShortcut(&fyne.ShortcutPaste{}, w.toComposer)
}

// longestRepeatDelay is the most that a system waits before it repeats a held key.
const longestRepeatDelay = 2 * time.Second

// held is the chord that was last pressed, until a key comes up.
type held struct {
	key   string
	heard time.Time
}

// press is trigger for a shortcut or the menu bar. Fyne repeats a held chord
// as if it were pressed anew, which must never answer the next card or
// question. Not every widget hears keys come up, so a long enough silence ends the hold too.
func (w *Window) press(key string) {
	now := w.now()
	repeated := w.held.key == key && now.Sub(w.held.heard) <= longestRepeatDelay
	w.held = held{key, now}
	if !repeated || key != allowKey && key != denyKey && key != quitKey {
		w.trigger(key)
	}
}

func (w *Window) keyUp() { w.held = held{} }

// trigger runs a command as things now stand. It closes a palette
// first, but never acts from under a question or a menu.
func (w *Window) trigger(key string) {
	if w.inSettings() {
		w.triggerInSettings(key)
		return
	}
	if sheet, open := w.window.Canvas().Overlays().Top().(*prompt.Sheet); open && sheet.Passing {
		if sheet.Dismiss(); key == searchKey {
			return
		}
	}
	switch c := w.command(key); {
	case w.covered() && key != quitKey:
	case w.expecting && c.waits:
		w.typedAhead = append(w.typedAhead, func() {
			if !w.covered() { // what has been opened since is the later wish
				w.trigger(key)
			}
		})
	case !c.off:
		c.run()
	case c.whyOff != "":
		w.Tell(c.whyOff)
		w.tieToast(w.shown)
	}
}

func (w *Window) typedKey(event *fyne.KeyEvent) {
	sheet, _ := w.window.Canvas().Overlays().Top().(*prompt.Sheet)
	switch {
	case event.Name == fyne.KeyEscape && sheet != nil:
		sheet.Dismiss()
	case w.covered():
	case w.expecting:
		w.keepKey(event)
	case event.Name == menuKey && !hasMenuBar:
		w.popUp(fyne.NewSquareOffsetPos(control.Gap), w.submenus())
	case event.Name == finder.StepKey && w.shown != "":
		w.findNext()
	case event.Name == fyne.KeyEscape && w.shown == "" && w.closeToast():
	case w.state.Overview:
		w.overview.Key(event.Name)
	case w.frame.welcome != nil && event.Name == fyne.KeyEscape:
		w.leaveWelcome()
	case w.frame.welcome != nil:
		w.frame.welcome.Key(event.Name)
	case w.inChanges():
		w.keyInChanges(event.Name)
	case w.shown == "" || w.pane.Queue().Key(event.Name) || event.Name != fyne.KeyEscape:
	case w.window.Canvas().Focused() == fyne.Focusable(w.sidebar) || !w.pane.Escape():
		w.pane.Focus()
	}
}

// keepKey keeps a key for the composer of the chat that is expected. Another
// chat may arrive instead, so no key sends or stops: Enter only breaks the line.
func (w *Window) keepKey(event *fyne.KeyEvent) {
	switch {
	case event.Name == fyne.KeyEscape:
	case !control.IsEnter(event.Name):
		w.typeAhead(func(box composer) { box.TypedKey(event) })
	case len(w.typedAhead) > 0: // or it is a repeat of the Enter that picked the chat
		w.typedRune('\n')
	}
}

// typedRune takes what is typed while nothing has the focus.
func (w *Window) typedRune(r rune) {
	switch {
	case w.expecting:
		w.typeAhead(func(box composer) { box.TypedRune(r) })
	case w.frame.chatCovered() && !w.covered():
		w.changes.pane.Focus()
	case w.shown != "" && !w.covered():
		w.pane.TypedRune(r)
	}
}

// toComposer takes a paste that no editor had the focus for.
func (w *Window) toComposer(paste fyne.Shortcut) {
	canvas := w.window.Canvas()
	before := canvas.Focused()
	if w.expecting && !w.covered() {
		w.typeAhead(func(box composer) { box.TypedShortcut(paste) })
		return
	}
	if w.shown == "" || w.covered() || w.frame.chatCovered() {
		return
	}
	w.pane.Focus()
	if editor, takes := canvas.Focused().(fyne.Shortcutable); takes && canvas.Focused() != before {
		editor.TypedShortcut(paste)
	}
}
