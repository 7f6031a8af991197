package review

import (
	"cmp"
	"slices"
	"sort"

	"orca/views/internal/document"
)

// kind is what a part of the diff is.
type kind int

const (
	heading   kind = iota // of a file
	code                  // some of its rows
	remark                // what stands in for them, or says more of the file
	commented             // a comment, or the form in which it is typed
	aside                 // words about the whole listing
)

// part is one entry of the diff. Its key is its index and one.
type part struct {
	kind     kind
	file     *file // nil for what belongs to none
	head     int   // the index of the file's heading, or -1
	from, to int   // the rows of code
	comment  *comment
	words    string // the key of a remark's or an aside's words
}

// outline is the parts of the diff in order. Making one costs the number of
// files and comments, whatever their length.
type outline struct {
	*listing
	parts []part
	heads []int // by file
	split bool
}

func newOutline(l *listing, s *session, split bool) *outline {
	o := &outline{listing: l, split: split, parts: make([]part, 0, 2*len(l.files)+2*len(s.comments)+2)}
	byFile := map[*file][]*comment{}
	for _, c := range s.comments {
		f := l.file(c.Path)
		if byFile[f] = append(byFile[f], c); f == nil {
			c.locate(nil)
		} else {
			c.locate(f.patch)
		}
	}
	for _, f := range l.files {
		o.heads = append(o.heads, len(o.parts))
		o.add(f, part{kind: heading})
		if !s.folded[f.Path] {
			o.addFile(f, byFile[f])
		}
	}
	if l.Omitted > 0 {
		o.add(nil, part{kind: aside, words: "review.omitted"})
	}
	if strays := byFile[nil]; strays != nil {
		o.add(nil, part{kind: aside, words: "review.elsewhere"})
		for _, c := range strays {
			o.add(nil, part{kind: commented, comment: c})
		}
	}
	return o
}

func (o *outline) add(f *file, p part) {
	if p.file, p.head = f, -1; f != nil {
		p.head = o.heads[len(o.heads)-1]
	}
	o.parts = append(o.parts, p)
}

// addFile cuts a file's rows wherever a comment hangs beneath one.
func (o *outline) addFile(f *file, comments []*comment) {
	if f.From != "" {
		o.add(f, part{kind: remark, words: "review.renamedFrom"})
	}
	if key := f.remark(); key != "" {
		o.add(f, part{kind: remark, words: key})
	}
	rows, done := o.rowsOf(f), 0
	beneath := func(c *comment) (row int) {
		if c.last != document.NoLine {
			_, row = rows.Of(c.last)
		}
		return row
	}
	addRows := func(to int) {
		if done < to {
			o.add(f, part{kind: code, from: done, to: to})
			done = to
		}
	}
	slices.SortStableFunc(comments, func(a, b *comment) int { return cmp.Compare(beneath(a), beneath(b)) })
	for _, c := range comments {
		addRows(beneath(c))
		o.add(f, part{kind: commented, comment: c})
	}
	addRows(rows.Len())
}

func (o *outline) rowsOf(f *file) *document.Rows { return f.patch.Rows(o.split) }

func start(index int) document.Spot { return document.Spot{Key: int64(index + 1)} }

// at returns the index of the part nearest to a spot. There must be one.
func (o *outline) at(spot document.Spot) int {
	return int(max(1, min(spot.Key, int64(len(o.parts))))) - 1
}

// partAt returns the part nearest to a spot, and in code which of its file's rows that is.
func (o *outline) partAt(spot document.Spot) (p part, row int) {
	if len(o.parts) == 0 {
		return part{kind: aside, head: -1}, 0
	}
	p = o.parts[o.at(spot)]
	return p, min(p.from+spot.Offset/document.RowSpan, max(p.to-1, 0))
}

// rowSpot returns where a row of the file under a heading starts, or else the heading.
func (o *outline) rowSpot(head, row int) document.Spot {
	for i := head; i < len(o.parts) && o.parts[i].head == head; i++ {
		if p := o.parts[i]; p.kind == code && row < p.to {
			return document.Spot{Key: start(i).Key, Offset: max(row-p.from, 0) * document.RowSpan}
		}
	}
	return start(head)
}

// step returns the row before (-1) or after (1) a spot, or the spot itself at either end.
func (o *outline) step(spot document.Spot, direction int) document.Spot {
	p, row := o.partAt(spot)
	i := o.at(spot)
	switch next := i + direction; {
	case p.kind == code && p.from <= row+direction && row+direction < p.to:
		return document.Spot{Key: start(i).Key, Offset: (row + direction - p.from) * document.RowSpan}
	case next < 0 || next >= len(o.parts):
		return spot
	case direction < 0:
		return o.lastRow(next)
	default:
		return start(next)
	}
}

func (o *outline) lastRow(index int) document.Spot {
	p := o.parts[index]
	return document.Spot{Key: start(index).Key, Offset: max(p.to-p.from-1, 0) * document.RowSpan}
}

// lineAt returns the line in a row, on the side that is preferred if it has one.
func (o *outline) lineAt(f *file, row int, old bool) int {
	rows := o.rowsOf(f)
	if line := rows.LineAt(row, old); line != document.NoLine {
		return line
	}
	return rows.LineAt(row, !old)
}

// place is a spot in terms that outlast an outline.
type place struct {
	path    string
	comment *comment
	// A place in code has a patch, a line in it, and that line's anchor for any other patch.
	patch  *document.Patch
	line   int
	anchor Anchor
	offset int // from the start of the line, the comment or the heading
}

func (o *outline) placeOf(spot document.Spot) place {
	p, row := o.partAt(spot)
	at := place{comment: p.comment, offset: spot.Offset}
	if p.file != nil {
		at.path = p.file.Path
	}
	if p.kind != code {
		return at
	}
	at.patch, at.line = p.file.patch, o.lineAt(p.file, row, false)
	lines := at.patch.Lines
	if lines[at.line].Sign == document.Hunk {
		at.line = min(at.line+1, len(lines)-1)
	}
	first, _ := o.rowsOf(p.file).Of(at.line)
	at.offset = spot.Offset - (first-p.from)*document.RowSpan
	at.anchor = anchorOf(lines, lines[at.line].Sign == document.Removed, at.line, at.line, 1)
	return at
}

// spotOf returns where a place is now, or what has taken its place.
func (o *outline) spotOf(at place) document.Spot {
	if at.comment != nil {
		if i := slices.IndexFunc(o.parts, func(p part) bool { return p.comment == at.comment }); i >= 0 {
			return document.Spot{Key: start(i).Key, Offset: at.offset}
		}
		at.patch, at.line, at.anchor, at.offset = at.comment.patch, at.comment.last, at.comment.Anchor, 0
	}
	i, listed := o.index[at.path]
	if !listed {
		if i = sort.Search(len(o.files), func(i int) bool { return o.files[i].Path >= at.path }); len(o.files) == 0 {
			return start(0)
		}
		return start(o.heads[min(i, len(o.heads)-1)])
	}
	f := o.files[i]
	if at.patch != nil && at.patch != f.patch {
		at.line, _, _ = at.anchor.find(f.patch)
	}
	if at.patch == nil || at.line == document.NoLine {
		return start(o.heads[i])
	}
	rows := o.rowsOf(f)
	first, _ := rows.Of(at.line)
	offset := max(0, min(first*document.RowSpan+at.offset, rows.Len()*document.RowSpan-1))
	spot := o.rowSpot(o.heads[i], offset/document.RowSpan)
	if p, _ := o.partAt(spot); p.kind == code {
		spot.Offset += offset % document.RowSpan
	}
	return spot
}
