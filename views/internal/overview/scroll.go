package overview

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/card"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

func (l *list) scrollTo(offset float32) {
	if offset = max(0, min(offset, l.height-l.Size().Height)); offset != l.offset {
		l.offset, l.scrolling = offset, true
		l.Refresh()
		l.scrolling = false
	}
}

// reveal scrolls as little as it takes to show a slot, with the heading above it if there is one.
func (l *list) reveal(k key) {
	i := l.index(k)
	if i < 0 {
		return
	}
	top, bottom := l.slots[i].top, l.slots[i].top+l.slots[i].height
	if i > 0 && l.slots[i-1].chat == "" {
		top = l.slots[i-1].top
	}
	l.scrollTo(max(min(l.offset, top), bottom-l.Size().Height))
}

// wheel lies over the list and takes nothing but the wheel. Without it a
// card's body would swallow every turn, even with nothing to scroll.
type wheel struct {
	widget.BaseWidget
	list   *list
	turned time.Time // when it last scrolled the list
}

func newWheel(l *list) *wheel {
	w := &wheel{list: l}
	w.ExtendBaseWidget(w)
	return w
}

// Scrolled offers the turn to the card under the pointer, unless that has only just rolled there.
func (w *wheel) Scrolled(event *fyne.ScrollEvent) {
	l, now := w.list, w.list.view.config.Now()
	left, width := look.ColumnIn(l.Size().Width)
	i := l.indexAt(l.offset + event.Position.Y)
	if x := event.Position.X - left; i < len(l.slots) && x >= 0 && x < width && now.Sub(w.turned) >= card.SettleTime {
		if c := l.cards[l.slots[i].key]; c != nil {
			within := *event
			if within.Position = event.Position.Subtract(c.Position()).Subtract(c.dock.Position()); c.dock.Wheel(within) {
				return
			}
		}
	}
	before := l.offset
	if l.scrollTo(before - 2*event.Scrolled.DY); l.offset != before {
		w.turned = now
	}
}

func (w *wheel) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(w, nil, func(*paint.Surface, fyne.Size) {}, nil)
}

// scrollbar is the unseen strip by which the list's scroll mark is dragged.
type scrollbar struct {
	widget.BaseWidget
	list    *list
	gearing float32 // how far the list moves for each unit that the mark does
}

func newScrollbar(l *list) *scrollbar {
	b := &scrollbar{list: l}
	b.ExtendBaseWidget(b)
	return b
}

// place draws the mark on the list's surface, if the list overflows.
func (b *scrollbar) place(s *paint.Surface, size fyne.Size) {
	const strip, leastMark = 16, 32
	l := b.list
	mark := max(leastMark, size.Height*size.Height/max(1, l.height))
	if mark >= size.Height {
		return
	}
	b.gearing = (l.height - size.Height) / (size.Height - mark)
	s.Rect(text.Box{X: size.Width - 7, Y: l.offset/b.gearing + 2, Width: 4, Height: mark - 4}, look.Fade(l.view.kit.Colors.Muted, 0.4), 2)
	s.Object(b, text.Box{X: size.Width - strip, Width: strip, Height: size.Height})
}

func (b *scrollbar) Dragged(event *fyne.DragEvent) {
	b.list.scrollTo(b.list.offset + event.Dragged.DY*b.gearing)
}

func (b *scrollbar) DragEnd() {}

func (b *scrollbar) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(b, nil, func(*paint.Surface, fyne.Size) {}, nil)
}
