package queue

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
)

// Focus gives the keyboard to the first follow-up. An empty list is one whose
// chat has only just opened, and takes it if the next Set brings any.
func (l *List) Focus() {
	if l.focusOwed = l.Empty(); !l.focusOwed {
		l.focus(0, 0)
	}
}

// HasFocus reports whether one of the list's buttons has the keyboard.
func (l *List) HasFocus() bool {
	index, _ := l.focused()
	return index >= 0 || l.heading.Focused() >= 0
}

// Key takes a key that one of the list's buttons had no use for. The arrows
// move among the follow-ups and their buttons, and Escape leaves.
func (l *List) Key(key fyne.KeyName) (handled bool) {
	if !l.HasFocus() {
		return false
	}
	index, button := l.focused()
	switch key {
	case fyne.KeyEscape:
		l.intents.Leave()
	case fyne.KeyUp:
		l.focus(index-1, button)
	case fyne.KeyDown:
		l.focus(index+1, button)
	case fyne.KeyLeft:
		l.focus(index, button-1)
	case fyne.KeyRight:
		l.focus(index, button+1)
	case fyne.KeyHome:
		l.focus(0, button)
	case fyne.KeyEnd:
		l.focus(len(l.queue.FollowUps), button)
	default:
		return false
	}
	return true
}

// focused returns the follow-up and the button that have the keyboard. The index is -1 if none has.
func (l *List) focused() (index, button int) {
	for id, row := range l.rows {
		if button := row.Focused(); button >= 0 {
			return l.index(id), button
		}
	}
	return -1, 0
}

// focus brings the nearest such follow-up into view, and gives a button of it the keyboard.
func (l *List) focus(index, button int) {
	index = max(0, min(index, len(l.queue.FollowUps)-1))
	l.first = min(index, max(l.first, index-l.shown+1))
	l.Refresh()
	if row := l.rows[l.queue.FollowUps[index].ID]; row != nil {
		control.Focus(row.Buttons[max(0, min(button, len(row.Buttons)-1))])
	}
}
