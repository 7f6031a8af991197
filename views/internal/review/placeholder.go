package review

import (
	"strings"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
	"orca/views/internal/veil"
)

// placeholder says why there is no diff, and offers the next step.
type placeholder struct {
	pane          *Pane
	title, advice *control.Label
	next          *control.Button // absent while it has no label
}

func newPlaceholder(p *Pane) *placeholder {
	kit := p.kit
	h := &placeholder{
		pane: p, title: control.NewLabel(kit, "", kit.Title()),
		advice: control.NewLabel(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Muted}),
		next:   control.NewButton(kit, control.Outline, "", nil),
	}
	h.title.Align, h.advice.Align, h.advice.Lines = fyne.TextAlignCenter, fyne.TextAlignCenter, 8
	return h
}

func (h *placeholder) show() {
	p, words := h.pane, h.pane.kit.Words
	heading, advice, next := "", words.Text("review.reading"), ""
	switch scope := p.session.scope; {
	case veil.Lost(p.seen) && !p.loaded:
		advice = veil.Says(words, p.seen)
	case p.unreadable != nil && p.unreadable.Reason == chat.NotRepository:
		heading, advice = words.Text("review.noRepository"), words.Text("review.noRepositoryAdvice")
		next, h.next.OnTapped = words.Text("review.refresh"), p.Reload
	case p.unreadable != nil:
		heading, advice = words.Text("review.unreadable"), strings.Join(words.Explain(p.unreadable), "\n")
		next, h.next.OnTapped = words.Text("review.refresh"), p.Reload
	case p.loaded:
		heading, advice = words.Text(scopes[scope].none), words.Text("review.noneAdvice")
		if wider := scopes[scope].wider; wider != "" {
			next, h.next.OnTapped = words.Text(scopes[wider].show), func() { p.setScope(wider) }
		}
	}
	h.title.SetText(heading)
	h.advice.SetText(advice)
	h.next.SetLabel(next)
}

func (h *placeholder) draw(s *paint.Surface, room text.Box) {
	const widest, gap = 360, 6
	width := max(1, min(widest, room.Width-48))
	heading, advice := h.title.HeightFor(width), h.advice.HeightFor(width)
	x, y := room.X+float32(int(room.Width-width)/2), room.Y+float32(int(max(0, room.Height-heading-advice-control.Height-4*gap))/2)
	s.Object(h.title, text.Box{X: x, Y: y, Width: width, Height: heading})
	s.Object(h.advice, text.Box{X: x, Y: y + heading + gap, Width: width, Height: advice})
	if button := min(width, h.next.MinSize().Width); h.next.Label() != "" {
		s.Object(h.next, text.Box{X: x + float32(int(width-button)/2), Y: y + heading + advice + 4*gap, Width: button, Height: control.Height})
	}
}
