package review

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/views/internal/control"
	"orca/views/internal/document"
)

// FocusGained implements fyne.Focusable.
func (d *diff) FocusGained() {
	d.focused = true
	d.Refresh()
}

// FocusLost implements fyne.Focusable.
func (d *diff) FocusLost() {
	d.focused, d.shifted = false, false
	d.Refresh()
}

func isShift(key fyne.KeyName) bool {
	return key == desktop.KeyShiftLeft || key == desktop.KeyShiftRight
}

// KeyDown implements desktop.Keyable.
func (d *diff) KeyDown(event *fyne.KeyEvent) { d.shifted = d.shifted || isShift(event.Name) }

// KeyUp implements desktop.Keyable.
func (d *diff) KeyUp(event *fyne.KeyEvent) { d.shifted = d.shifted && !isShift(event.Name) }

// TypedRune implements fyne.Focusable.
func (d *diff) TypedRune(r rune) {
	switch r {
	case 'j', 'J':
		d.walk(1, r == 'J')
	case 'k', 'K':
		d.walk(-1, r == 'K')
	case ' ':
		d.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	default:
		d.pane.typed(r)
	}
}

// TypedKey implements fyne.Focusable.
func (d *diff) TypedKey(event *fyne.KeyEvent) {
	p, _ := d.partAt(d.current())
	switch key := event.Name; {
	case len(d.parts) == 0:
		d.Reader.TypedKey(event)
	case key == fyne.KeyDown:
		d.walk(1, d.shifted)
	case key == fyne.KeyUp:
		d.walk(-1, d.shifted)
	case key == fyne.KeyLeft || key == fyne.KeyRight:
		d.old = d.split && key == fyne.KeyLeft
		d.Refresh()
	case key == fyne.KeyHome:
		d.jumpTo(start(0))
	case key == fyne.KeyEnd:
		d.jumpTo(d.lastRow(len(d.parts) - 1))
	case control.IsEnter(key):
		d.activate()
	case (key == fyne.KeyDelete || key == fyne.KeyBackspace) && p.comment != nil:
		d.pane.desk.remove(d.pane.session, p.comment)
	case key == fyne.KeyEscape && (d.origin != d.cursor || d.HasSelection()):
		d.jumpTo(d.cursor)
	default:
		d.Reader.TypedKey(event)
	}
}

// TypedShortcut implements fyne.Shortcutable. With no text selected, Copy takes the picked lines.
func (d *diff) TypedShortcut(shortcut fyne.Shortcut) {
	if _, copies := shortcut.(*fyne.ShortcutCopy); copies && !d.HasSelection() {
		f, picked := d.pickedLines()
		var lines []string
		for _, i := range picked {
			if line := f.patch.Lines[i]; line.Sign != document.Hunk {
				lines = append(lines, line.Text)
			}
		}
		if lines != nil {
			d.CopyText(strings.Join(lines, "\n"))
		}
	} else if !d.pane.shortcut(shortcut) {
		d.Reader.TypedShortcut(shortcut)
	}
}

// catchUp brings the cursor into a view that has been scrolled away from it, and reports whether it had to.
func (d *diff) catchUp() bool {
	spot := d.current()
	if spot == d.cursor {
		return false
	}
	for _, place := range slices.Backward(d.Places()) {
		if place.Box.Y >= headingHeight {
			spot = place.Spot
		}
	}
	d.jumpTo(spot)
	return true
}

func (d *diff) jumpTo(spot document.Spot) {
	d.Deselect()
	d.moveTo(spot, false)
	d.follow()
}

// walk moves the cursor by a row. Extending, it passes over comments.
func (d *diff) walk(direction int, extend bool) {
	if len(d.parts) == 0 || d.catchUp() {
		return
	}
	from, _ := d.partAt(d.origin)
	extend = extend && from.kind == code
	next := d.step(d.cursor, direction)
	for p, _ := d.partAt(next); extend && p.kind != code; p, _ = d.partAt(next) {
		further := d.step(next, direction)
		if further == next || p.kind == heading {
			return
		}
		next = further
	}
	d.Deselect()
	d.moveTo(next, extend)
	d.follow()
}

// activate does what Enter does to the part under the cursor.
func (d *diff) activate() {
	switch p, _ := d.partAt(d.cursor); {
	case len(d.parts) == 0 || d.catchUp():
	case p.kind == heading:
		d.fold(p.file)
	case p.kind == commented:
		d.edit(p.comment)
	default:
		d.startComment()
	}
}

// leap moves to the next row in a direction that is wanted, and shows what leads up to it.
func (d *diff) leap(direction int, wanted func(document.Spot) bool) {
	for at := d.current(); len(d.parts) > 0; {
		next := d.step(at, direction)
		if next == at {
			return
		}
		if at = next; wanted(at) {
			d.Deselect()
			d.moveTo(at, false)
			d.Jump(document.Anchor{Spot: at, Shift: -min(headingHeight+4*document.CodeHeight, d.Size().Height/3)})
			return
		}
	}
}

// startsChange reports whether a row is the first of a run of changed ones.
func (d *diff) startsChange(spot document.Spot) bool {
	p, row := d.partAt(spot)
	changed := func(row int) bool {
		sign := p.file.patch.Lines[d.lineAt(p.file, row, false)].Sign
		return sign == document.Added || sign == document.Removed
	}
	return p.kind == code && changed(row) && (row == 0 || !changed(row-1))
}

// stepFile shows the file before (-1) or after (1) the current one.
func (d *diff) stepFile(direction int) {
	i := len(d.files)
	if f := d.currentFile(); f != nil {
		i = d.index[f.Path]
	}
	if len(d.files) > 0 {
		d.showFile(d.files[max(0, min(i+direction, len(d.files)-1))])
	}
}

// nextComment shows the comment after the cursor's, round the end.
func (d *diff) nextComment() {
	p, _ := d.partAt(d.cursor)
	if comments := d.pane.session.comments; len(comments) > 0 {
		d.showComment(comments[(slices.Index(comments, p.comment)+1)%len(comments)])
	}
}
