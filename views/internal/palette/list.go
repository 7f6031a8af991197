package palette

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	rowHeight = 34
	mostRows  = 11
	none      = -1
)

type row struct {
	Entry
	matched []int // byte offsets, ascending
}

// list draws the rows in view. The pointer only tints a row: what Enter picks
// is the keyboard's to say.
type list struct {
	widget.BaseWidget
	kit              *look.Kit
	rows             []row
	empty            string
	current, hovered int
	offset           float32
	onPick           func(Entry)
}

func newList(kit *look.Kit) *list {
	l := &list{kit: kit, current: none, hovered: none}
	l.ExtendBaseWidget(l)
	return l
}

func (l *list) set(rows []row, current int) {
	l.rows, l.current, l.hovered, l.offset = rows, min(current, len(rows)-1), none, 0
	l.Refresh()
}

func (l *list) step(rows int) {
	l.current = min(max(0, l.current+rows), len(l.rows)-1)
	top := float32(l.current) * rowHeight
	l.scrollTo(max(min(l.offset, top), top+rowHeight-l.Size().Height))
}

func (l *list) scrollTo(offset float32) {
	l.offset = float32(int(max(0, min(offset, float32(len(l.rows))*rowHeight-l.Size().Height))))
	l.Refresh()
}

func (l *list) pickCurrent() { l.pick(l.current) }

func (l *list) pick(index int) {
	if index >= 0 && index < len(l.rows) {
		l.onPick(l.rows[index].Entry)
	}
}

func (l *list) indexAt(y float32) int { return int((y + l.offset) / rowHeight) }

func (l *list) hover(index int) {
	if index != l.hovered {
		l.hovered = index
		l.Refresh()
	}
}

func (l *list) MouseIn(event *desktop.MouseEvent)    { l.MouseMoved(event) }
func (l *list) MouseMoved(event *desktop.MouseEvent) { l.hover(l.indexAt(event.Position.Y)) }
func (l *list) MouseOut()                            { l.hover(none) }
func (l *list) Tapped(event *fyne.PointEvent)        { l.pick(l.indexAt(event.Position.Y)) }

func (l *list) Scrolled(event *fyne.ScrollEvent) {
	l.hovered = none
	l.scrollTo(l.offset - 2*event.Scrolled.DY)
}

func (l *list) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(l, l.kit.Text, l.draw, func() fyne.Size { return fyne.Size{} })
}

func (l *list) draw(s *paint.Surface, size fyne.Size) {
	if len(l.rows) == 0 {
		hint := []text.Span{{Text: l.empty, Style: text.Style{Size: look.ControlSize, Color: l.kit.Colors.Muted}}}
		words := l.kit.Text.Layout(hint, text.Options{Width: max(1, size.Width-2*iconLeft)})
		s.Text(words, float32(int((size.Width-words.Width)/2)), float32(int((size.Height-words.Height)/2)))
	}
	for i := l.indexAt(0); i < len(l.rows) && i <= l.indexAt(size.Height-1); i++ {
		box := text.Box{X: panelPadding, Y: float32(i)*rowHeight - l.offset, Width: size.Width - 2*panelPadding, Height: rowHeight}
		switch i {
		case l.current:
			s.Rect(box, look.Fade(l.kit.Colors.Text, 0.09), look.ControlRadius)
		case l.hovered:
			s.Rect(box, look.Fade(control.Wash(l.kit.Colors), 0.6), look.ControlRadius)
		}
		l.drawRow(s, l.rows[i], box)
	}
	if total := float32(len(l.rows)) * rowHeight; total > size.Height {
		height := max(24, size.Height*size.Height/total)
		top := (size.Height - height) * l.offset / (total - size.Height)
		s.Rect(text.Box{X: size.Width - 5, Y: top, Width: 3, Height: height}, look.Fade(l.kit.Colors.Muted, 0.4), 1.5)
	}
}

func (l *list) drawRow(s *paint.Surface, r row, box text.Box) {
	const side = 15
	if r.Icon != "" {
		s.Icon(r.Icon, cmp.Or(r.IconColor, l.kit.Colors.Muted), text.Box{X: iconLeft, Y: box.Y + 10, Width: side, Height: side})
	}
	hint := l.kit.Text.Layout([]text.Span{{Text: r.Hint, Style: l.kit.Small()}}, text.Options{LineHeight: rowHeight})
	right := box.X + box.Width - 10 - hint.Width
	s.Text(hint, right, box.Y)
	options := text.Options{Width: max(1, right-textLeft-control.Gap), LineHeight: rowHeight, MaxLines: 1}
	s.Text(l.kit.Text.Layout(l.spans(r), options), textLeft, box.Y)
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
