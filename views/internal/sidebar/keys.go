package sidebar

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/paint"
)

// FocusGained implements fyne.Focusable.
func (s *Sidebar) FocusGained() {
	s.focused = true
	s.moveCursor(0)
}

// FocusLost implements fyne.Focusable.
func (s *Sidebar) FocusLost() {
	s.focused = false
	s.Refresh()
}

// TypedKey implements fyne.Focusable: arrows move and fold, and Enter presses, or in an empty list starts a chat.
func (s *Sidebar) TypedKey(event *fyne.KeyEvent) {
	top, _ := s.topOf(s.cursor)
	switch event.Name {
	case fyne.KeyUp:
		s.moveCursor(-1)
	case fyne.KeyDown:
		s.moveCursor(s.cursor.height())
	case fyne.KeyPageUp:
		s.moveCursor(-s.viewport().Height)
	case fyne.KeyPageDown:
		s.moveCursor(s.viewport().Height)
	case fyne.KeyHome:
		s.moveCursor(-top)
	case fyne.KeyEnd:
		s.moveCursor(s.listHeight())
	case fyne.KeyLeft, fyne.KeyRight:
		if s.cursor.group != nil && (event.Name == fyne.KeyLeft || s.cursor.entry == nil) {
			s.collapse(s.cursor.group, event.Name == fyne.KeyLeft)
		}
	case fyne.KeyReturn, fyne.KeyEnter:
		if s.press(s.cursor); len(s.list.groups) == 0 {
			s.intents.NewChat.Run()
		}
	default:
		if canvas := paint.CanvasOf(s); canvas != nil && canvas.OnTypedKey() != nil {
			canvas.OnTypedKey()(event)
		}
	}
}

// TypedRune implements fyne.Focusable: Space shows a chat's menu, and "+"
// starts a chat in the cursor's project.
func (s *Sidebar) TypedRune(r rune) {
	top, shown := s.topOf(s.cursor)
	switch {
	case shown && r == '+':
		s.intents.NewChatIn(s.cursor.group.project)
	case shown && r == ' ' && s.cursor.entry != nil:
		origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(s)
		s.intents.ChatMenu(s.cursor.entry.ID, origin.AddXY(textLeft, listTop+top+chatHeight-s.offset))
	}
}

// moveCursor goes to the row at that distance from the top of the cursor's.
func (s *Sidebar) moveCursor(distance float32) {
	top, _ := s.topOf(s.cursor)
	s.cursor = spot{}
	for at := range s.spots(max(0, min(top+distance, s.listHeight()-1))) {
		s.cursor = at
		break
	}
	s.scrollTo(s.cursor)
	s.Refresh()
}
