package document

import (
	"slices"
	"sort"

	"fyne.io/fyne/v2"

	"orca/views/internal/look"
	"orca/views/internal/text"
)

// placed is a row of an entry, with its top at y in the widget.
type placed struct {
	*row
	entry int
	key   int64
	size  int // of the entry's block
	y     float32
}

func (p placed) bottom() float32 { return p.y + p.height }

func (p placed) boxOf(l label) text.Box {
	return text.Box{X: l.x, Y: p.y + l.y, Width: l.Width, Height: l.Height}
}

// flow walks the rows of some content at one width.
type flow struct {
	Content
	sheet    *sheet
	x, width float32
}

func (f flow) rowAt(entry, offset int) placed {
	block := f.Block(entry)
	r := block.row(f.sheet, clamp(offset, 0, block.size()-1), f.width)
	r.move(f.x, 0)
	return placed{row: r, entry: entry, key: f.Entries[entry].Key, size: block.size()}
}

func (f flow) isFirst(p placed) bool { return p.entry == 0 && p.from == 0 }

func (f flow) isLast(p placed) bool { return p.entry == len(f.Entries)-1 && p.to == p.size }

func (f flow) below(p placed) placed {
	entry, offset := p.entry, p.to
	if offset == p.size {
		entry, offset = entry+1, 0
	}
	next := f.rowAt(entry, offset)
	next.y = p.bottom()
	return next
}

func (f flow) above(p placed) placed {
	entry, offset := p.entry, p.from-1
	if offset < 0 {
		entry, offset = entry-1, Last
	}
	previous := f.rowAt(entry, offset)
	previous.y = p.y - previous.height
	return previous
}

// find returns the entry that has a key, or else the one after it.
func (c Content) find(key int64) int {
	return sort.Search(len(c.Entries), func(i int) bool { return c.Entries[i].Through >= key })
}

// rowOf returns the row at a spot, or the nearest if its entry is gone.
func (f flow) rowOf(spot Spot) placed {
	switch i := f.find(spot.Key); {
	case i == len(f.Entries):
		return f.rowAt(i-1, Last)
	case f.Entries[i].Key > spot.Key:
		return f.rowAt(i, 0)
	default:
		return f.rowAt(i, spot.Offset)
	}
}

// upward adds rows above the first until they reach the top of the view.
func (f flow) upward(rows []placed) []placed {
	slices.Reverse(rows)
	for top := rows[len(rows)-1]; top.y > 0 && !f.isFirst(top); {
		top = f.above(top)
		rows = append(rows, top)
	}
	slices.Reverse(rows)
	return rows
}

// downward adds rows below the last until they reach a height.
func (f flow) downward(rows []placed, height float32) []placed {
	for last := rows[len(rows)-1]; last.bottom() < height && !f.isLast(last); {
		last = f.below(last)
		rows = append(rows, last)
	}
	return rows
}

func shift(rows []placed, dy float32) {
	for i := range rows {
		rows[i].y += dy
	}
}

// gutter is the room that the scrollbar takes beside content that has no margin.
const gutter = 12

func (r *Reader) flow(width float32) flow {
	if r.behaviour.Feed {
		x, column := look.ColumnIn(width)
		return flow{r.content, &r.sheet, x, column}
	}
	return flow{r.content, &r.sheet, 0, width - gutter}
}

// margin is the space above the first row and beneath the last.
func (r *Reader) margin() float32 {
	if r.behaviour.Feed {
		return 12
	}
	return 0
}

// arrange scrolls down by a distance and finds the rows in view.
func (r *Reader) arrange(size fyne.Size, distance float32) {
	r.rows = nil
	if len(r.content.Entries) == 0 || size.Width < narrowest || size.Height <= 0 {
		return
	}
	r.sheet.beginFrame()
	f, floor := r.flow(size.Width), size.Height-r.margin()
	// While the anchor's own content is on its way, the nearest stands in.
	adrift := !r.following && (r.anchor.Key < f.From || r.anchor.Key >= f.To)

	var start placed
	if r.following {
		start = f.rowAt(len(f.Entries)-1, Last)
		start.y = floor - start.height - min(distance, 0)
	} else {
		start = f.rowOf(r.anchor.Spot)
		start.y = -r.anchor.Shift - distance
	}
	rows := f.upward([]placed{start})
	shift(rows, min(r.margin()-rows[0].y, 0))
	rows = f.downward(rows, size.Height)

	last := rows[len(rows)-1]
	atEnd := f.isLast(last) && last.bottom() <= floor+0.5
	if atEnd {
		shift(rows, floor-last.bottom())
		rows = f.upward(rows)
	}
	if !r.behaviour.Feed {
		shift(rows, min(-rows[0].y, 0))
	}
	r.rows = slices.DeleteFunc(rows, func(p placed) bool { return p.bottom() <= 0 || p.y >= size.Height })

	awaited := adrift || atEnd && f.To != Last
	if len(r.rows) > 0 && (distance != 0 || !awaited) {
		top := r.rows[0]
		r.anchor = Anchor{Spot{top.key, top.from}, -top.y}
		r.following = r.behaviour.Feed && atEnd && f.To == Last && r.pointer.drag != selecting
	}
}
