package sidebar

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// MouseIn implements desktop.Hoverable. Rows hold still until MouseOut.
func (s *Sidebar) MouseIn(event *desktop.MouseEvent) {
	s.list.hold(true)
	s.MouseMoved(event)
}

// MouseMoved implements desktop.Hoverable.
func (s *Sidebar) MouseMoved(event *desktop.MouseEvent) {
	s.pointer = &event.Position
	if s.underPointer() != s.hovered {
		s.Refresh()
	}
}

// MouseOut implements desktop.Hoverable.
func (s *Sidebar) MouseOut() {
	s.pointer = nil
	s.list.hold(false)
	s.Refresh()
}

// Tapped implements fyne.Tappable.
func (s *Sidebar) Tapped(event *fyne.PointEvent) {
	if target := s.hitAt(event.Position); target.plus {
		s.intents.NewChatIn(target.group.project)
	} else {
		s.press(target.spot)
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (s *Sidebar) TappedSecondary(event *fyne.PointEvent) {
	if target := s.hitAt(event.Position); target.entry != nil {
		s.intents.ChatMenu(target.entry.ID, event.AbsolutePosition)
	}
}

// Scrolled implements fyne.Scrollable.
func (s *Sidebar) Scrolled(event *fyne.ScrollEvent) { s.scrollBy(-2 * event.Scrolled.DY) }

// Dragged implements fyne.Draggable, for the scrollbar.
func (s *Sidebar) Dragged(event *fyne.DragEvent) {
	s.slipped += math.Hypot(float64(event.Dragged.DX), float64(event.Dragged.DY))
	s.dragging = s.dragging || event.Position.X-event.Dragged.DX >= s.Size().Width-2*margin
	if _, gearing := s.thumb(); s.dragging {
		s.scrollBy(event.Dragged.DY * gearing)
	}
}

// DragEnd implements fyne.Draggable. Fyne takes a click that slips by two
// units for a drag, which must still press the row where it began.
func (s *Sidebar) DragEnd() {
	clicked := !s.dragging && s.pointer != nil && s.slipped <= margin
	s.dragging, s.slipped = false, 0
	if clicked {
		s.Tapped(&fyne.PointEvent{Position: *s.pointer})
	}
}

func (s *Sidebar) underPointer() hit {
	if s.pointer == nil {
		return hit{}
	}
	return s.hitAt(*s.pointer)
}

func (s *Sidebar) scrollBy(distance float32) {
	before := s.offset
	if s.setOffset(before + distance); s.offset != before {
		s.Refresh()
	}
}

func (s *Sidebar) press(at spot) {
	switch {
	case at.entry != nil:
		s.intents.Open(at.entry.ID)
	case at.group != nil:
		s.collapse(at.group, !s.collapsed[at.group.project])
	}
}

func (s *Sidebar) collapse(g *group, collapsed bool) {
	if delete(s.collapsed, g.project); collapsed {
		s.collapsed[g.project] = true
	}
	s.cursor = spot{group: g}
	s.Refresh()
}
