package document

import (
	"image/color"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"orca/views/internal/highlight"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// RowSpan is the number of offsets in each row of an Excerpt. It holds a piece
// of a line whose every byte is spelled out.
const RowSpan = 16 * stride

// The heights of a row that doesn't wrap, and of a hunk's header.
const (
	CodeHeight = 20
	hunkHeight = 26
)

// Excerpt is the rows From <= row < To of a patch. Long lines wrap, and
// invisible characters are spelled out, though they are copied as they are.
type Excerpt struct {
	*Rows
	From, To int
	// Old says which side is selected from, side by side.
	Old bool
}

func (e Excerpt) size() int { return (e.To - e.From) * RowSpan }

func (e Excerpt) selectable() int {
	if e.split && !e.Old {
		return 1
	}
	return 0
}

func (e Excerpt) write(out *strings.Builder, from, to int) {
	for i := max(from, 0) / RowSpan; i < e.To-e.From && i*RowSpan < to; i++ {
		part := e.rows[e.From+i][e.selectable()]
		if part.line == NoLine || e.patch.Lines[part.line].Sign == Hunk {
			continue
		}
		whole := e.patch.Lines[part.line].Text
		code := whole[part.from:part.to]
		out.WriteString(code[unrevealed(code, from-i*RowSpan):unrevealed(code, to-i*RowSpan)])
		if part.to == len(whole) && to >= (i+1)*RowSpan {
			out.WriteByte('\n')
		}
	}
}

// unrevealed turns an offset in Revealed(s) into one in s.
func unrevealed(s string, offset int) int {
	if offset >= RowSpan {
		return len(s)
	}
	at := 0
	for offset > 0 && at < len(s) {
		_, size := utf8.DecodeRuneInString(s[at:])
		offset -= len(Revealed(s[at : at+size]))
		at += size
	}
	return at
}

// Gutter returns the width of the numbers and the sign before a line's code.
func (r *Rows) Gutter(kit *look.Kit) float32 {
	if r.split {
		return r.patch.numberWidth(kit) + signWidth
	}
	return 2*r.patch.numberWidth(kit) + signWidth
}

const signWidth = 24

func (p *Patch) numberWidth(kit *look.Kit) float32 {
	if p.numberRoom == 0 {
		p.numberRoom = float32(int(kit.Text.Width("0", numberStyle(kit))*float32(p.digits))) + 10
	}
	return p.numberRoom
}

func numberStyle(kit *look.Kit) text.Style {
	return text.Style{Size: look.SmallSize - 0.5, Mono: true, Color: kit.Colors.Muted}
}

func (e Excerpt) row(s *sheet, offset int, width float32) *row {
	start := offset / RowSpan * RowSpan
	r := &row{from: start, to: start + RowSpan, height: CodeHeight}
	parts := e.rows[e.From+offset/RowSpan]
	if first := parts[0].line; first != NoLine && e.patch.Lines[first].Sign == Hunk {
		e.header(s, r, e.patch.Lines[first], width)
		return r
	}
	columns := []text.Box{{Width: width}}
	if half := float32(int(width / 2)); e.split {
		columns = []text.Box{{Width: half}, {X: half, Width: width - half}}
	}
	var laid [2]*paragraph
	gutter := e.Gutter(s.Kit)
	for side, column := range columns {
		if parts[side].line != NoLine {
			options := text.Options{Width: max(column.Width-gutter-4, narrowest), LineHeight: CodeHeight, LeftToRight: true}
			laid[side] = s.layout(e.patch.spans(s, parts[side]), options)
			r.height = max(r.height, laid[side].Height)
		}
	}
	for side, column := range columns {
		if column.Height = r.height; laid[side] == nil {
			r.fill(column, look.Mix(s.Colors.Background, s.Colors.Card, 0.6))
		} else {
			e.cell(s, r, side, parts[side], laid[side], column)
		}
	}
	if e.split {
		r.fill(text.Box{X: columns[1].X, Width: 1, Height: r.height}, s.Colors.Line)
	}
	return r
}

// cell puts a line in a column, with its band, its changed words and its numbers.
func (e Excerpt) cell(s *sheet, r *row, side int, part share, laid *paragraph, column text.Box) {
	line, x := e.patch.Lines[part.line], column.X+e.Gutter(s.Kit)
	band, differs, ink := s.Colors.Added, s.Colors.AddedWord, s.Colors.Done
	if line.Sign == Removed {
		band, differs, ink = s.Colors.Removed, s.Colors.RemovedWord, s.Colors.Failed
	}
	if line.Sign != Kept {
		r.fill(column, band)
		for _, word := range e.patch.changedWords(part.line) {
			for _, box := range laid.Boxes(len(Revealed(line.Text[:word.from])), len(Revealed(line.Text[:word.to]))) {
				r.shapes = append(r.shapes, shape{box: moved(box, x, 0), color: differs, radius: 2})
			}
		}
	}
	offset := unselectable
	if side == e.selectable() {
		offset = r.from
	}
	if part.from == 0 {
		e.numbers(s, r, side, line, column.X, ink)
	}
	r.put(laid, x, 0, offset)
}

func (e Excerpt) numbers(s *sheet, r *row, side int, line PatchLine, x float32, ink color.NRGBA) {
	style, options := numberStyle(s.Kit), text.Options{LineHeight: CodeHeight}
	numbers := []int{line.Before, line.After}
	if e.split {
		numbers = numbers[side : side+1]
	}
	for _, number := range numbers {
		if x += e.patch.numberWidth(s.Kit); number > 0 {
			laid := s.layout([]text.Span{{Text: strconv.Itoa(number), Style: style}}, options)
			r.put(laid, x-laid.Width, 0, unselectable)
		}
	}
	if style.Color = ink; line.Sign != Kept {
		r.put(s.layout([]text.Span{{Text: string(line.Sign), Style: style}}, options), x+9, 0, unselectable)
	}
}

func (e Excerpt) header(s *sheet, r *row, line PatchLine, width float32) {
	r.height = hunkHeight
	r.fill(text.Box{Width: width, Height: r.height}, look.Mix(s.Colors.Background, s.Colors.Accent, 0.06))
	gutter := e.Gutter(s.Kit)
	r.icon(look.IconMore, s.Colors.Muted, gutter-signWidth-lineIcon, r.height/2, lineIcon)
	spans := []text.Span{
		{Text: s.Words.Count("review.unchanged", line.skipped), Style: s.Small()},
		{Text: "   " + Revealed(line.Text[:text.Cut(line.Text)]), Style: numberStyle(s.Kit)},
	}
	r.put(s.layout(spans, text.Options{Width: max(width-gutter, narrowest), LineHeight: r.height, MaxLines: 1, LeftToRight: true}), gutter, 0, unselectable)
}

// spans colours a part of a line, and spells out what wouldn't show.
func (p *Patch) spans(s *sheet, part share) []text.Span {
	line := p.Lines[part.line]
	var tokens []highlight.Token
	if len(line.Text) <= stride {
		tokens = s.tokens(p.chunks[line.chunk], p.language)
		tokens = tokens[sort.Search(len(tokens), func(i int) bool { return tokens[i].To > line.at }):]
		tokens = tokens[:sort.Search(len(tokens), func(i int) bool { return tokens[i].From >= line.at+len(line.Text) })]
	}
	var spans []text.Span
	for _, span := range s.colored(line.Text[part.from:part.to], line.at, tokens) {
		spans = s.spelledOut(spans, span)
	}
	if line.unended && part.to == len(line.Text) {
		spans = append(spans, text.Span{Text: "  " + s.Words.Text("review.noNewline"), Style: s.Small()})
	}
	return spans
}

// spelledOut appends a span, with what Revealed adds to it in a colour that warns.
func (s *sheet) spelledOut(spans []text.Span, span text.Span) []text.Span {
	warning, done := span.Style, 0
	warning.Color = s.Colors.Attention
	for at := 0; at < len(span.Text); {
		_, size := utf8.DecodeRuneInString(span.Text[at:])
		if shown := Revealed(span.Text[at : at+size]); len(shown) != size {
			spans = append(spans, text.Span{Text: span.Text[done:at], Style: span.Style}, text.Span{Text: shown, Style: warning})
			done = at + size
		}
		at += size
	}
	return append(spans, text.Span{Text: span.Text[done:], Style: span.Style})
}
