// Package controltest drives views as a user does, in Fyne's test window: it
// clicks where a button stands and types at whatever has the focus.
package controltest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
)

// Window is a test window with a kit, and a clock that moves only in Wait.
type Window struct {
	fyne.Window
	Kit *look.Kit

	t   testing.TB
	now time.Time
}

// New returns an empty, dark window in that language.
func New(t testing.TB, language string) *Window {
	window := test.NewTempApp(t).NewWindow("")
	window.SetPadded(false)
	t.Cleanup(window.Close)
	return &Window{Window: window, Kit: look.NewKit(i18n.New(language), look.Dark()), t: t, now: time.Unix(1e9, 0)}
}

// Fill shows content at that size.
func (w *Window) Fill(content fyne.CanvasObject, width, height float32) {
	w.SetContent(content)
	w.Resize(fyne.NewSize(width, height))
}

// Now reads the window's clock.
func (w *Window) Now() time.Time { return w.now }

// Wait moves the window's clock on.
func (w *Window) Wait(d time.Duration) { w.now = w.now.Add(d) }

// Type types text, key and rune, at whatever has the focus.
func (w *Window) Type(text string) {
	for _, r := range text {
		if r == ' ' {
			w.Press(fyne.KeySpace)
		}
		w.focused().TypedRune(r)
	}
}

// Press presses a key at whatever has the focus.
func (w *Window) Press(key fyne.KeyName) { w.focused().TypedKey(&fyne.KeyEvent{Name: key}) }

// PressShifted presses a key while Shift is down.
func (w *Window) PressShifted(key fyne.KeyName) {
	target, shift := w.focused().(desktop.Keyable), &fyne.KeyEvent{Name: desktop.KeyShiftLeft}
	target.KeyDown(shift)
	w.Press(key)
	target.KeyUp(shift)
}

// PressMod presses a key with Ctrl, or Cmd on macOS.
func (w *Window) PressMod(key fyne.KeyName) {
	w.focused().(fyne.Shortcutable).TypedShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault})
}

// Click clicks the middle of the button with that label.
func (w *Window) Click(label string) {
	w.t.Helper()
	button := w.Button(label)
	if button == nil {
		w.t.Fatalf("no button %q among %q", label, w.Texts())
	}
	w.ClickIn(button, button.Size().Width/2, button.Size().Height/2)
}

// ClickIn clicks whatever is on top at a point within o. As in a real window,
// and unlike test.TapCanvas, a click on something focusable leaves the focus alone.
func (w *Window) ClickIn(o fyne.CanvasObject, x, y float32) {
	focused := w.Canvas().Focused()
	test.TapCanvas(w.Canvas(), w.PositionOf(o).AddXY(x, y))
	if _, focusable := o.(fyne.Focusable); focusable && focused != nil && w.Canvas().Focused() == nil {
		w.Canvas().Focus(focused)
	}
}

// PositionOf returns where o is in the window.
func (w *Window) PositionOf(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
}

// Button returns the button on show with that label, or nil.
func (w *Window) Button(label string) *control.Button {
	for _, button := range Find[*control.Button](w.Content()) {
		if button.Label() == label {
			return button
		}
	}
	return nil
}

// Texts returns what the labels and buttons on show say.
func (w *Window) Texts() []string {
	var texts []string
	for _, label := range Find[*control.Label](w.Content()) {
		texts = append(texts, label.Text())
	}
	return texts
}

// Says reports whether a label or a button on show contains text.
func (w *Window) Says(text string) bool {
	return slices.ContainsFunc(w.Texts(), func(said string) bool { return strings.Contains(said, text) })
}

// Find returns the visible objects of one type at or beneath root, in the order that Tab visits them.
func Find[T fyne.CanvasObject](root fyne.CanvasObject) []T {
	if !root.Visible() {
		return nil
	}
	var found []T
	if match, ok := root.(T); ok {
		found = append(found, match)
	}
	var children []fyne.CanvasObject
	switch root := root.(type) {
	case *fyne.Container:
		children = root.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(root).Objects()
	}
	for _, child := range children {
		found = append(found, Find[T](child)...)
	}
	return found
}

func (w *Window) focused() fyne.Focusable {
	w.t.Helper()
	focused := w.Canvas().Focused()
	if focused == nil {
		w.t.Fatal("nothing has the focus")
	}
	return focused
}
