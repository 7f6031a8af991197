package card

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// This file is for an owner that shows several docks in a list that scrolls.

// Frame draws the back of a card.
func Frame(s *paint.Surface, box text.Box, colors look.Colors) {
	s.Rect(box, colors.AttentionFill, look.CardRadius)
	s.Frame(box, colors.Attention, look.CardRadius)
}

// Unsettle says that the card has moved, though not within its parent.
func (d *Dock) Unsettle() { d.stillSince = d.Now() }

// HasFocus reports whether the keyboard is in the card.
func (d *Dock) HasFocus() bool { return d.card != nil && d.card.form.sheet().hasFocus() }

// Hint returns the words about the chord that would answer the card now, if
// one would, and whether they fit beside its buttons.
func (d *Dock) Hint() (words string, fits bool) {
	if d.card == nil || d.card.answered || d.card.form.sheet().hint == nil {
		return "", false
	}
	sheet := d.card.form.sheet()
	boxes, _ := sheet.footer(d.Size().Width - 2*padding)
	return sheet.hint.Text(), boxes.hint.Width > 0
}

// Wheel scrolls the part of the card that lies at the event's position, and
// reports whether that moved up or down.
func (d *Dock) Wheel(event fyne.ScrollEvent) (moved bool) {
	if d.card == nil {
		return false
	}
	over := func(part fyne.CanvasObject) bool {
		y := event.Position.Y - part.Position().Y
		return y >= 0 && y < part.Size().Height
	}
	switch sheet := d.card.form.sheet(); {
	case sheet.body != nil && over(sheet.body):
		before, _ := sheet.body.Anchor()
		event.Position = event.Position.Subtract(sheet.body.Position())
		sheet.body.Scrolled(&event)
		after, _ := sheet.body.Anchor()
		return after != before
	case sheet.options != nil && over(sheet.options):
		before := sheet.options.offset
		sheet.options.Scrolled(&event)
		return sheet.options.offset != before
	default:
		return false
	}
}
