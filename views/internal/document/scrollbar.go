package document

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const shortestThumb = 32

// bar is a scrollbar: the reader's own, or that of a block that slides.
type bar struct {
	track, thumb text.Box
	slide        *slide
	// share is the part of the content that is in view.
	share float64
}

func (r *Reader) bars() []bar {
	var bars []bar
	size := r.Size()
	if before, after := r.outOfView(); before+after > 0 {
		b := bar{track: text.Box{X: size.Width - gutter, Y: 2, Width: gutter, Height: size.Height - 4}}
		total := r.content.measure().total
		b.share = 1 - (before+after)/total
		b.thumb = b.track
		b.thumb.Height = clamp(b.track.Height*size.Height/float32(total), min(shortestThumb, b.track.Height/2), b.track.Height*0.9)
		b.thumb.Y += (b.track.Height - b.thumb.Height) * float32(before/(before+after))
		if r.pointer.drag == scrolling && r.pointer.bar.slide == nil {
			b.thumb.Y = b.track.Y + (b.track.Height-b.thumb.Height)*r.draggedTo()
		}
		bars = append(bars, b)
	}
	for i, p := range r.rows {
		if !p.overflows() || i+1 < len(r.rows) && r.rows[i+1].slide == p.slide {
			continue
		}
		y := min(p.y+p.window.Y+p.window.Height-1, size.Height-10)
		b := bar{track: text.Box{X: p.window.X, Y: y, Width: p.window.Width, Height: 9}, slide: p.slide}
		b.thumb = b.track
		b.thumb.Width = max(b.track.Width*b.track.Width/p.slide.extent, shortestThumb)
		b.thumb.X += (b.track.Width - b.thumb.Width) * p.slide.x / (p.slide.extent - b.track.Width)
		bars = append(bars, b)
	}
	return bars
}

func (r *Reader) drawBar(s *paint.Surface, b bar) {
	opacity := float32(0.35)
	held := r.pointer.drag == scrolling && r.pointer.bar.slide == b.slide
	if held || r.pointer.inside && contains(b.track, r.pointer.at.X, r.pointer.at.Y) {
		opacity = 0.65
	}
	box := b.thumb
	if b.slide == nil {
		box.X, box.Width = box.X+4, 6
	} else {
		box.Y, box.Height = box.Y+3, 4
	}
	s.Rect(box, look.Fade(r.sheet.Colors.Muted, opacity), min(box.Width, box.Height)/2)
}

// extent is a guess at the height of all content, loaded or not.
type extent struct {
	before, loaded, total float64
	perKey                float64
}

// summed adds the heights up once, so that no frame has to.
func (c Content) summed() Content {
	c.ends = make([]float64, len(c.Entries))
	for i, entry := range c.Entries {
		c.ends[i] = c.above(i) + float64(entry.Height)
	}
	return c
}

// above returns the height of the entries before one.
func (c Content) above(entry int) float64 {
	if entry == 0 {
		return 0
	}
	return c.ends[entry-1]
}

func (c Content) measure() extent {
	e := extent{loaded: c.above(len(c.Entries))}
	e.perKey = e.loaded / float64(max(min(c.To, c.Highest)-c.From, 1))
	e.before = e.perKey * float64(c.From)
	e.total = e.before + e.loaded + e.perKey*float64(max(c.Highest-c.To, 0))
	return e
}

// depth guesses how far down all content a height in the widget is, which
// lies on or near a row.
func (r *Reader) depth(p placed, y float32) float64 {
	depth := r.content.measure().before + r.content.above(p.entry)
	offset := float64(p.from) + float64(p.to-p.from)*float64(clamp((y-p.y)/max(p.height, 1), 0, 1))
	return depth + float64(r.content.Entries[p.entry].Height)*offset/float64(p.size)
}

// outOfView guesses how much content lies above and below the view.
func (r *Reader) outOfView() (before, after float64) {
	if len(r.rows) == 0 {
		return 0, 0
	}
	const rounding = 1e-3
	before = r.depth(r.rows[0], 0)
	after = r.content.measure().total - r.depth(r.rows[len(r.rows)-1], r.Size().Height+0.5)
	if after < rounding {
		after = 0
	}
	return before, after
}

// draggedTo returns how far along its track the held thumb is, from 0 to 1.
func (r *Reader) draggedTo() float32 {
	b, at, grip := r.pointer.bar, r.pointer.at, r.pointer.grip
	if b.slide != nil {
		return clamp((at.X-grip.X-b.track.X)/max(b.track.Width-b.thumb.Width, 1), 0, 1)
	}
	return clamp((at.Y-grip.Y-b.track.Y)/max(b.track.Height-b.thumb.Height, 1), 0, 1)
}

func (r *Reader) dragBar() {
	b, along := r.pointer.bar, r.draggedTo()
	switch {
	case b.slide != nil:
		b.slide.x = along * (b.slide.extent - b.track.Width)
		r.Refresh()
	case along == 1:
		r.ToEnd()
	case along == 0:
		r.toTop()
	default:
		r.Jump(r.anchorAt(float64(along) * (1 - b.share)))
	}
}

func (r *Reader) toTop() { r.Jump(Anchor{Spot: Spot{Key: 1}, Shift: -r.margin()}) }

// anchorAt returns the place that lies a share of the way down all content.
func (r *Reader) anchorAt(share float64) Anchor {
	e := r.content.measure()
	depth := share*e.total - e.before
	if depth >= 0 {
		for i, entry := range r.content.Entries {
			if height := float64(entry.Height); depth >= height {
				depth -= height
				continue
			}
			offset := float64(r.content.Block(i).size()) * depth / float64(entry.Height)
			p := r.flow(r.Size().Width).rowAt(i, int(offset))
			return Anchor{Spot{p.key, p.from}, p.height * float32(offset-float64(p.from)) / float32(p.to-p.from)}
		}
	}
	return Anchor{Spot: Spot{Key: max(int64(share*float64(r.content.Highest)), 1)}}
}

func (r *Reader) barAt(at fyne.Position) (bar, bool) {
	for _, b := range r.bars() {
		if contains(b.track, at.X, at.Y) {
			return b, true
		}
	}
	return bar{}, false
}
