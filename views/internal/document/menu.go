package document

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/copying"
)

// TappedSecondary implements fyne.SecondaryTappable.
func (r *Reader) TappedSecondary(event *fyne.PointEvent) {
	if len(r.rows) > 0 {
		control.NewMenu(r.sheet.Kit, r.MenuAt(event.Position)...).ShowAt(r.self, event.AbsolutePosition)
	}
}

// MenuAt returns the menu that a right click at a point opens.
func (r *Reader) MenuAt(at fyne.Position) []*fyne.MenuItem {
	words := r.sheet.Words
	items := []*fyne.MenuItem{{Label: words.Text("document.copy"), Action: r.Copy, Disabled: !r.HasSelection()}}
	if t := r.targetAt(at); t.hint != "" {
		items = append(items, r.CopyItem(words.Text("document.copyAddress"), t.hint))
	}
	if p := r.rowNear(at.Y); r.behaviour.MenuFor != nil && p.y <= at.Y && at.Y < p.bottom() {
		items = append(items, r.behaviour.MenuFor(p.entry)...)
	}
	return append(items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem(words.Text("document.selectAll"), r.SelectAll))
}

// CopyItem is a menu item that puts a text on the clipboard.
func (r *Reader) CopyItem(label, content string) *fyne.MenuItem {
	return fyne.NewMenuItem(label, func() { r.CopyText(content) })
}

// CopyText puts a text on the clipboard, or says that it is too large.
func (r *Reader) CopyText(content string) (copied bool) {
	return copying.To(fyne.CurrentApp().Clipboard(), content, r.sheet.Words, r.Say)
}
