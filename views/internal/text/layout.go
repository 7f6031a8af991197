package text

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const (
	// monoColumn is one character of the monospaced font, in ems.
	monoColumn = 1233.0 / 2048
	tabStop    = 4 * monoColumn
	// slack keeps rounding from wrapping text in the width that it measured.
	slack = 0.02
	// capMiddle is how far the middle of a capital is above the baseline, in ems.
	capMiddle = 0.365
	ellipsis  = "…"
)

// Layout breaks spans into lines. There is always at least one. Its cost
// follows the length of the text: see Cut.
func (e *Engine) Layout(spans []Span, o Options) *Paragraph {
	s, size := join(spans)
	b := builder{engine: e, source: s, options: o, size: size, paragraph: &Paragraph{}}
	b.options.LineHeight = cmp.Or(o.LineHeight, 1.5*size)
	if o.Width <= 0 {
		b.options.Width = math.MaxFloat32
	}
	end := len(s.text)
	if o.MaxLines > 0 && o.Width > 0 && end/o.MaxLines > MaxParagraph {
		end = graphemeStart(s.text, o.MaxLines*MaxParagraph) // more could never show
	}
	for start := 0; !b.full(); {
		n := strings.IndexByte(s.text[start:end], '\n')
		if n < 0 {
			b.addHardLine(start, end, end)
			break
		}
		b.addHardLine(start, start+len(strings.TrimSuffix(s.text[start:start+n], "\r")), start+n+1)
		start += n + 1
	}
	b.alignRightToLeft()
	return b.paragraph
}

// join also returns the largest size.
func join(spans []Span) (s *source, size float32) {
	s = &source{styles: make([]Style, len(spans)), ends: make([]int, len(spans))}
	texts := make([]string, len(spans))
	length := 0
	for i, span := range spans {
		length += len(span.Text)
		texts[i], s.styles[i], s.ends[i] = span.Text, span.Style, length
		size = max(size, span.Style.Size)
	}
	s.text = strings.Join(texts, "")
	return s, size
}

// builder is one layout in progress.
type builder struct {
	engine    *Engine
	source    *source
	options   Options
	size      float32
	paragraph *Paragraph
}

func (b *builder) full() bool {
	return b.options.MaxLines > 0 && len(b.paragraph.Lines) == b.options.MaxLines
}

// addHardLine wraps the text from start to end. The next hard line is at next.
func (b *builder) addHardLine(start, end, next int) {
	cells, level := b.engine.cells(b.source, start, end, b.options.LeftToRight)
	for {
		n := fit(cells, b.options.Width)
		line := &Line{Start: start, End: end, next: next, level: level, cells: cells[:n:n]}
		if n < len(cells) {
			line.End, line.next, line.Wrapped = int(cells[n].start), int(cells[n].start), true
		}
		if len(b.paragraph.Lines)+1 == b.options.MaxLines && line.next < len(b.source.text) {
			b.elide(line, cells)
		}
		b.add(line)
		if n == len(cells) || b.full() {
			return
		}
		cells, start = cells[n:], line.End
	}
}

// fit counts the cells that go on one line, and sets the widths of their tabs.
// Spaces hang past the edge, and a word that is too long for any line is cut.
func fit(cells []cell, width float32) int {
	var x float32
	lastBreak, lastGrapheme := 0, 0
	for i := range cells {
		c := &cells[i]
		if c.breakBefore {
			lastBreak = i
		}
		if !c.joined {
			lastGrapheme = i
		}
		x = c.advance(x)
		if x > width+slack && !c.space && lastGrapheme > 0 {
			return cmp.Or(lastBreak, lastGrapheme)
		}
	}
	return len(cells)
}

// advance returns where a cell that starts at x ends.
func (c *cell) advance(x float32) float32 {
	if stop := tabStop * c.style.Size; c.tab && stop > 0 {
		c.width = stop*float32(math.Floor(float64(x/stop)+1.05)) - x
	}
	return x + c.width
}

// elide fills the last line with as many cells as leave room for "…".
func (b *builder) elide(line *Line, cells []cell) {
	var x float32
	var mark cell
	n := 0
	for i := range cells {
		c := &cells[i]
		if i == 0 || c.style != cells[i-1].style {
			mark = b.ellipsis(c.style)
		}
		if x = c.advance(x); x+mark.width > b.options.Width+slack {
			break
		}
		if !c.space && !isSeparator(b.source.text[c.start:c.end]) && (i+1 == len(cells) || !cells[i+1].joined) {
			n = i + 1
		}
	}
	line.End = line.Start
	style := b.source.styleAt(line.Start)
	if n > 0 {
		line.End, style = int(cells[n-1].end), cells[n-1].style
	}
	mark = b.ellipsis(style)
	mark.start, mark.end, mark.level = int32(line.End), int32(line.End), line.level
	line.cells = slices.Concat(cells[:n], []cell{mark})
	line.next, line.Wrapped = line.End, false
	b.paragraph.Elided = true
}

// isSeparator reports whether a grapheme would only blur an ellipsis that followed it.
func isSeparator(grapheme string) bool {
	switch grapheme {
	case ".", ",", "·", "、", "。", "，", "・":
		return true
	}
	return false
}

func (b *builder) ellipsis(style *Style) cell {
	c := [1]cell{{style: style, face: b.engine.baseFace(style.variant()), end: int32(len(ellipsis))}}
	b.engine.shapeCells(ellipsis, c[:], "en")
	return c[0]
}

// add places a line's cells, and the line beneath the others.
func (b *builder) add(line *Line) {
	var total, hanging float32
	for i := range line.cells {
		c := &line.cells[i]
		total += c.width
		if hanging += c.width; !c.space {
			hanging = 0
		}
	}
	line.Width = total - hanging
	if !line.Wrapped {
		line.Width = max(line.Width, min(total, b.options.Width))
	}
	reorder(line.cells, line.level)
	var x float32
	if line.level == 1 {
		x = line.Width - total
	}
	for i := range line.cells {
		line.cells[i].x = x
		x += line.cells[i].width
	}

	p := b.paragraph
	line.Top, line.Height = p.Height, b.options.LineHeight
	line.Baseline = line.Top + line.Height/2 + capMiddle*b.size
	line.size, line.limit = b.size, max(b.options.Width, line.Width)
	p.Lines = append(p.Lines, line)
	p.Width, p.Height = max(p.Width, line.Width), p.Height+line.Height
}

// alignRightToLeft lines up such lines with the right end of the widest.
func (b *builder) alignRightToLeft() {
	for _, line := range b.paragraph.Lines {
		if line.level == 1 {
			line.Left = b.paragraph.Width - line.Width
			for i := range line.cells {
				line.cells[i].x += line.Left
			}
		}
	}
}
