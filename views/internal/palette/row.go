package palette

import (
	"cmp"
	"slices"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	rowHeight     = 34
	captionHeight = 28
	snippetHeight = 18
	rowPadding    = 10
	iconSide      = 15
)

// row is an entry, a hit, or a caption that can't be picked.
type row struct {
	Entry
	matched []int // byte offsets, ascending
	index   int   // among the entries
	hit     *Hit
	caption string
}

func (r row) pickable() bool { return r.caption == "" }

// sameAs reports whether another row stands for the same entry or hit.
func (r row) sameAs(other row) bool {
	if r.hit != nil && other.hit != nil {
		return r.hit.Key == other.hit.Key
	}
	return r.hit == other.hit && r.index == other.index && r.caption == other.caption
}

func (r row) height() float32 {
	switch {
	case r.caption != "":
		return captionHeight
	case r.hit != nil && r.hit.Snippet != "":
		return rowHeight + snippetHeight
	default:
		return rowHeight
	}
}

// drawRow shows the row's button only while the row is lit.
func (l *list) drawRow(s *paint.Surface, r row, box text.Box, lit bool) {
	right := box.X + box.Width - rowPadding
	if r.caption != "" {
		options := text.Options{Width: max(1, right-iconLeft), LineHeight: captionHeight, MaxLines: 1}
		s.Text(l.kit.Text.Layout([]text.Span{{Text: r.caption, Style: l.kit.Small()}}, options), iconLeft, box.Y+2)
		return
	}
	if r.Icon != "" {
		s.Icon(r.Icon, cmp.Or(r.IconColor, l.kit.Colors.Muted), text.Box{X: iconLeft, Y: box.Y + 10, Width: iconSide, Height: iconSide})
	}
	if r.hit != nil && r.hit.Snippet != "" {
		l.drawSnippet(s, r.hit, box.Y+rowHeight-8, right-textLeft)
	}
	if r.Remove != nil {
		if lit {
			s.Icon(r.RemoveIcon, l.kit.Colors.Muted, text.Box{X: right - iconSide, Y: box.Y + 10, Width: iconSide, Height: iconSide})
		}
		right -= iconSide + rowPadding
	}
	hint := l.kit.Text.Layout([]text.Span{{Text: r.Hint, Style: l.kit.Small()}}, text.Options{LineHeight: rowHeight})
	right -= hint.Width
	s.Text(hint, right, box.Y)
	options := text.Options{Width: max(1, right-textLeft-control.Gap), LineHeight: rowHeight, MaxLines: 1}
	s.Text(l.kit.Text.Layout(l.spans(r), options), textLeft, box.Y)
}

func (l *list) drawSnippet(s *paint.Surface, hit *Hit, top, width float32) {
	var spans []text.Span
	matched, done := l.kit.Small(), 0
	matched.Color = l.kit.Colors.Text
	for _, match := range hit.Matches {
		spans = append(spans, text.Span{Text: hit.Snippet[done:match.From], Style: l.kit.Small()}, text.Span{Text: hit.Snippet[match.From:match.To], Style: matched})
		done = match.To
	}
	spans = append(spans, text.Span{Text: hit.Snippet[done:], Style: l.kit.Small()})
	line := l.kit.Text.Layout(spans, text.Options{Width: max(1, width), LineHeight: snippetHeight, MaxLines: 1})
	for _, match := range hit.Matches {
		for _, box := range line.Boxes(match.From, match.To) {
			box.X, box.Y = box.X+textLeft, box.Y+top
			s.Rect(box, l.kit.Colors.Match, look.MatchRadius)
		}
	}
	s.Text(line, textLeft, top)
}

// spans returns a row's title, with the letters that matched picked out, and its detail.
func (l *list) spans(r row) []text.Span {
	var spans []text.Span
	title, start := r.Title[:text.Cut(r.Title)], 0
	for i := range title + " " {
		_, was := slices.BinarySearch(r.matched, start)
		if _, is := slices.BinarySearch(r.matched, i); is == was && i < len(title) {
			continue
		}
		style := text.Style{Size: look.ControlSize, Color: l.kit.Colors.Text}
		if was {
			style.Color = l.kit.Colors.Accent
		}
		spans, start = append(spans, text.Span{Text: title[start:i], Style: style}), i
	}
	return append(spans, text.Span{Text: "   " + r.Detail[:text.Cut(r.Detail)], Style: l.kit.Small()})
}
