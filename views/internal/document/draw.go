package document

import (
	"cmp"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

func (r *Reader) draw(s *paint.Surface, size fyne.Size) {
	colors := r.sheet.Colors
	panels := r.panels()
	for _, p := range panels {
		s.Rect(p.box, p.fill, p.radius)
	}
	for _, p := range r.rows {
		drawShapes(s, p)
	}
	for _, p := range panels {
		if p.stroke.A > 0 {
			s.Frame(p.box, p.stroke, p.radius)
		}
	}
	if r.behaviour.Under != nil {
		r.behaviour.Under(s)
	}
	hovered := r.hovered()
	if hovered.button {
		s.Rect(hovered.box, control.Wash(colors), look.ControlRadius)
	}
	for _, p := range r.rows {
		r.drawLabels(s, p)
	}
	r.drawActions(s)
	r.drawAbove(s, hovered)
	for _, bar := range r.bars() {
		r.drawBar(s, bar)
	}
	explained := hovered
	if chosen, found := r.chosenTarget(); found {
		control.FocusRing(s, chosen.box, colors)
		explained = chosen
	} else if r.ringed {
		s.Frame(control.Whole(size), look.Fade(colors.Accent, 0.6), look.ControlRadius)
	}
	r.drawJump(s)
	r.drawHint(s, size, explained)
}

// panels joins the shares of neighbouring rows. A panel that goes on out of
// view has its corners out of view too.
func (r *Reader) panels() []panel {
	var panels []panel
	for _, p := range r.rows {
		if p.panel == nil {
			continue
		}
		share := *p.panel
		share.box.Y += p.y
		if !share.closes {
			share.box.Height += share.radius
		}
		switch last := len(panels) - 1; {
		case share.opens:
			panels = append(panels, share)
		case last < 0:
			share.box.Y -= share.radius
			share.box.Height += share.radius
			panels = append(panels, share)
		default:
			panels[last].box.Height = share.box.Y + share.box.Height - panels[last].box.Y
		}
	}
	return panels
}

func drawShapes(s *paint.Surface, p placed) {
	for _, shape := range p.shapes {
		switch box := moved(shape.box, 0, p.y); {
		case shape.thumbnail != nil:
			shape.thumbnail.gallery.Draw(s, shape.thumbnail.image, box, look.CardRadius)
		case shape.icon != "":
			s.Icon(shape.icon, shape.color, box)
		case shape.outline:
			s.Frame(box, shape.color, shape.radius)
		default:
			s.Rect(box, shape.color, shape.radius)
		}
	}
}

func (r *Reader) drawLabels(s *paint.Surface, p placed) {
	for _, l := range p.labels {
		draw := func() {
			r.drawMarks(s, p, l)
			for _, box := range r.selected(p, l) {
				s.Rect(moved(box, l.x, p.y+l.y), r.sheet.Colors.Selection, 0)
			}
			s.Text(l.Paragraph, l.x, p.y+l.y)
			r.frameMatch(s, p, l)
		}
		if p.overflows() && l.offset != unselectable {
			s.Clip(moved(p.window, 0, p.y), draw)
		} else {
			draw()
		}
	}
}

// jumpButton returns the button that leads back to the end of a feed.
func (r *Reader) jumpButton() (box text.Box, words *paragraph, shown bool) {
	if !r.behaviour.Feed || r.following || len(r.rows) == 0 || r.pointer.drag == selecting {
		return box, nil, false
	}
	words = r.sheet.word(r.sheet.Words.Text("document.latest"), text.Style{Size: look.ControlSize, Color: r.sheet.Colors.Text})
	width := words.Width + 46
	return text.Box{X: (r.Size().Width - width) / 2, Y: r.Size().Height - control.Height - 12, Width: width, Height: control.Height}, words, true
}

func (r *Reader) drawJump(s *paint.Surface) {
	box, words, shown := r.jumpButton()
	if !shown {
		return
	}
	colors := r.sheet.Colors
	fill := colors.Card
	if r.pointer.inside && contains(box, r.pointer.at.X, r.pointer.at.Y) {
		fill = colors.Hover
	}
	s.Rect(box, fill, box.Height/2)
	s.Frame(box, control.Border(colors), box.Height/2)
	s.Icon(look.IconArrowDown, colors.Muted, text.Box{X: box.X + 12, Y: box.Y + (box.Height-lineIcon)/2, Width: lineIcon, Height: lineIcon})
	s.Text(words.Paragraph, box.X+32, box.Y+(box.Height-words.Height)/2)
}

// drawHint shows a target's name just above it. Where a link leads, and any
// message, goes in the corner where browsers have it.
func (r *Reader) drawHint(s *paint.Surface, size fyne.Size, about target) {
	hint := cmp.Or(r.message, about.hint, about.name)
	if hint == "" {
		return
	}
	style := r.sheet.Small()
	style.Color = r.sheet.Colors.Text
	spans := []text.Span{{Text: Revealed(hint[:text.Cut(hint)]), Style: style}}
	if hint == r.message {
		spans[0].Text = hint
	}
	words := r.sheet.layout(spans, text.Options{Width: size.Width - 32, MaxLines: 2})
	box := text.Box{X: 4, Y: size.Height - words.Height - 10, Width: words.Width + 16, Height: words.Height + 6}
	if r.message == "" && about.hint == "" {
		box = nextTo(about.box, box, size)
	}
	s.Rect(box, r.sheet.Colors.Hover, look.ControlRadius)
	s.Frame(box, r.sheet.Colors.Line, look.ControlRadius)
	s.Text(words.Paragraph, box.X+8, box.Y+3)
}

// nextTo centres a box above another, or beneath it if it would leave the view.
func nextTo(other, box text.Box, view fyne.Size) text.Box {
	const gap = 4
	box.X = float32(int(max(gap, min(other.X+(other.Width-box.Width)/2, view.Width-box.Width-gap))))
	if box.Y = other.Y - gap - box.Height; box.Y < 0 {
		box.Y = min(other.Y+other.Height+gap, view.Height-box.Height)
	}
	return box
}
