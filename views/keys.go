package views

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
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
				canvas.AddShortcut(chord, func(fyne.Shortcut) { w.trigger(c.key) })
			}
		}
	}
	canvas.SetOnTypedKey(w.typedKey)
	canvas.SetOnTypedRune(w.typedRune)
	canvas.AddShortcut(&fyne.ShortcutPaste{}, w.toComposer)
}

// trigger runs a command for its shortcut or the menu bar. It closes a palette
// first, but never acts from under a question or a menu.
func (w *Window) trigger(key string) {
	if sheet, open := w.window.Canvas().Overlays().Top().(*prompt.Sheet); open && sheet.Passing {
		if sheet.Dismiss(); key == searchKey {
			return
		}
	}
	if c := w.find(key); !c.off && (!w.covered() || key == quitKey) {
		c.run()
	}
}

func (w *Window) typedKey(event *fyne.KeyEvent) {
	sheet, _ := w.window.Canvas().Overlays().Top().(*prompt.Sheet)
	switch {
	case event.Name == fyne.KeyEscape && sheet != nil:
		sheet.Dismiss()
	case w.covered() || w.expecting:
	case event.Name == menuKey && !hasMenuBar:
		w.popUp(fyne.NewSquareOffsetPos(control.Gap), w.submenus())
	case control.IsEnter(event.Name) && w.frame.welcome != nil:
		w.openFolder()
	case event.Name != fyne.KeyEscape || w.shown == "":
	case w.window.Canvas().Focused() == fyne.Focusable(w.sidebar) || !w.pane.Escape():
		w.pane.Focus()
	}
}

// typedRune takes what is typed while nothing has the focus.
func (w *Window) typedRune(r rune) {
	switch {
	case w.expecting:
		w.typedAhead = append(w.typedAhead, r)
	case w.shown != "" && !w.covered():
		w.pane.TypedRune(r)
	}
}

// toComposer takes a paste that no editor had the focus for.
func (w *Window) toComposer(paste fyne.Shortcut) {
	canvas := w.window.Canvas()
	before := canvas.Focused()
	if w.shown == "" || w.covered() || w.expecting {
		return
	}
	w.pane.Focus()
	if editor, takes := canvas.Focused().(fyne.Shortcutable); takes && canvas.Focused() != before {
		editor.TypedShortcut(paste)
	}
}
