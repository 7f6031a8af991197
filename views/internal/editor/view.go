package editor

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	caretWidth = 1.25
	// gutter is the strip at the right that holds the scroll thumb.
	gutter     = 8
	thumbWidth = 4
	minThumb   = 20
)

// view is which part of the text shows.
type view struct {
	top       int     // an offset in the first row
	left      float32 // how far a single line is scrolled
	following bool    // keep the caret in view
	wheel     float32 // scrolling that doesn't yet amount to a row
	thumb     text.Box
}

// CreateRenderer is part of fyne.Widget.
func (e *Editor) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(e, e.rows.engine, e.draw, func() fyne.Size {
		return fyne.NewSize(e.lineHeight(), float32(e.lines)*e.lineHeight())
	})
}

// HeightFor returns the height that the text asks for at a width.
func (e *Editor) HeightFor(width float32) float32 {
	return float32(e.countLines(width)) * e.lineHeight()
}

func (e *Editor) lineHeight() float32 { return e.rows.options.LineHeight }

func (e *Editor) wrapWidth(width float32) float32 {
	if e.config.SingleLine || width <= gutter {
		return 0
	}
	return width - gutter
}

func (e *Editor) countLines(width float32) int {
	defer e.rows.setWidth(e.rows.options.Width)
	e.rows.setWidth(e.wrapWidth(width))
	_, further := e.rows.step(e.rows.at(0), e.config.MaxLines-1)
	return max(further+1, e.config.MinLines)
}

// capacity is how many rows fit.
func (e *Editor) capacity() int {
	if e.config.SingleLine {
		return 1
	}
	return max(1, int((e.Size().Height+1)/e.lineHeight()))
}

func (e *Editor) caretRow() row {
	r := e.rows.at(e.selection.caret)
	if e.selection.rowEnd && r.start == e.selection.caret && r.start > 0 {
		if earlier := e.rows.at(r.start - 1); earlier.wraps() {
			return earlier
		}
	}
	return r
}

// settle scrolls to the caret if it is followed, leaves no room unused below
// the text, and returns the first row in view.
func (e *Editor) settle() row {
	below := e.capacity() - 1
	bottom, _ := e.rows.step(e.rows.at(e.view.top), below)
	if e.view.following {
		switch caret := e.caretRow(); {
		case caret.start > bottom.start:
			bottom = caret
		case caret.start < e.view.top:
			bottom, _ = e.rows.step(caret, below)
		}
	}
	top, _ := e.rows.step(bottom, -below)
	e.view.top = top.start
	if e.config.SingleLine {
		room := e.Size().Width - caretWidth
		if x := top.x(e.selection.caret); e.view.following {
			e.view.left = min(max(e.view.left, x-room), x)
		}
		e.view.left = max(0, min(e.view.left, top.line.Width-room))
	}
	return top
}

func (e *Editor) scroll(rows int) {
	top, _ := e.rows.step(e.rows.at(e.view.top), rows)
	e.view.top = top.start
}

// Scrolled is part of fyne.Scrollable. The text moves by whole rows.
func (e *Editor) Scrolled(event *fyne.ScrollEvent) {
	e.view.following = false
	if e.config.SingleLine {
		e.view.left -= event.Scrolled.DX
	} else {
		e.view.wheel -= event.Scrolled.DY
		rows := int(e.view.wheel / e.lineHeight())
		e.view.wheel -= float32(rows) * e.lineHeight()
		e.scroll(rows)
	}
	e.Refresh()
}

func (e *Editor) draw(s *paint.Surface, size fyne.Size) {
	if width := e.wrapWidth(size.Width); width != e.rows.options.Width {
		e.rows.setWidth(width)
		e.lines = e.countLines(size.Width)
	}
	var y float32
	if e.config.SingleLine {
		y = (size.Height - e.lineHeight()) / 2
	}
	if e.Empty() {
		style := e.config.Style
		style.Color = e.config.Muted
		options := text.Options{Width: size.Width, LineHeight: e.lineHeight(), MaxLines: e.capacity()}
		s.Text(e.rows.engine.Layout([]text.Span{{Text: e.config.Placeholder, Style: style}}, options), 0, y)
	}
	r, caret := e.settle(), e.caretRow()
	for left := e.capacity(); ; left-- {
		e.drawRow(s, r, y)
		if r.start == caret.start && e.focused && !e.blink.off && e.selection.empty() {
			x := min(r.x(e.selection.caret)-e.view.left, size.Width-caretWidth)
			s.Rect(text.Box{X: x, Y: y + 2, Width: caretWidth, Height: e.lineHeight() - 3}, e.config.Caret, 0)
		}
		if left == 1 || r.last {
			break
		}
		r, y = e.rows.at(r.next), y+e.lineHeight()
	}
	e.drawThumb(s, size, r)
}

func (e *Editor) drawRow(s *paint.Surface, r row, y float32) {
	p := &text.Paragraph{Lines: []*text.Line{r.line}}
	if from, to := e.selection.bounds(); from < to && from < r.next && to > r.start {
		fill := e.config.Selection
		if !e.focused {
			fill.A /= 2
		}
		boxes := p.Boxes(from-r.base, to-r.base)
		if to > r.end && r.next > r.end {
			boxes = append(boxes, text.Box{X: r.line.Left + r.line.Width, Width: e.config.Style.Size / 3})
		}
		for _, b := range boxes {
			s.Rect(text.Box{X: b.X - e.view.left, Y: y, Width: b.Width, Height: e.lineHeight()}, fill, 0)
		}
	}
	s.Text(p, -e.view.left, y-r.line.Top)
}

// drawThumb measures in bytes, as counting rows would cost the whole text.
func (e *Editor) drawThumb(s *paint.Surface, size fyne.Size, bottom row) {
	e.view.thumb = text.Box{}
	if e.config.SingleLine || e.view.top == 0 && bottom.last {
		return
	}
	above, below := float32(e.view.top), float32(e.buffer.len()-bottom.next)
	height := min(size.Height, max(minThumb, size.Height*min(0.9, 1-(above+below)/float32(e.buffer.len()))))
	e.view.thumb = text.Box{X: size.Width - thumbWidth, Y: (size.Height - height) * above / max(1, above+below), Width: thumbWidth, Height: height}
	fill := e.config.Muted
	fill.A /= 2
	s.Rect(e.view.thumb, fill, thumbWidth/2)
}
