package chatpane

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	bottomMargin = 16
	// cardShare is the most of the pane's height that a card takes, and
	// draftShare the most that a draft takes from beneath a card.
	cardShare  = 0.68
	draftShare = 0.3
	// leastTranscript is the height that a draft leaves to the transcript.
	leastTranscript = 96
)

// CreateRenderer implements fyne.Widget.
func (p *Pane) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(p, p.kit.Text, p.draw, func() fyne.Size { return fyne.NewSize(320, 320) })
}

// draw places the parts from the top down, which is the order that Tab visits them.
func (p *Pane) draw(s *paint.Surface, size fyne.Size) {
	x, width := look.ColumnIn(size.Width)
	if width == 0 {
		return
	}
	room := size.Height - headerHeight - bottomMargin
	trouble, cards, draft := p.heights(width, room)
	above := max(0, room-spaced(trouble)-spaced(cards)-draft)

	s.Object(p.header, text.Box{Width: size.Width, Height: headerHeight})
	var main fyne.CanvasObject = p.transcript
	if p.standsIn() {
		main = p.placeholder
	}
	s.Object(main, text.Box{Y: headerHeight, Width: size.Width, Height: above})

	y := size.Height - bottomMargin - draft
	if p.trouble != nil {
		s.Object(p.trouble, text.Box{X: x, Y: y - spaced(cards) - spaced(trouble), Width: width, Height: trouble})
	}
	if !p.cards.Empty() {
		s.Object(p.cards, text.Box{X: x, Y: y - spaced(cards), Width: width, Height: cards})
	}
	s.Object(p.composer, text.Box{X: x, Y: y, Width: width, Height: draft})
}

// heights shares out the room beneath the header. A card comes before a long
// draft, and both before the transcript.
func (p *Pane) heights(width, room float32) (trouble, cards, draft float32) {
	if p.trouble != nil {
		trouble = p.trouble.HeightFor(width)
	}
	left := room - spaced(trouble)
	if p.cards.Empty() {
		return trouble, 0, p.composer.HeightFor(width, left-leastTranscript)
	}
	left -= 2 * control.Gap
	draft = p.composer.HeightFor(width, left*draftShare)
	cards = p.cards.HeightFor(width, float32(int(min(room*cardShare, left-draft))))
	return trouble, cards, max(draft, p.composer.HeightFor(width, left-cards-leastTranscript))
}

// spaced returns the height that a part takes with the gap beneath it.
func spaced(height float32) float32 {
	if height == 0 {
		return 0
	}
	return height + control.Gap
}
