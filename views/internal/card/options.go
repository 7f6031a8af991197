package card

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	optionGap     = 4
	optionPadding = 6
	optionLine    = 20
	optionIndent  = 12 + markSize + 10
	markSize      = 14
	scrollbarRoom = 8
	noOption      = -1
)

// optionList is the suggested answers to one question: radio buttons or check
// boxes in a column that scrolls. They are one widget, because Fyne would give
// a child that is scrolled out of view the clicks meant for what stands there.
type optionList struct {
	widget.BaseWidget
	control.Pressable
	// onPastEnd is called when the Down key leaves the last option.
	onPastEnd func()

	kit      *look.Kit
	question chat.Question
	picked   []bool
	// current is the option that the keyboard or the last click is on.
	current, hovered int
	offset           float32

	rows  []optionRow // only as many as have been in view
	width float32     // of rows
}

type optionRow struct {
	top, height float32
	words       *text.Paragraph
}

func newOptionList(kit *look.Kit, question chat.Question, onPick func()) *optionList {
	l := &optionList{kit: kit, question: question, picked: make([]bool, len(question.Options)), hovered: noOption}
	l.Pressable = control.NewPressable(l, onPick)
	l.ExtendBaseWidget(l)
	return l
}

// labels returns the picked options as the agent wrote them.
func (l *optionList) labels() []string {
	var labels []string
	for i, picked := range l.picked {
		if picked {
			labels = append(labels, l.question.Options[i].Label)
		}
	}
	return labels
}

func (l *optionList) toggle(index int) {
	l.picked[index] = !l.picked[index]
	l.Refresh()
}

func (l *optionList) pickOnly(index int) {
	clear(l.picked)
	if index != noOption {
		l.picked[index] = true
	}
	l.Refresh()
}

func (l *optionList) focus(index int) {
	l.current = index
	row := l.row(index)
	l.offset = min(row.top, max(l.offset, row.top+row.height-l.Size().Height))
	control.Focus(l)
	l.Refresh()
}

// heightFor returns the list's height at that width, up to limit.
func (l *optionList) heightFor(width, limit float32) float32 {
	if width != l.width {
		l.rows, l.width = nil, width
	}
	l.layOutTo(limit)
	return min(l.extent(), limit)
}

func (l *optionList) row(index int) optionRow {
	for len(l.rows) <= index {
		l.layOutNext()
	}
	return l.rows[index]
}

func (l *optionList) layOutTo(y float32) {
	for len(l.rows) < len(l.picked) && l.nextTop() <= y {
		l.layOutNext()
	}
}

func (l *optionList) layOutNext() {
	option := l.question.Options[len(l.rows)]
	spans := []text.Span{{Text: revealed(option.Label), Style: text.Style{Size: look.ControlSize, Color: l.kit.Colors.Text}}}
	if option.Description != "" {
		spans = append(spans, text.Span{Text: "   " + revealed(option.Description), Style: l.kit.Small()})
	}
	words := l.kit.Text.Layout(spans, text.Options{Width: max(1, l.width-optionIndent-padding-scrollbarRoom), LineHeight: optionLine})
	l.rows = append(l.rows, optionRow{top: l.nextTop(), height: words.Height + 2*optionPadding, words: words})
}

func (l *optionList) nextTop() float32 {
	if len(l.rows) == 0 {
		return 0
	}
	last := l.rows[len(l.rows)-1]
	return last.top + last.height + optionGap
}

// extent returns the height of all options, taking those not yet seen for one line each.
func (l *optionList) extent() float32 {
	return l.nextTop() - optionGap + float32(len(l.picked)-len(l.rows))*(optionLine+2*optionPadding+optionGap)
}

func (l *optionList) indexAt(y float32) int {
	y += l.offset
	return slices.IndexFunc(l.rows, func(row optionRow) bool { return row.top <= y && y < row.top+row.height })
}

func (l *optionList) Tapped(event *fyne.PointEvent) {
	if index := l.indexAt(event.Position.Y); index != noOption {
		l.current = index
		l.Pressable.Tapped(event)
	}
}

func (l *optionList) TypedKey(event *fyne.KeyEvent) {
	switch {
	case event.Name == fyne.KeyUp:
		l.focus(max(0, l.current-1))
	case event.Name == fyne.KeyDown && l.current == len(l.picked)-1:
		l.onPastEnd()
	case event.Name == fyne.KeyDown:
		l.focus(l.current + 1)
	default:
		l.Pressable.TypedKey(event)
	}
}

func (l *optionList) MouseMoved(event *desktop.MouseEvent) {
	if index := l.indexAt(event.Position.Y); index != l.hovered {
		l.hovered = index
		l.Refresh()
	}
}

func (l *optionList) Scrolled(event *fyne.ScrollEvent) {
	l.offset, l.hovered = l.offset-event.Scrolled.DY, noOption
	l.Refresh()
}

func (l *optionList) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(l, l.kit.Text, l.draw, nil)
}

func (l *optionList) draw(s *paint.Surface, size fyne.Size) {
	l.layOutTo(l.offset + size.Height)
	extent, width := l.extent(), size.Width
	l.offset = max(0, min(l.offset, extent-size.Height))
	if extent > size.Height {
		width -= scrollbarRoom
		thumb := max(16, size.Height*size.Height/extent)
		top := (size.Height - thumb) * l.offset / (extent - size.Height)
		s.Rect(text.Box{X: size.Width - 4, Y: top, Width: 4, Height: thumb}, look.Fade(l.kit.Colors.Muted, 0.5), 2)
	}
	for i, row := range l.rows {
		if top := row.top - l.offset; top < size.Height && top+row.height > 0 {
			l.drawRow(s, i, text.Box{Y: top, Width: width, Height: row.height})
		}
	}
}

func (l *optionList) drawRow(s *paint.Surface, index int, box text.Box) {
	c := l.kit.Colors
	if l.picked[index] || l.Hovered() && index == l.hovered {
		s.Rect(box, control.Wash(c), look.ControlRadius)
	}
	if l.Focused() && index == l.current {
		control.FocusRing(s, box, c)
	} else {
		s.Frame(box, control.Border(c), look.ControlRadius)
	}

	mark := text.Box{X: 12, Y: box.Y + optionPadding + (optionLine-markSize)/2, Width: markSize, Height: markSize}
	radius := float32(markSize / 2)
	if l.question.Multiple {
		radius = 3
	}
	switch {
	case !l.picked[index]:
		s.Frame(mark, c.Muted, radius)
	case l.question.Multiple:
		s.Rect(mark, c.Accent, radius)
		s.Icon(look.IconCheck, c.OnAccent, control.Inset(mark, 1))
	default:
		s.Rect(mark, c.Accent, radius)
		s.Rect(control.Inset(mark, 4), c.OnAccent, radius-4)
	}
	s.Text(l.rows[index].words, optionIndent, box.Y+optionPadding)
}
