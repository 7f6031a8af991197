package review

import (
	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
)

const fileHeight = 26

// files lists the changed files, and marks the one that the diff is at.
type files struct {
	document.Reader
	pane    *Pane
	listing *listing
	marked  *file
	focused bool
}

func newFiles(pane *Pane) *files {
	l := &files{pane: pane, listing: &listing{}}
	l.Init(l, pane.kit, document.Behaviour{})
	return l
}

func (l *files) show(next *listing) {
	if next == l.listing {
		l.Refresh()
		return
	}
	content := document.Content{To: document.Last, Highest: int64(len(next.files)), Block: l.block, Entries: make([]document.Entry, len(next.files))}
	for i := range next.files {
		content.Entries[i] = document.Entry{Key: start(i).Key, Through: start(i).Key, Height: fileHeight}
	}
	if l.listing = next; len(next.files) == 0 {
		l.Reset(document.Anchor{})
	}
	l.SetContent(content)
}

func (l *files) mark(f *file) {
	if f == l.marked {
		return
	}
	if l.marked = f; f != nil && l.listing.file(f.Path) == f {
		l.BringIn(start(l.listing.index[f.Path]), 0)
	} else {
		l.Refresh()
	}
}

// Resize implements fyne.Widget. It keeps the marked file in view.
func (l *files) Resize(size fyne.Size) {
	if f := l.marked; size != l.Size() {
		l.Reader.Resize(size)
		l.marked = nil
		l.mark(f)
	}
}

func (l *files) block(index int) document.Block {
	kit, f := l.pane.kit, l.listing.files[index]
	band := &document.Band{Line: f.line(kit, fileHeight)}
	band.OnTap = func() {
		l.pane.diff.showFile(f)
		control.Focus(l.pane.diff)
	}
	switch {
	case f == l.marked && l.focused:
		band.Fill = look.Fade(kit.Colors.Selection, 0.8)
	case f == l.marked:
		band.Fill = control.Wash(kit.Colors)
	}
	if l.listing.Scope == chat.Uncommitted {
		band.Lead = []document.Action{{Icon: iconTicked, OnTap: func() { l.pane.tick(f) }}}
		if !l.pane.session.ticks.has(f) {
			band.Lead[0].Icon = iconUnticked
		}
	}
	return band
}

// FocusGained implements fyne.Focusable.
func (l *files) FocusGained() {
	l.focused = true
	l.Refresh()
}

// FocusLost implements fyne.Focusable.
func (l *files) FocusLost() {
	l.focused = false
	l.Refresh()
}

// TappedSecondary implements fyne.SecondaryTappable.
func (l *files) TappedSecondary(event *fyne.PointEvent) {
	for _, place := range l.Places() {
		if y := event.Position.Y; place.Box.Y <= y && y < place.Box.Y+place.Box.Height {
			l.pane.diff.showFile(l.listing.files[place.Key-1])
			control.NewMenu(l.pane.kit, l.pane.items(l.pane.fileActions())...).ShowAt(l, event.AbsolutePosition)
		}
	}
}

// TypedRune implements fyne.Focusable.
func (l *files) TypedRune(r rune) {
	switch r {
	case ' ':
		r = 'x'
	case 'n', 'p': // which move a cursor that shows only in the diff
		control.Focus(l.pane.diff)
	}
	l.pane.typed(r)
}

// TypedKey implements fyne.Focusable.
func (l *files) TypedKey(event *fyne.KeyEvent) {
	page, all := max(1, int(l.Size().Height/fileHeight)-1), len(l.listing.files)
	steps := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page, fyne.KeyHome: -all, fyne.KeyEnd: all}
	switch step, moves := steps[event.Name]; {
	case moves:
		l.pane.diff.stepFile(step)
	case control.IsEnter(event.Name):
		control.Focus(l.pane.diff)
	case event.Name != fyne.KeyLeft && event.Name != fyne.KeyRight:
		l.Reader.TypedKey(event)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (l *files) TypedShortcut(shortcut fyne.Shortcut) {
	if !l.pane.shortcut(shortcut) {
		l.Reader.TypedShortcut(shortcut)
	}
}
