package overview

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// longestHold is how long the pointer keeps rows in their order. Any longer, and
// a pointer that merely rests there leaves chats under a heading that is false.
const longestHold = 2 * time.Second

// key names a slot: a chat's card, without a position the chat's row, and
// without a chat a section's heading.
type key struct {
	chat     chat.ID
	position chat.Position
	heading  Section
}

// slot is the place of a card, a row or a heading.
type slot struct {
	key
	warned      bool // a row with a line for its warning
	top, height float32
}

// tile is the widget in a slot.
type tile interface {
	fyne.CanvasObject
	// update words it anew, and draws only what has changed.
	update()
	// handle returns what the arrow keys give the keyboard to, or nil.
	handle() control.Focusable
	hasFocus() bool
	// holdsRows reports whether the pointer is on it, and rows must stay in their order.
	holdsRows() bool
	unsettle()
}

// list is the part of the view that scrolls. A card has its widget for as long
// as it waits, and a row or a heading only while it is in view or next to it.
type list struct {
	widget.BaseWidget
	view *View

	slots    []slot
	rowsFrom int // the first slot after those of the waiting chats
	// asked and listed are the board's versions that the two parts of slots show.
	asked, listed int
	staleSince    time.Time // when the rows fell behind the board
	measured      fyne.Size // zero when the slots' heights are stale
	cards         map[key]*openCard
	tiles         map[key]tile // as last drawn

	offset, height float32
	overhang       float32 // how far the first slot in view reaches above it
	scrolling      bool    // what moves now does so at the user's own wish
	wheel          *wheel
	bar            *scrollbar

	aim      *openCard // that the chords answer, or nil
	aimSince time.Time
}

func newList(view *View) *list {
	l := &list{view: view, cards: map[key]*openCard{}}
	l.wheel, l.bar = newWheel(l), newScrollbar(l)
	l.ExtendBaseWidget(l)
	return l
}

func (l *list) clear() {
	cards := l.cards
	l.slots, l.rowsFrom, l.asked, l.listed, l.cards, l.tiles = nil, 0, 0, 0, map[key]*openCard{}, nil
	l.offset, l.measured = 0, fyne.Size{}
	for _, c := range cards {
		c.dock.Clear()
	}
	l.Refresh()
}

// update lets cards come and go at once, and rows once the pointer no longer holds them.
func (l *list) update() {
	board, now := l.view.config.Board, l.view.config.Now()
	stale := l.listed != board.version
	if stale && l.staleSince.IsZero() {
		l.staleSince = now
	}
	rowsMove := stale && (now.Sub(l.staleSince) >= longestHold || !l.held())
	if rowsMove {
		l.staleSince = time.Time{}
	}
	if l.asked != board.version || rowsMove {
		l.arrange(rowsMove)
	}
	for _, t := range l.tiles {
		t.update()
	}
	l.takeAim()
}

func (l *list) held() bool {
	return !l.view.behind && slices.ContainsFunc(slices.Collect(maps.Values(l.tiles)), tile.holdsRows)
}

func (l *list) arrange(rowsMove bool) {
	board := l.view.config.Board
	before, first := l.slots, l.indexAt(l.offset)
	rows := before[l.rowsFrom:]
	if rowsMove {
		rows, l.listed = rowSlots(board), board.version
	}
	slots := slices.Grow(l.cardSlots(rows), len(rows))
	l.rowsFrom, l.asked = len(slots), board.version
	for _, row := range rows {
		if rowsMove || row.chat == "" || board.chats[row.chat] != nil {
			slots = append(slots, row)
		}
	}
	if slices.EqualFunc(slots, before, func(a, b slot) bool { return a.key == b.key && a.warned == b.warned }) {
		return
	}
	l.slots, l.measured = slots, fyne.Size{}
	if l.offset > 0 {
		l.measure(l.Size())
		l.keepInPlace(before[first:min(len(before), first+len(l.tiles))])
	}
	l.Refresh()
}

// keepInPlace scrolls so that the first of those slots that is still there stays where it was.
func (l *list) keepInPlace(inView []slot) {
	for _, was := range inView {
		if i := l.index(was.key); i >= 0 {
			l.offset += l.slots[i].top - was.top
			return
		}
	}
}

// cardSlots returns the top section. A waiting chat whose cards can't be read
// has a row there, unless it still has one among rows.
func (l *list) cardSlots(rows []slot) []slot {
	var slots []slot
	before := l.cards
	l.cards = map[key]*openCard{}
	var cards []*openCard
	for _, e := range l.view.config.Board.sections[Waiting] {
		for _, item := range e.cards {
			k := key{chat: e.ID, position: item.Position}
			if l.cards[k] = before[k]; before[k] == nil {
				l.cards[k] = newOpenCard(l, e, item)
			}
			cards = append(cards, l.cards[k])
		}
		if len(e.cards) == 0 && !e.reading && !slices.ContainsFunc(rows, func(row slot) bool { return row.chat == e.ID }) {
			slots = append(slots, slot{key: key{chat: e.ID}})
		}
	}
	for k, c := range before {
		if l.cards[k] == nil {
			c.dock.Clear()
		}
	}
	slices.SortFunc(cards, func(a, b *openCard) int {
		return cmp.Or(a.began.Compare(b.began), cmp.Compare(a.key.chat, b.key.chat), cmp.Compare(a.key.position, b.key.position))
	})
	for _, c := range cards {
		slots = append(slots, slot{key: c.key})
	}
	if len(slots) == 0 {
		return nil
	}
	return slices.Insert(slots, 0, slot{key: key{heading: Waiting}})
}

// rowSlots returns the other sections. What has ended is listed from the newest.
func rowSlots(board *Board) []slot {
	slots := make([]slot, 0, len(board.chats)+int(nowhere))
	for section := Interrupted; section < nowhere; section++ {
		if board.Count(section) == 0 {
			continue
		}
		slots = append(slots, slot{key: key{heading: section}})
		first := len(slots)
		for _, e := range board.sections[section] {
			slots = append(slots, slot{key: key{chat: e.ID}, warned: warned(e.Summary)})
		}
		if section != Working {
			slices.Reverse(slots[first:])
		}
	}
	return slots
}

func (l *list) measure(size fyne.Size) {
	const bottomMargin, tallestCard = 8, 480
	if size == l.measured {
		return
	}
	_, width := look.ColumnIn(size.Width)
	l.measured, l.height = size, 0
	for i := range l.slots {
		s := &l.slots[i]
		switch {
		case s.chat == "":
			s.height = headingHeight
		case s.position == 0:
			s.height = rowHeight(width, s.warned)
		default:
			s.height = l.cards[s.key].heightFor(width, min(tallestCard, size.Height-headingHeight))
		}
		s.top, l.height = l.height, l.height+s.height
	}
	l.height += bottomMargin
}

func (l *list) index(k key) int {
	return slices.IndexFunc(l.slots, func(s slot) bool { return s.key == k })
}

// indexAt returns the first slot that ends below y.
func (l *list) indexAt(y float32) int {
	return sort.Search(len(l.slots), func(i int) bool { return l.slots[i].top+l.slots[i].height > y })
}

// inView returns the slots from first up to end, of which some part shows.
func (l *list) inView() (first, end int) {
	return l.indexAt(l.offset), min(len(l.slots), l.indexAt(l.offset+l.Size().Height-1)+1)
}

// shows reports whether enough of a slot is in view to be noticed.
func (l *list) shows(k key) bool {
	const enough = 40
	first, end := l.inView()
	return slices.ContainsFunc(l.slots[first:max(first, end)], func(s slot) bool {
		return s.key == k && min(s.top+s.height, l.offset+l.Size().Height)-max(s.top, l.offset) >= enough
	})
}

func (l *list) unsettle() {
	for _, t := range l.tiles {
		t.unsettle()
	}
}

func (l *list) tileOf(k key) tile {
	switch {
	case k.position != 0:
		return l.cards[k]
	case l.tiles[k] != nil:
		return l.tiles[k]
	case k.chat == "":
		return newHeading(l, k)
	default:
		return newRow(l, k)
	}
}

// focused returns the index of the slot that has the keyboard, or -1.
func (l *list) focused() int {
	for k, t := range l.tiles {
		if t.hasFocus() {
			return l.index(k)
		}
	}
	return -1
}

func (l *list) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(l, l.view.kit.Text, l.draw, nil)
}

// draw keeps the slots next to those in view, and the one with the keyboard,
// as children that Tab can reach. They stand far aside, out of reach of clicks.
func (l *list) draw(s *paint.Surface, size fyne.Size) {
	const farAside, neighbours = -1e5, 2
	if size.IsZero() {
		return
	}
	l.measure(size)
	l.offset = float32(int(max(0, min(l.offset, l.height-size.Height))))
	first, end := l.inView()
	var indexes []int
	for i := max(0, first-neighbours); i < min(len(l.slots), end+neighbours); i++ {
		indexes = append(indexes, i)
	}
	if focused := l.focused(); focused >= 0 && !slices.Contains(indexes, focused) {
		indexes = append(indexes, focused)
		slices.Sort(indexes)
	}
	left, width := look.ColumnIn(size.Width)
	tiles := map[key]tile{}
	l.overhang = 0
	for _, i := range indexes {
		at := l.slots[i]
		box := text.Box{X: farAside, Width: width, Height: at.height}
		if i >= first && i < end {
			box.X, box.Y = left, at.top-l.offset
			l.overhang = max(l.overhang, -box.Y)
		}
		t := l.tileOf(at.key)
		if tiles[at.key] = t; l.tiles[at.key] == nil {
			t.update()
		}
		s.Object(t, box)
	}
	for k, t := range l.tiles {
		if tiles[k] == nil && t.hasFocus() { // Fyne would go on sending it keys
			control.CanvasOf(l).Unfocus()
		}
	}
	l.tiles = tiles
	s.Object(l.wheel, control.Whole(size))
	l.bar.place(s, size)
	l.takeAim()
	l.view.refreshIfStale()
}
