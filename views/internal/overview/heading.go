package overview

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/card"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const headingHeight = 42

var sectionKeys = [nowhere]struct{ title, count string }{
	Waiting:     {"overview.needsYou", "overview.countNeedsYou"},
	Interrupted: {"overview.interrupted", "overview.countInterrupted"},
	Working:     {"overview.working", "overview.countWorking"},
	Failed:      {"overview.failed", "overview.countFailed"},
	Stopped:     {"overview.stopped", "overview.countStopped"},
	Unread:      {"overview.unread", "overview.countUnread"},
	Veiled:      {"reach.section", "reach.count"},
}

// stillness is how long a widget has stood where it is. Like a card, one that
// has just come or moved takes no click, unless the user scrolled it there.
type stillness struct {
	list  *list
	since time.Time
}

func (s *stillness) disturb() {
	if !s.list.scrolling {
		s.since = s.list.view.config.Now()
	}
}

func (s *stillness) settled() bool { return s.list.view.config.Now().Sub(s.since) >= card.SettleTime }

// heading names a section.
type heading struct {
	widget.BaseWidget
	stillness
	label *control.Label
	all   *control.Button // or nil
}

func newHeading(l *list, k key) *heading {
	kit := l.view.kit
	style := text.Style{Size: look.SmallSize, Bold: true, Color: kit.Colors.Muted}
	h := &heading{stillness: stillness{list: l}, label: control.NewLine(kit, kit.Words.Text(sectionKeys[k.heading].title), style)}
	if k.heading == Interrupted {
		h.all = control.NewButton(kit, control.Link, kit.Words.Text("overview.continueAll"), func() {
			if h.settled() {
				l.view.config.ContinueAll()
			}
		})
		h.all.OnFocus = func() { l.reveal(k) }
	}
	h.ExtendBaseWidget(h)
	return h
}

func (h *heading) update() {
	if h.all != nil {
		h.all.SetEnabled(h.list.view.config.Board.Count(Interrupted) > 0)
	}
}

func (h *heading) handle() control.Focusable { return nil }
func (h *heading) hasFocus() bool            { return h.all != nil && h.all.HasFocus() }
func (h *heading) holdsRows() bool           { return false }
func (h *heading) unsettle()                 { h.disturb() }

func (h *heading) Move(position fyne.Position) {
	if position != h.Position() {
		h.disturb()
	}
	h.BaseWidget.Move(position)
}

func (h *heading) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(h, h.list.view.kit.Text, h.draw, nil)
}

func (h *heading) draw(s *paint.Surface, size fyne.Size) {
	line := text.Box{Y: headingHeight - control.Height - 2, Width: size.Width, Height: control.Height}
	if h.all != nil {
		line.Width -= h.all.MinSize().Width
		s.Object(h.all, text.Box{X: line.Width, Y: line.Y, Width: h.all.MinSize().Width, Height: line.Height})
	}
	s.Object(h.label, line)
}
