package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// TappedSecondary is part of fyne.SecondaryTappable. A click outside the
// selection moves the caret first.
func (e *Editor) TappedSecondary(event *fyne.PointEvent) {
	e.focus()
	r, x := e.pointAt(event.Position)
	offset := r.offsetAt(x)
	if from, to := e.selection.bounds(); offset < from || offset > to {
		e.moveTo(r.place(offset), false)
	}
	e.showMenu(event.AbsolutePosition)
}

func menuAtCaret(e *Editor, _ bool) {
	e.view.following = true
	r, caret, y := e.settle(), e.caretRow(), e.lineHeight()
	for ; r.start < caret.start; y += e.lineHeight() {
		r = e.rows.at(r.next)
	}
	e.Refresh()
	e.showMenu(fyne.CurrentApp().Driver().AbsolutePositionForObject(e).AddXY(caret.x(e.selection.caret)-e.view.left, y))
}

func (e *Editor) showMenu(at fyne.Position) { e.config.ShowMenu(e, at, e.menu().Items...) }

func (e *Editor) menu() *fyne.Menu {
	item := func(key string, shortcut fyne.Shortcut, enabled bool, do func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: e.config.Words.Text(key), Shortcut: shortcut, Disabled: !enabled, Action: do}
	}
	redoKeys := &desktop.CustomShortcut{KeyName: fyne.KeyZ, Modifier: fyne.KeyModifierShortcutDefault | shift}
	selected := !e.selection.empty()
	return fyne.NewMenu("",
		item("editor.undo", &fyne.ShortcutUndo{}, e.history.canUndo(), e.Undo),
		item("editor.redo", redoKeys, e.history.canRedo(), e.Redo),
		fyne.NewMenuItemSeparator(),
		item("editor.cut", &fyne.ShortcutCut{}, selected, e.Cut),
		item("editor.copy", &fyne.ShortcutCopy{}, selected, e.Copy),
		item("editor.paste", &fyne.ShortcutPaste{}, true, e.Paste),
		fyne.NewMenuItemSeparator(),
		item("editor.selectAll", &fyne.ShortcutSelectAll{}, !e.Empty(), e.SelectAll),
	)
}
