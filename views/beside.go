package views

import (
	"cmp"

	"fyne.io/fyne/v2"

	"orca/views/internal/chatpane"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// The least widths at which a chat and its changes stand side by side.
const leastChat, leastChanges = 420, 440

func (f *frame) showsChanges() bool {
	_, isChat := f.main.(*chatpane.Pane)
	return isChat && f.state.Changes.Open
}

func (f *frame) cramped() bool { return f.room < leastChat+leastChanges }

// chatCovered reports whether the Changes pane has the chat's place.
func (f *frame) chatCovered() bool {
	return f.showsChanges() && (f.cramped() || f.state.Changes.Enlarged)
}

// drawMain fills what the sidebar and the banners leave.
func (f *frame) drawMain(s *paint.Surface, rest text.Box) {
	const changesShare = 0.56
	if f.room = rest.Width; f.showsChanges() {
		f.changes.SetRoom(f.chatCovered(), f.cramped())
	}
	switch {
	case f.main == nil:
	case !f.showsChanges():
		s.Object(f.main, rest)
	case f.chatCovered():
		s.Object(f.changes, rest)
	default:
		width := float32(int(max(leastChanges, min(cmp.Or(f.state.Changes.Width, changesShare*rest.Width), rest.Width-leastChat))))
		x := rest.X + rest.Width - width
		s.Object(f.main, text.Box{X: rest.X, Y: rest.Y, Width: rest.Width - width - 1, Height: rest.Height})
		s.Rect(text.Box{X: x - 1, Y: rest.Y, Width: 1, Height: rest.Height}, f.kit.Colors.Line, 0)
		s.Object(f.changes, text.Box{X: x, Y: rest.Y, Width: width, Height: rest.Height})
		s.Object(f.changesEdge, text.Box{X: x - 3, Y: rest.Y, Width: edgeWidth, Height: rest.Height})
	}
}

// changesEdge is the unseen handle between a chat and its changes.
type changesEdge struct{ edge }

func newChangesEdge(f *frame) *changesEdge {
	e := &changesEdge{edge{frame: f}}
	e.ExtendBaseWidget(e)
	return e
}

func (e *changesEdge) Dragged(event *fyne.DragEvent) {
	e.frame.state.Changes.Width = max(leastChanges, min(e.frame.Size().Width-event.AbsolutePosition.X, e.frame.room-leastChat))
	e.frame.Refresh()
}

func (e *changesEdge) DoubleTapped(*fyne.PointEvent) {
	e.frame.state.Changes.Width = 0
	e.frame.Refresh()
}
