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
	// queueShare is the most that follow-ups take, and half of it beneath a card.
	queueShare = 0.34
	// leastTranscript is the height that a draft leaves to the transcript.
	leastTranscript = 96
	// roomForAll is the height beneath which a goal makes way for a card.
	roomForAll = 560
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
	top := headerHeight + p.FinderHeight()
	room := size.Height - top - bottomMargin
	docked := p.dock(width, room)
	y := size.Height - bottomMargin + control.Gap
	for _, part := range docked {
		y -= spaced(part.height)
	}

	s.Object(p.header, text.Box{Width: size.Width, Height: headerHeight})
	if p.finder.IsOpen() {
		s.Object(p.finder, text.Box{Y: headerHeight, Width: size.Width, Height: p.FinderHeight()})
	}
	var main fyne.CanvasObject = p.transcript
	if p.standsIn() {
		main = p.placeholder
	}
	// The suggestions change with each keystroke, so they cover the transcript instead of moving it.
	s.Object(main, text.Box{Y: top, Width: size.Width, Height: max(0, y+spaced(p.suggestionsHeight(room))-top)})

	for _, part := range docked {
		box := text.Box{X: x, Y: y, Width: width, Height: part.height}
		if part.height == 0 {
			continue
		}
		if _, isStrip := part.object.(*control.Strip); isStrip {
			control.Tray(s, box, p.kit.Colors)
		}
		s.Object(part.object, box)
		y += spaced(part.height)
	}
}

// docked is a part beneath the transcript. One with no height is absent.
type docked struct {
	object fyne.CanvasObject
	height float32
}

// dock shares out the room beneath the header. A card comes before a long
// queue or draft, and all before the transcript.
func (p *Pane) dock(width, room float32) []docked {
	var trouble, halt, venue, mail, goal, cards, draft float32
	if p.trouble != nil {
		trouble = p.trouble.HeightFor(width)
	}
	if p.halt != nil {
		halt = control.StripHeight + 4
	}
	if p.mailbox != nil && (p.cards.Empty() || room >= roomForAll) {
		mail = control.StripHeight + 4
	}
	if p.venue != nil {
		venue = control.StripHeight
	}
	if p.goal.goal != nil && (p.cards.Empty() || room >= roomForAll) {
		goal = goalHeight
	}
	share := queueShare * room
	if !p.cards.Empty() {
		share /= 2
	}
	queue := p.queue.HeightFor(share)
	suggestions := p.suggestionsHeight(room)
	left := room - spaced(trouble) - spaced(halt) - spaced(venue) - spaced(mail) - spaced(goal) - spaced(queue) - spaced(suggestions)
	if !p.cards.Empty() {
		left -= 2 * control.Gap
		draft = p.composer.HeightFor(width, left*draftShare)
		cards = p.cards.HeightFor(width, float32(int(min(room*cardShare, left-draft))))
	}
	draft = max(draft, p.composer.HeightFor(width, left-cards-leastTranscript))
	return []docked{
		{p.trouble, trouble}, {p.halt, halt}, {p.venue, venue}, {p.goal, goal}, {p.cards, cards}, {p.queue, queue}, {p.mailbox, mail},
		{p.composer.Suggestions(), suggestions}, {p.composer, draft},
	}
}

func (p *Pane) suggestionsHeight(room float32) float32 {
	if p.cards.Empty() {
		return p.composer.Suggestions().HeightFor(room * 0.45)
	}
	return p.composer.Suggestions().HeightFor(room * 0.2)
}

// spaced returns the height that a part takes with the gap beneath it.
func spaced(height float32) float32 {
	if height == 0 {
		return 0
	}
	return height + control.Gap
}
