package chatpane

import (
	"cmp"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const headerHeight = 48

// header names the chat and its folder, and opens its menu.
type header struct {
	widget.BaseWidget
	kit          *look.Kit
	name, folder *control.Label
	// tasks counts what runs beside the turn. It has no label while nothing does.
	tasks, more *control.Button
}

func newHeader(kit *look.Kit, onTasks func(), onMore func(at fyne.Position)) *header {
	h := &header{kit: kit, name: control.NewLine(kit, "", kit.Title()), folder: control.NewLine(kit, "", kit.Small())}
	h.more = control.NewIconButton(kit, look.IconMore, func() { onMore(control.Below(h.more)) })
	h.tasks = control.NewButton(kit, control.Quiet, "", onTasks)
	h.tasks.Icon, h.tasks.Trailing = look.IconWorking, look.IconChevronDown
	h.ExtendBaseWidget(h)
	return h
}

func (h *header) show(record chat.Record) {
	name, folder := cmp.Or(record.Name, h.kit.Words.Text("chatpane.unnamed")), filepath.Base(record.Dir)
	if name != h.name.Text() || folder != h.folder.Text() {
		h.name.SetText(name)
		h.folder.SetText(folder)
		h.Refresh()
	}
}

func (h *header) showTasks(count int) {
	var label string
	if count > 0 {
		label = h.kit.Words.Count("chatpane.running", count)
	}
	if label != h.tasks.Label() {
		h.tasks.SetLabel(label)
		h.Refresh()
	}
}

func (h *header) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(h, h.kit.Text, h.draw, func() fyne.Size { return fyne.NewSize(0, headerHeight) })
}

func (h *header) draw(s *paint.Surface, size fyne.Size) {
	const margin, icon, beforeFolder = 16, 14, 12 + 14 + 5
	more := text.Box{X: size.Width - 9 - control.Height, Y: (headerHeight - control.Height) / 2, Width: control.Height, Height: control.Height}
	tasks := more
	if h.tasks.Label() != "" {
		tasks.Width = h.tasks.MinSize().Width
		tasks.X -= tasks.Width + 4
		s.Object(h.tasks, tasks)
	}
	room := max(0, tasks.X-margin-beforeFolder-control.Gap)
	folder := min(h.folder.NaturalWidth(), max(room/3, room-h.name.NaturalWidth()))
	name := float32(int(min(h.name.NaturalWidth(), room-folder)))

	s.Object(h.name, text.Box{X: margin, Width: name, Height: headerHeight - 1})
	s.Icon(look.IconFolder, h.kit.Colors.Muted, text.Box{X: margin + name + 12, Y: (headerHeight - icon) / 2, Width: icon, Height: icon})
	s.Object(h.folder, text.Box{X: margin + name + beforeFolder, Width: folder, Height: headerHeight})
	s.Object(h.more, more)
	s.Rect(text.Box{Y: headerHeight - 1, Width: size.Width, Height: 1}, h.kit.Colors.Line, 0)
}
