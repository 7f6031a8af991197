package review

import (
	"slices"

	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// diff shows every file's diff in one scroll, with a cursor on a row.
type diff struct {
	document.Reader
	*outline
	pane *Pane
	form *form

	// The picked rows reach from origin to cursor, within one file.
	origin, cursor document.Spot
	old            bool // side by side, they are on the old side
	picking        bool // a button is held in the gutter
	hovered        hover

	focused, shifted bool
}

func newDiff(pane *Pane) *diff {
	d := &diff{pane: pane, outline: &outline{listing: &listing{}}}
	d.form = newForm(pane.kit, d)
	d.Init(d, pane.kit, document.Behaviour{
		Heading: func(i int) int { return d.parts[i].head }, Under: d.drawUnder, Over: d.drawOver, Moved: d.moved, MenuFor: d.menuFor,
	})
	return d
}

// show takes up a new outline, and keeps the view and the cursor on what they were on.
func (d *diff) show(next *outline) {
	before, s := d.outline, d.pane.session
	d.keepPlace()
	d.outline = next
	d.cursor = rowStart(next.spotOf(s.cursor))
	if len(before.parts) == 0 {
		d.origin = d.cursor
		top := document.Anchor{Spot: next.spotOf(s.top)}
		if next.file(s.top.path) != nil {
			top.Shift = s.shift
		}
		d.Reset(top)
		d.SetContent(d.content())
		return
	}
	if d.origin = rowStart(next.spotOf(before.placeOf(d.origin))); !d.sameFile(d.origin, d.cursor) {
		d.origin = d.cursor
	}
	anchor, _ := d.Anchor()
	d.Replace(d.content(), func(spot document.Spot) document.Spot {
		if spot.Key == document.Last || spot.Key == 0 || spot == start(0) && anchor.Shift == 0 {
			return spot // the ends stay the ends
		}
		return next.spotOf(before.placeOf(spot))
	})
}

func rowStart(spot document.Spot) document.Spot {
	spot.Offset -= spot.Offset % document.RowSpan
	return spot
}

// keepPlace notes in the session where the view and the cursor are.
func (d *diff) keepPlace() {
	if s := d.pane.session; len(d.parts) > 0 {
		anchor, _ := d.Anchor()
		s.top, s.shift, s.cursor = d.placeOf(anchor.Spot), anchor.Shift, d.placeOf(d.cursor)
	}
}

// empty lets go of the outline, for another chat's or another scope's.
func (d *diff) empty() {
	d.keepPlace()
	d.outline, d.picking = &outline{listing: &listing{}}, false
	d.Reset(document.Anchor{})
	d.Refresh()
}

func (d *diff) sameFile(a, b document.Spot) bool {
	one, _ := d.partAt(a)
	other, _ := d.partAt(b)
	return one.file != nil && one.file == other.file
}

// moveTo puts the cursor on a row. Extending, it picks the rows from where it was.
func (d *diff) moveTo(spot document.Spot, extend bool) {
	if p, _ := d.partAt(spot); extend && (p.kind == heading || !d.sameFile(d.origin, spot)) {
		return
	}
	if d.cursor = rowStart(spot); !extend {
		d.origin = d.cursor
	}
}

// follow scrolls to the cursor, clear of the heading that is pinned above it.
func (d *diff) follow() {
	if p, _ := d.partAt(d.cursor); p.kind == heading || p.file == nil {
		d.BringIn(d.cursor, 0)
	} else {
		d.BringIn(d.cursor, headingHeight)
	}
}

// showFile scrolls a file's heading to the top.
func (d *diff) showFile(f *file) {
	d.moveTo(start(d.heads[d.index[f.Path]]), false)
	d.Jump(document.Anchor{Spot: d.cursor})
}

// current returns the part under the cursor if that is in view, and else the one at the top.
func (d *diff) current() (spot document.Spot) {
	for i, place := range d.Places() {
		if i == 0 || place.Spot == d.cursor || place.Key == d.cursor.Key && d.parts[d.at(d.cursor)].kind != code {
			spot = rowStart(place.Spot)
		}
	}
	return spot
}

func (d *diff) currentFile() *file {
	p, _ := d.partAt(d.current())
	return p.file
}

func (d *diff) moved(int, int) { d.pane.files.mark(d.currentFile()) }

// picked returns the file of the picked rows, and the first and the last of them.
func (d *diff) picked() (f *file, first, last int) {
	one, a := d.partAt(d.origin)
	other, b := d.partAt(d.cursor)
	if one.kind != code || other.kind != code {
		return nil, 0, 0
	}
	return one.file, min(a, b), max(a, b)
}

// pickedLines returns the lines in the picked rows. Side by side they are those of
// one side: the other, if the cursor's has none.
func (d *diff) pickedLines() (f *file, lines []int) {
	f, first, last := d.picked()
	for _, old := range []bool{d.old, !d.old} {
		for row := first; f != nil && row <= last; row++ {
			if line := d.rowsOf(f).LineAt(row, old); line != document.NoLine {
				lines = append(lines, line)
			}
		}
		if lines != nil {
			break
		}
	}
	return f, slices.Compact(lines)
}

// startComment opens a form beneath the picked rows.
func (d *diff) startComment() {
	if f, lines := d.pickedLines(); f != nil {
		if c := newComment(f, lines); c != nil {
			d.pane.session.comments = append(d.pane.session.comments, c)
			d.edit(c)
		}
	}
}

// edit opens a comment's form, in place of any other. Nil only closes the one that is open.
func (d *diff) edit(c *comment) {
	s := d.pane.session
	if last := s.editing; last != nil && last != c && last.blank() {
		s.comments = slices.DeleteFunc(s.comments, func(other *comment) bool { return other == last })
	}
	s.editing, s.outcome = c, outcome{}
	d.Deselect()
	d.pane.rebuild()
	if c != nil {
		d.showComment(c)
		d.form.field.Focus()
	}
}

func (d *diff) showComment(c *comment) {
	if f := d.file(c.Path); f != nil && d.pane.session.folded[f.Path] {
		d.fold(f)
	}
	d.moveTo(d.spotOf(place{path: c.Path, comment: c}), false)
	d.follow()
}

func (d *diff) fold(f *file) {
	d.pane.session.folded[f.Path] = !d.pane.session.folded[f.Path]
	d.pane.rebuild()
	d.moveTo(start(d.heads[d.index[f.Path]]), false)
	d.follow()
}

// column returns the part of a row that is one side's.
func (d *diff) column(row text.Box, old bool) text.Box {
	if half := float32(int(row.Width / 2)); d.split && old {
		row.Width = half
	} else if d.split {
		row.X, row.Width = row.X+half, row.Width-half
	}
	return row
}

// drawUnder marks the rows in view that are picked or commented on.
func (d *diff) drawUnder(s *paint.Surface) {
	for _, place := range d.Places() {
		if p, row := d.partAt(place.Spot); p.kind == code {
			d.markRow(s, place, p.file, row)
		}
	}
}

// drawOver draws what can be acted on, and places the form. Out of view the form
// stands far aside, where it keeps the keyboard.
func (d *diff) drawOver(s *paint.Surface) {
	const farAside = -1e5
	colors := d.pane.kit.Colors
	places := d.Places()
	formBox := text.Box{X: farAside, Width: d.form.Size().Width, Height: d.form.Size().Height}
	for _, place := range places {
		switch p, row := d.partAt(place.Spot); {
		case p.kind == code:
			d.offerComment(s, place, p.file, row)
		case p.kind == commented && p.comment == d.pane.session.editing:
			formBox = text.Box{X: document.Padding, Y: place.Box.Y + commentMargin, Width: commentWidth(place.Box.Width), Height: place.Box.Height - 2*commentMargin}
		case (p.kind == remark || p.kind == aside) && d.focused && place.Spot == d.cursor:
			control.FocusRing(s, place.Box, colors)
		}
	}
	if len(d.parts) > 0 && d.pane.session.editing != nil {
		s.Object(d.form, formBox)
	}
}

func (d *diff) markRow(s *paint.Surface, place document.Place, f *file, row int) {
	colors, rows := d.pane.kit.Colors, d.rowsOf(f)
	for _, c := range d.pane.session.comments {
		if line := rows.LineAt(row, c.Old); c.patch == f.patch && c.covers(line) {
			box := d.column(place.Box, c.Old)
			s.Rect(text.Box{X: box.X, Y: box.Y, Width: 3, Height: box.Height}, colors.Attention, 0)
			if c == d.pane.session.editing {
				s.Rect(box, look.Fade(colors.Match, 0.5), 0)
			}
		}
	}
	if in, first, last := d.picked(); d.focused && in == f && first <= row && row <= last {
		box := d.column(place.Box, d.old)
		s.Rect(text.Box{X: box.X, Y: box.Y, Width: 3, Height: box.Height}, colors.Accent, 0)
		if !d.HasSelection() {
			s.Rect(box, look.Fade(colors.Selection, 0.5), 0)
		}
	}
}

// offerComment draws a button on the row under the pointer.
func (d *diff) offerComment(s *paint.Surface, place document.Place, f *file, row int) {
	colors, rows := d.pane.kit.Colors, d.rowsOf(f)
	if line := rows.LineAt(row, d.hovered.old); place.Spot == d.hovered.Spot && line != document.NoLine && f.patch.Lines[line].Sign != document.Hunk {
		box := d.column(place.Box, d.hovered.old)
		plus := text.Box{X: box.X + rows.Gutter(d.pane.kit) - 21, Y: box.Y + 1, Width: 18, Height: 18}
		s.Rect(plus, colors.Accent, 4)
		s.Icon(look.IconPlus, colors.OnAccent, control.Inset(plus, 1))
	}
}

// lineNumber returns the line of the changed file that is nearest to a spot, or 0.
func (d *diff) lineNumber(spot document.Spot) int {
	if p, row := d.partAt(spot); p.kind == code {
		for _, line := range p.file.patch.Lines[d.lineAt(p.file, row, false):] {
			if line.After > 0 {
				return line.After
			}
		}
	}
	return 0
}
