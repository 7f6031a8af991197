package document

import (
	"sort"
	"strings"

	"orca/views/internal/look"
	"orca/views/internal/markdown"
	"orca/views/internal/text"
)

const (
	columnGap = 20
	// A column wraps when it would be wider than wideColumn, and is squeezed
	// no further than narrowColumn before the table scrolls instead.
	narrowColumn, wideColumn = 140, 480
	// Columns are fitted to the first rows alone.
	sampledRows, sampledBytes = 24, 160
)

// A table's text has a tab between cells and a break after each row.
type table struct {
	markdown.Block
	style text.Style
	ends  []int // of each row
	// lead is the table that has the header and decides the columns: this one,
	// or the one that it continues.
	lead    *table
	natural []float32
	slide   *slide
}

func newTable(block markdown.Block, style text.Style, slide *slide) *table {
	style.Size = look.SidebarSize
	t := &table{Block: block, style: style, slide: slide}
	t.lead = t
	total := 0
	for _, cells := range block.Rows {
		for _, cell := range cells {
			total += len(cell.Text) + 1
		}
		t.ends = append(t.ends, total)
	}
	return t
}

func (t *table) size() int { return t.ends[len(t.ends)-1] }

func (t *table) write(out *strings.Builder, from, to int) {
	var lines []string
	for _, cells := range t.Rows {
		var texts []string
		for _, cell := range cells {
			texts = append(texts, cell.Text)
		}
		lines = append(lines, strings.Join(texts, "\t"))
	}
	writeLine(out, strings.Join(lines, "\n"), from, to)
}

func (t *table) row(s *sheet, offset int, width float32) *row {
	const above = 5
	i := sort.SearchInts(t.ends, offset+1)
	r := &row{to: t.ends[i], height: lineHeight(t.style)}
	if i > 0 {
		r.from = t.ends[i-1]
	}
	style := t.style
	if i == 0 && t.lead == t {
		style.Color = s.Colors.Muted
	}
	widths := t.lead.columns(s, width)
	x := -t.lead.slide.show(r, text.Box{Width: width}, sum(widths)+columnGap*float32(len(widths)-1)-0.5)
	at := r.from
	for column, cell := range t.Rows[i][:min(len(t.Rows[i]), len(widths))] {
		laid := s.layout(s.spans(cell, 0, len(cell.Text), style), text.Options{Width: widths[column], LineHeight: lineHeight(style)})
		share := [...]float32{markdown.Left: 0, markdown.Center: 0.5, markdown.Right: 1}[t.Aligns[column]]
		r.put(laid, x+(widths[column]-laid.Width)*share, above, at)
		s.addLinks(r, cell, 0, len(cell.Text))
		r.height = max(r.height, laid.Height)
		x, at = x+widths[column]+columnGap, at+len(cell.Text)+1
	}
	r.height += 2 * above
	r.window.Height = r.height
	r.fill(text.Box{Y: r.height - 1, Width: width, Height: 1}, s.Colors.Line)
	return r
}

// columns shares a width out. Together they are wider if they must be.
func (t *table) columns(s *sheet, width float32) []float32 {
	if t.natural == nil {
		t.measure(s)
	}
	room := width - columnGap*float32(len(t.natural)-1)
	widths := make([]float32, len(t.natural))
	for i, natural := range t.natural {
		widths[i] = min(natural, narrowColumn)
	}
	least, most := sum(widths), sum(t.natural)
	for i, natural := range t.natural {
		switch {
		case most <= room:
			widths[i] = natural + (room-most)/float32(len(widths))
		case least < room:
			widths[i] += (natural - widths[i]) * (room - least) / (most - least)
		}
	}
	t.slide.extent = 0 // a table is as wide in every row, and narrows with the window
	return widths
}

func (t *table) measure(s *sheet) {
	t.natural = make([]float32, len(t.Aligns))
	for _, cells := range t.Rows[:min(len(t.Rows), sampledRows)] {
		for i, cell := range cells {
			width := float32(wideColumn)
			if len(cell.Text) <= sampledBytes {
				width = s.layout(s.spans(cell, 0, len(cell.Text), t.style), text.Options{}).Width + 1
			}
			t.natural[i] = clamp(width, max(t.natural[i], 24), wideColumn)
		}
	}
}

func sum(values []float32) (total float32) {
	for _, value := range values {
		total += value
	}
	return total
}
