package palette

import (
	"cmp"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	mostRows = 11
	none     = -1
)

// list draws the rows in view. The pointer only tints a row: what Enter picks
// is the keyboard's to say.
type list struct {
	widget.BaseWidget
	kit              *look.Kit
	rows             []row
	tops             []float32 // of each row, and then the bottom of the last
	empty            string
	failed           bool // empty says why
	current, hovered int
	offset           float32
	onPick           func(Entry)
	onRemove         func(row)
}

func newList(kit *look.Kit) *list {
	l := &list{kit: kit, tops: []float32{0}, current: none, hovered: none}
	l.ExtendBaseWidget(l)
	return l
}

func (l *list) set(rows []row, current int) {
	l.offset = 0
	l.replace(rows, current)
}

// replace is set that leaves the list where it is scrolled to.
func (l *list) replace(rows []row, current int) {
	l.rows, l.current, l.hovered, l.tops = rows, min(current, len(rows)-1), none, l.tops[:1]
	for i, r := range rows {
		l.tops = append(l.tops, l.tops[i]+r.height())
	}
	l.scrollTo(l.offset)
}

func (l *list) height() float32 { return l.tops[len(l.rows)] }

// step moves by that many of the rows that can be picked, or as far as they go.
func (l *list) step(rows int) {
	direction := cmp.Compare(rows, 0)
	for i := l.current + direction; rows != 0 && i >= 0 && i < len(l.rows); i += direction {
		if l.rows[i].pickable() {
			l.current, rows = i, rows-direction
		}
	}
	switch {
	case l.current == none:
	case rows != 0: // at an end, where a caption may lie beyond
		l.scrollTo(float32(direction) * l.height())
	default:
		l.scrollTo(max(min(l.offset, l.tops[l.current]), l.tops[l.current+1]-l.Size().Height))
	}
}

func (l *list) scrollTo(offset float32) {
	l.offset = float32(int(max(0, min(offset, l.height()-l.Size().Height))))
	l.Refresh()
}

func (l *list) pickCurrent() { l.pick(l.current) }

func (l *list) pickable(index int) bool {
	return index >= 0 && index < len(l.rows) && l.rows[index].pickable()
}

func (l *list) pick(index int) {
	if l.pickable(index) {
		l.onPick(l.rows[index].Entry)
	}
}

// remove reports whether the row is one that can be removed.
func (l *list) remove(index int) bool {
	can := l.pickable(index) && l.rows[index].Remove != nil
	if can {
		l.onRemove(l.rows[index])
	}
	return can
}

func (l *list) indexAt(y float32) int {
	return sort.Search(len(l.rows), func(i int) bool { return l.tops[i+1] > y+l.offset })
}

func (l *list) hover(index int) {
	if index != l.hovered {
		l.hovered = index
		l.Refresh()
	}
}

func (l *list) MouseIn(event *desktop.MouseEvent)    { l.MouseMoved(event) }
func (l *list) MouseMoved(event *desktop.MouseEvent) { l.hover(l.indexAt(event.Position.Y)) }
func (l *list) MouseOut()                            { l.hover(none) }

func (l *list) Tapped(event *fyne.PointEvent) {
	index, onButton := l.indexAt(event.Position.Y), event.Position.X > l.Size().Width-panelPadding-iconSide-1.5*rowPadding
	if !onButton || !l.remove(index) {
		l.pick(index)
	}
}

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
		if l.failed {
			hint[0].Style.Color = l.kit.Colors.Failed
		}
		words := l.kit.Text.Layout(hint, text.Options{Width: max(1, size.Width-2*iconLeft)})
		s.Text(words, float32(int((size.Width-words.Width)/2)), float32(int((size.Height-words.Height)/2)))
	}
	for i := l.indexAt(0); i < len(l.rows) && i <= l.indexAt(size.Height-1); i++ {
		box := text.Box{X: panelPadding, Y: l.tops[i] - l.offset, Width: size.Width - 2*panelPadding, Height: l.rows[i].height()}
		switch {
		case i == l.current:
			s.Rect(box, l.kit.Colors.Lit(), look.ControlRadius)
		case i == l.hovered && l.pickable(i):
			s.Rect(box, look.Fade(control.Wash(l.kit.Colors), 0.6), look.ControlRadius)
		}
		l.drawRow(s, l.rows[i], box, i == l.current || i == l.hovered)
	}
	control.Thumb(s, control.Whole(size), l.offset, l.height(), l.kit.Colors)
}
