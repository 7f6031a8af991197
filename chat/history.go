package chat

import (
	"cmp"
	"slices"
	"strings"
)

// History is the fold: a window of consecutive items, and every open item,
// kept true by applying updates in order. The zero History is empty. It is
// not safe for concurrent use.
type History struct {
	point    Point
	from, to Position
	queue    Queue
	items    []Item // by position; those outside the window are all open
	// growing holds the text of streaming items, so that an append costs its
	// own length and not the item's.
	growing map[Position]*strings.Builder
}

// Apply folds the next update in. A page that touches the window widens it;
// any other replaces it.
func (h *History) Apply(update Update) {
	if update.Fresh {
		*h = History{items: slices.Clone(update.Open)}
	}
	h.point = update.Point
	if update.Queue != nil {
		h.queue = *update.Queue
	}
	for _, row := range update.Rows {
		h.applyRow(row)
	}
	if update.Page != nil {
		h.applyPage(*update.Page)
	}
}

// Point returns the moment that the history shows.
func (h *History) Point() Point { return h.point }

// Queue returns the chat's follow-ups.
func (h *History) Queue() Queue { return h.queue }

// Window returns the positions that Items covers, as a Page does.
func (h *History) Window() (from, to Position) { return h.from, h.to }

// Items returns the window's items, oldest first. The slice is valid until
// the next Apply or Keep.
func (h *History) Items() []Item {
	return h.items[h.index(h.from):h.index(h.to)]
}

// Open returns every open item, in the window or not, oldest first.
func (h *History) Open() []Item {
	var open []Item
	for i := range h.items {
		if h.items[i].Open() {
			open = append(open, h.items[i])
		}
	}
	return open
}

// Keep narrows the window to from <= position < to and frees the rest.
func (h *History) Keep(from, to Position) {
	h.from = max(h.from, from)
	h.to = max(h.from, min(h.to, to))
	h.dropUnheld()
}

func (h *History) applyRow(row Row) {
	i := h.index(row.Position)
	known := i < len(h.items) && h.items[i].Position == row.Position
	if row.Item == nil && row.Text != "" {
		if known {
			h.appendText(&h.items[i], row)
		}
		return
	}
	delete(h.growing, row.Position)
	if known {
		h.items = slices.Delete(h.items, i, i+1)
	}
	if row.Item == nil {
		return
	}
	item := *row.Item
	item.Position, item.Revision = row.Position, row.Sequence
	if h.holds(item) {
		h.items = slices.Insert(h.items, i, item)
	}
}

func (h *History) appendText(item *Item, row Row) {
	text := h.growing[row.Position]
	if text == nil {
		text = &strings.Builder{}
		text.WriteString(item.Text)
		if h.growing == nil {
			h.growing = map[Position]*strings.Builder{}
		}
		h.growing[row.Position] = text
	}
	text.WriteString(row.Text)
	item.Text, item.Revision = text.String(), row.Sequence
}

func (h *History) applyPage(page Page) {
	if h.from < h.to && page.From <= h.to && page.To >= h.from {
		h.from, h.to = min(h.from, page.From), max(h.to, page.To)
	} else {
		h.from, h.to = page.From, page.To
	}
	h.items = slices.Replace(h.items, h.index(page.From), h.index(page.To), page.Items...)
	for _, item := range page.Items {
		delete(h.growing, item.Position)
	}
	h.dropUnheld()
}

func (h *History) holds(item Item) bool {
	return item.Open() || h.from <= item.Position && item.Position < h.to
}

func (h *History) dropUnheld() {
	h.items = slices.DeleteFunc(h.items, func(item Item) bool { return !h.holds(item) })
}

// index returns where the first item at or after position is, or would be.
func (h *History) index(position Position) int {
	i, _ := slices.BinarySearchFunc(h.items, position, func(item Item, p Position) int {
		return cmp.Compare(item.Position, p)
	})
	return i
}
