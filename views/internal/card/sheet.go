package card

import (
	"slices"

	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	padding    = 12
	lineHeight = 21
	// bodyGutter is the strip that a document.View keeps for its scrollbar. It lies in the padding.
	bodyGutter = 12
	// leastScroller is the height that a tall body or list keeps in any window.
	leastScroller = 2 * lineHeight
	// leastField is the width that a field needs to share a row with buttons.
	leastField = 220
)

// sheet is what a card shows, from top to bottom. Only the body and the
// options give way, by scrolling, when the card is short of room.
type sheet struct {
	icon    paint.Icon
	title   *control.Label
	body    *document.View // or nil
	options *optionList    // or nil
	field   *control.Field // or nil
	buttons []*control.Button
	hint    *control.Label // or nil; left out where it doesn't fit
}

type sheetBoxes struct {
	title, aside, body, options, field, hint text.Box
	buttons                                  []text.Box
	height                                   float32
}

func (s *sheet) layout(asideWidth, width, limit float32) sheetBoxes {
	const indent = look.IconSize + control.Gap
	inner := width - 2*padding
	asideWidth = min(asideWidth, max(inner/3, inner-indent-control.Gap-s.title.NaturalWidth()))
	titleWidth := inner - indent - asideWidth - control.Gap

	b, footer := s.footer(inner)
	b.aside = text.Box{X: width - padding - asideWidth, Y: padding - 1, Width: asideWidth, Height: lineHeight}
	b.title = text.Box{X: padding + indent, Y: padding - 1, Width: titleWidth, Height: s.title.HeightFor(titleWidth)}

	y := b.title.Y + b.title.Height + control.Gap
	room := limit - y - footer - padding
	var body, options float32
	if s.options != nil {
		room -= control.Gap
		options = s.options.heightFor(inner, max(leastScroller, room))
	}
	if s.body != nil {
		room -= control.Gap
		body = s.body.HeightFor(inner+bodyGutter, max(leastScroller, room-min(options, room/2)))
		b.body = text.Box{X: padding, Y: y, Width: inner + bodyGutter, Height: body}
		y += body + control.Gap
	}
	if s.options != nil {
		b.options = text.Box{X: padding, Y: y, Width: inner, Height: min(options, max(leastScroller, room-body))}
		y += b.options.Height + control.Gap
	}

	b.field.X, b.field.Y = b.field.X+padding, b.field.Y+y
	b.hint.X, b.hint.Y = b.hint.X+padding, b.hint.Y+y
	for i := range b.buttons {
		b.buttons[i].X, b.buttons[i].Y = b.buttons[i].X+padding, b.buttons[i].Y+y
	}
	b.height = y + footer + padding
	return b
}

// footer places the field, the buttons and the hint, from the origin.
func (s *sheet) footer(width float32) (b sheetBoxes, height float32) {
	b.buttons, height = control.Flow(s.buttons, width)
	var last text.Box
	if len(b.buttons) > 0 {
		last = b.buttons[len(b.buttons)-1]
	}
	spare := width - last.X - last.Width
	if s.field == nil {
		if s.hint != nil && s.hint.NaturalWidth()+2*control.Gap <= spare {
			b.hint = text.Box{X: width - s.hint.NaturalWidth(), Y: last.Y, Width: s.hint.NaturalWidth(), Height: control.Height}
		}
		return b, height
	}
	// The buttons keep to the bottom, so they stay put while the field grows.
	var right, down float32
	if last.Y == 0 && spare >= leastField {
		b.field = text.Box{Width: spare - control.Gap, Height: s.field.HeightFor(spare - control.Gap)}
		right, down = spare, b.field.Height-control.Height
	} else {
		b.field = text.Box{Width: width, Height: s.field.HeightFor(width)}
		down = b.field.Height + control.Gap
	}
	for i := range b.buttons {
		b.buttons[i].X, b.buttons[i].Y = b.buttons[i].X+right, b.buttons[i].Y+down
	}
	return b, height + down
}

// draw places the controls, in the order that Tab visits them.
func (s *sheet) draw(surface *paint.Surface, b sheetBoxes, enabled bool) {
	surface.Object(s.title, b.title)
	if s.body != nil {
		surface.Object(s.body, b.body)
	}
	if s.options != nil {
		s.options.SetEnabled(enabled)
		surface.Object(s.options, b.options)
	}
	if s.field != nil {
		surface.Object(s.field, b.field)
	}
	for i, button := range s.buttons {
		button.SetEnabled(enabled)
		surface.Object(button, b.buttons[i])
	}
	if b.hint.Width > 0 && enabled {
		surface.Object(s.hint, b.hint)
	}
}

func (s *sheet) hasFocus() bool {
	return s.body != nil && control.HasFocus(s.body) ||
		s.options != nil && s.options.HasFocus() ||
		s.field != nil && s.field.HasFocus() ||
		slices.ContainsFunc(s.buttons, (*control.Button).HasFocus)
}

// newBody returns a view of parts that hides nothing, or nil if there are none.
func (d *Dock) newBody(parts []document.Part) *document.View {
	if len(parts) == 0 {
		return nil
	}
	view := document.NewView(d.kit)
	view.Reveal = true
	view.OnTyped, view.OnOpenLink, view.OnOpenPath = d.OnTyped, d.OnOpenLink, d.OnOpenPath
	view.SetParts(parts...)
	return view
}

// newField returns a field for the user's own words. Its growing is the user's
// doing, so it doesn't make the card wait again.
func (d *Dock) newField(placeholder string) *control.Field {
	field := control.NewMessageField(d.kit, d.kit.Words.Text(placeholder), func() bool { return d.ModEnter })
	field.OnCancel = func() { d.Escape() }
	field.Editor.OnResized = func() {
		since := d.stillSince
		d.changed()
		d.stillSince = since
	}
	return field
}

// revealed returns as much of an agent's text as a label can show, with
// nothing in it invisible.
func revealed(s string) string {
	if len(s) > text.MaxParagraph {
		s = s[:text.Cut(s)] + "…"
	}
	return document.Revealed(s)
}
