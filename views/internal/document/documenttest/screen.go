// Package documenttest reads and drives a document.Reader as a user does.
package documenttest

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/views/internal/document"
)

// Screen is a reader that has been given a size.
type Screen struct {
	T testing.TB
	*document.Reader
}

// Texts returns the texts in view, with " | " between them.
func (s Screen) Texts() string {
	var texts []string
	for _, shown := range s.InView() {
		texts = append(texts, shown.Text)
	}
	return strings.Join(texts, " | ")
}

// Want fails the test unless each of some texts is in view.
func (s Screen) Want(texts ...string) {
	s.T.Helper()
	for _, text := range texts {
		if !strings.Contains(s.Texts(), text) {
			s.T.Fatalf("%q is not in view: %.900s", text, s.Texts())
		}
	}
}

// WantNo fails the test if any of some texts is in view.
func (s Screen) WantNo(texts ...string) {
	s.T.Helper()
	for _, text := range texts {
		if strings.Contains(s.Texts(), text) {
			s.T.Fatalf("%q is in view: %.900s", text, s.Texts())
		}
	}
}

// Start returns a point just inside the first text that begins with prefix.
func (s Screen) Start(prefix string) fyne.Position {
	s.T.Helper()
	for _, shown := range s.InView() {
		if strings.HasPrefix(shown.Text, prefix) {
			return fyne.NewPos(shown.Box.X+1, shown.Box.Y+10)
		}
	}
	s.T.Fatalf("nothing in view starts with %q: %.900s", prefix, s.Texts())
	return fyne.Position{}
}

// Click clicks the start of a text.
func (s Screen) Click(prefix string) {
	s.T.Helper()
	s.ClickAt(s.Start(prefix), 0)
}

// ClickAt clicks a point, with some keys held.
func (s Screen) ClickAt(at fyne.Position, held fyne.KeyModifier) {
	event := &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary, Modifier: held}
	s.MouseDown(event)
	s.MouseUp(event)
	s.Tapped(&event.PointEvent)
}

// Drag drags the pointer from one point to another.
func (s Screen) Drag(from, to fyne.Position) {
	event := &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: from}, Button: desktop.MouseButtonPrimary}
	s.MouseDown(event)
	s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}})
	s.MouseUp(event)
	s.DragEnd()
}

// Wheel turns the wheel by some notches: down if they are positive.
func (s Screen) Wheel(notches int) {
	s.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -25*float32(notches))})
}

// Press presses keys.
func (s Screen) Press(keys ...fyne.KeyName) {
	for _, key := range keys {
		s.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

// Copied presses the key that copies, and returns the clipboard.
func (s Screen) Copied() string {
	s.TypedShortcut(&fyne.ShortcutCopy{})
	return Clipboard()
}

// Clipboard returns what is on the clipboard.
func Clipboard() string { return fyne.CurrentApp().Clipboard().Content() }
