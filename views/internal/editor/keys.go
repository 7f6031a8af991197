package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

var modifierKeys = map[fyne.KeyName]bool{
	desktop.KeyShiftLeft: true, desktop.KeyShiftRight: true,
	desktop.KeyControlLeft: true, desktop.KeyControlRight: true,
	desktop.KeyAltLeft: true, desktop.KeyAltRight: true,
	desktop.KeySuperLeft: true, desktop.KeySuperRight: true,
	desktop.KeyCapsLock: true,
}

// TypedRune is part of fyne.Focusable.
func (e *Editor) TypedRune(r rune) {
	e.guard.commit(r)
	e.typeText(e.admit(string(r)))
}

func (e *Editor) typeText(s string) {
	from, to := e.selection.bounds()
	e.edit(from, to, s, typing)
}

// TypedKey is part of fyne.Focusable. A key that means nothing here, such as
// Escape, goes on to the canvas.
func (e *Editor) TypedKey(event *fyne.KeyEvent) {
	c := chord{key: event.Name}
	if e.shiftDown() {
		c.modifiers = shift
	}
	if e.guard.holds(c.key) || modifierKeys[c.key] || e.offer(c) {
		return
	}
	if do := e.keymap.find(c); do != nil {
		do(e, c.modifiers == shift)
		return
	}
	printable := len(c.key) == 1 || c.key == fyne.KeySpace || c.key == fyne.KeyUnknown
	if canvas := e.canvas(); !printable && canvas != nil && canvas.OnTypedKey() != nil {
		canvas.OnTypedKey()(event)
	}
}

// TypedShortcut is part of fyne.Shortcutable. A chord that means nothing here
// goes on to the canvas, as does Copy when nothing is selected.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	var c chord
	if keys, ok := shortcut.(fyne.KeyboardShortcut); ok {
		c = chord{keys.Key(), keys.Mod()}
	}
	if e.offer(c) {
		return
	}
	do := e.standard(shortcut)
	if do == nil {
		do = e.keymap.find(c)
	}
	if do == nil {
		if canvas, ok := e.canvas().(fyne.Shortcutable); ok {
			canvas.TypedShortcut(shortcut)
		}
		return
	}
	// Input methods take some editing chords for themselves, but none of these.
	if _, custom := shortcut.(*desktop.CustomShortcut); !custom || !e.guard.composing() {
		do(e, c.modifiers&shift != 0)
	}
}

// standard returns the action for a shortcut that Fyne recognizes itself.
func (e *Editor) standard(shortcut fyne.Shortcut) action {
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy:
		if !e.selection.empty() {
			return func(e *Editor, _ bool) { e.copyTo(orSystem(s.Clipboard)) }
		}
	case *fyne.ShortcutCut:
		return func(e *Editor, _ bool) { e.cutTo(orSystem(s.Clipboard)) }
	case *fyne.ShortcutPaste:
		return func(e *Editor, _ bool) { e.pasteFrom(orSystem(s.Clipboard)) }
	case *fyne.ShortcutSelectAll:
		return func(e *Editor, _ bool) { e.SelectAll() }
	case *fyne.ShortcutUndo:
		return func(e *Editor, _ bool) { e.Undo() }
	case *fyne.ShortcutRedo:
		return redo
	}
	return nil
}

func orSystem(clipboard fyne.Clipboard) fyne.Clipboard {
	if clipboard == nil {
		return fyne.CurrentApp().Clipboard()
	}
	return clipboard
}

func (e *Editor) offer(c chord) bool { return e.OnKey != nil && e.OnKey(c.key, c.modifiers) }

// AcceptsTab is part of fyne.Tabbable. Tab moves the focus, unless it is
// choosing among an input method's candidates.
func (e *Editor) AcceptsTab() bool { return e.KeepsTab || e.guard.composing() }

// KeyDown is part of desktop.Keyable.
func (e *Editor) KeyDown(event *fyne.KeyEvent) { e.trackShift(event.Name, true) }

// KeyUp is part of desktop.Keyable.
func (e *Editor) KeyUp(event *fyne.KeyEvent) {
	e.trackShift(event.Name, false)
	if e.OnKeyUp != nil {
		e.OnKeyUp()
	}
}

func (e *Editor) trackShift(key fyne.KeyName, down bool) {
	if key == desktop.KeyShiftLeft || key == desktop.KeyShiftRight {
		e.shift = down
	}
}

// shiftDown asks the driver if it can, as Shift may have gone down before the focus came.
func (e *Editor) shiftDown() bool {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()&shift != 0
	}
	return e.shift
}
