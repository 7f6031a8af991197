package review

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/views/internal/control"
	"orca/views/internal/document"
)

// hover is the row at a point, and where in the row that is.
type hover struct {
	document.Spot
	old, inGutter bool
}

// hoverAt returns the zero hover for a point that is on no row, or on the pinned heading.
func (d *diff) hoverAt(at fyne.Position) hover {
	for _, place := range d.Places() {
		box := place.Box
		if at.Y < box.Y || at.Y >= box.Y+box.Height || at.X >= box.X+box.Width {
			continue
		}
		h := hover{Spot: place.Spot, old: d.split && at.X < box.Width/2}
		if p, _ := d.partAt(place.Spot); p.kind != heading && p.file != nil && at.Y < headingHeight {
			return hover{}
		} else if p.kind == code {
			h.inGutter = at.X < d.column(box, h.old).X+d.rowsOf(p.file).Gutter(d.pane.kit)-2
		}
		return h
	}
	return hover{}
}

func (d *diff) hover(h hover) {
	if h != d.hovered {
		d.hovered = h
		d.Refresh()
	}
}

// MouseIn implements desktop.Hoverable.
func (d *diff) MouseIn(event *desktop.MouseEvent) { d.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (d *diff) MouseMoved(event *desktop.MouseEvent) {
	d.Reader.MouseMoved(event)
	d.hover(d.hoverAt(event.Position))
}

// MouseOut implements desktop.Hoverable.
func (d *diff) MouseOut() {
	d.Reader.MouseOut()
	d.hover(hover{})
}

// Scrolled implements fyne.Scrollable.
func (d *diff) Scrolled(event *fyne.ScrollEvent) {
	d.hovered = hover{}
	d.Reader.Scrolled(event)
}

// Cursor implements desktop.Cursorable.
func (d *diff) Cursor() desktop.Cursor {
	if d.hovered.inGutter {
		return desktop.PointerCursor
	}
	return d.Reader.Cursor()
}

// MouseDown implements desktop.Mouseable. In the gutter it starts to pick
// rows for a comment, and elsewhere to select text.
func (d *diff) MouseDown(event *desktop.MouseEvent) {
	h := d.hoverAt(event.Position)
	if event.Button != desktop.MouseButtonPrimary || h == (hover{}) {
		d.Reader.MouseDown(event)
		return
	}
	extend := event.Modifier&fyne.KeyModifierShift != 0 && d.sameFile(d.origin, h.Spot)
	if !extend {
		d.old = h.old
	}
	d.moveTo(h.Spot, extend)
	if d.picking = h.inGutter; d.picking {
		d.Deselect()
		control.Focus(d)
	}
	if d.Refresh(); !d.picking {
		d.Reader.MouseDown(event)
	}
}

// Dragged implements fyne.Draggable. A selection of text picks its rows too.
func (d *diff) Dragged(event *fyne.DragEvent) {
	if !d.picking {
		d.Reader.Dragged(event)
		if from, to := d.Selection(); d.HasSelection() {
			to.Offset = max(0, to.Offset-1)
			d.moveTo(from, false)
			d.moveTo(to, true)
		}
		return
	}
	next := d.hoverAt(fyne.NewPos(0, event.Position.Y)).Spot
	if y := event.Position.Y; y < headingHeight {
		next = d.step(d.cursor, -1)
	} else if y >= d.Size().Height {
		next = d.step(d.cursor, 1)
	}
	if p, _ := d.partAt(next); next.Key > 0 && p.kind == code {
		d.hovered = hover{}
		d.moveTo(next, true)
		d.follow()
	}
}

// DragEnd implements fyne.Draggable.
func (d *diff) DragEnd() {
	if !d.endPicking() {
		d.Reader.DragEnd()
	}
}

// Tapped implements fyne.Tappable.
func (d *diff) Tapped(event *fyne.PointEvent) {
	if !d.endPicking() {
		d.Reader.Tapped(event)
	}
}

func (d *diff) endPicking() (was bool) {
	if was, d.picking = d.picking, false; was {
		d.startComment()
	}
	return was
}

// TappedSecondary implements fyne.SecondaryTappable. Outside the picked rows it moves the cursor first.
func (d *diff) TappedSecondary(event *fyne.PointEvent) {
	h := d.hoverAt(event.Position)
	p, row := d.partAt(h.Spot)
	if f, first, last := d.picked(); h != (hover{}) && (p.file != f || row < first || row > last) {
		d.old = h.old
		d.moveTo(h.Spot, false)
	}
	control.Focus(d)
	d.Refresh()
	d.Reader.TappedSecondary(event)
}
