package chatpane

import (
	"cmp"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
	"orca/views/internal/transcript"
	"orca/views/internal/veil"
)

const headerHeight, counterGap = 48, 4

// header names the chat and its branch or folder, and opens its changes and its menu.
type header struct {
	widget.BaseWidget
	kit          *look.Kit
	name, folder *control.Label
	veiled       paint.Icon // the mark of a status that is said in place of the folder
	// checklist counts the turn's steps, and tasks what runs beside it. One with no label is absent.
	checklist, tasks, more *control.Button
	// workers is the sign that the agent has the tools for them.
	workers *control.Button

	checkout *chat.Checkout // nil outside a repository
	tally    *tally
	overlap  *control.Button
}

func newHeader(kit *look.Kit, onChecklist, onTasks, onWorkers func(), intents Intents) *header {
	h := &header{kit: kit, name: control.NewLine(kit, "", kit.Title()), folder: control.NewLine(kit, "", kit.Small())}
	h.more = control.NewIconButton(kit, look.IconMore, func() { intents.More(control.Below(h.more)) })
	h.tally = newTally(kit, intents.ToggleChanges)
	h.overlap = control.NewIconButton(kit, look.IconWarning, func() { intents.Overlaps(control.Below(h.overlap)) })
	h.overlap.Ink = kit.Colors.Attention
	h.tasks = control.NewButton(kit, control.Quiet, "", onTasks)
	h.tasks.Icon, h.tasks.Trailing = look.IconWorking, look.IconChevronDown
	h.checklist = control.NewButton(kit, control.Quiet, "", onChecklist)
	h.checklist.Icon = look.IconList
	h.workers = control.NewButton(kit, control.Quiet, "", onWorkers)
	h.workers.Icon = transcript.IconWorkers
	h.ExtendBaseWidget(h)
	return h
}

func (p *Pane) showHeader() {
	h := p.header
	if h.show(p.summary); h.tally.HasFocus() && h.checkout == nil || h.overlap.HasFocus() && h.overlaps() == 0 {
		p.Focus()
	}
}

func (h *header) show(summary chat.Summary) {
	name, folder := cmp.Or(summary.Name, h.kit.Words.Text("chatpane.unnamed")), hostpath.Base(summary.Dir)
	if summary.Dir == "" && summary.Origin != nil {
		folder = h.kit.Words.Text("import.folderless")
	}
	if summary.Checkout != nil {
		folder = cmp.Or(document.Revealed(summary.Checkout.Branch), folder)
	}
	if h.veiled = veil.Mark(summary); h.veiled != "" {
		folder = veil.Says(h.kit.Words, summary)
	}
	if name == h.name.Text() && folder == h.folder.Text() && reflect.DeepEqual(summary.Checkout, h.checkout) {
		return
	}
	h.name.SetText(name)
	h.folder.SetText(folder)
	if h.checkout = summary.Checkout; h.checkout != nil {
		h.tally.show(h.checkout)
	}
	h.Refresh()
}

func (h *header) overlaps() int {
	if h.checkout == nil {
		return 0
	}
	return len(h.checkout.Overlaps)
}

// changes returns the buttons about the working tree, from the left, and their
// width. The warning has words where there is room for them.
func (h *header) changes(room float32) (shown []fyne.CanvasObject, width float32) {
	const roomForWords = 760
	if count := h.overlaps(); count > 0 {
		label := ""
		if room >= roomForWords {
			label = h.kit.Words.Count("review.overlaps", count)
		}
		h.overlap.SetLabel(label)
		shown = append(shown, h.overlap)
	}
	if h.checkout != nil {
		shown = append(shown, h.tally)
	}
	for _, button := range shown {
		width += button.MinSize().Width + counterGap
	}
	return shown, width
}

// showCount labels a counter, and reports whether the keyboard was on it as it went.
func (h *header) showCount(counter *control.Button, label string) (lostFocus bool) {
	if label == counter.Label() {
		return false
	}
	lostFocus = label == "" && counter.HasFocus()
	counter.SetLabel(label)
	h.Refresh()
	return lostFocus
}

// counters returns those that have something to count and leave room for the
// chat's name, from the left, and their width. The checklist gives way first.
func (h *header) counters(room float32) (shown []*control.Button, width float32) {
	const leastName = 140
	for _, counter := range []*control.Button{h.tasks, h.workers, h.checklist} {
		if wider := width + counter.MinSize().Width + counterGap; counter.Label() != "" && (shown == nil || wider <= room-leastName) {
			shown, width = slices.Insert(shown, 0, counter), wider
		}
	}
	return shown, width
}

func (h *header) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(h, h.kit.Text, h.draw, func() fyne.Size { return fyne.NewSize(0, headerHeight) })
}

func (h *header) draw(s *paint.Surface, size fyne.Size) {
	const margin, icon, beforeFolder = 16, 14, 12 + 14 + 5
	more := text.Box{X: size.Width - 9 - control.Height, Y: (headerHeight - control.Height) / 2, Width: control.Height, Height: control.Height}
	changes, ofChanges := h.changes(more.X)
	counters, taken := h.counters(more.X - margin - ofChanges)
	x := more.X - taken - ofChanges
	room := max(0, x-margin-beforeFolder-control.Gap)
	folder := min(h.folder.NaturalWidth(), max(room/3, room-h.name.NaturalWidth()))
	name := float32(int(min(h.name.NaturalWidth(), room-folder)))

	s.Object(h.name, text.Box{X: margin, Width: name, Height: headerHeight - 1})
	place := look.IconFolder
	if h.checkout != nil && h.checkout.Branch != "" {
		place = look.IconBranch
	}
	s.Icon(cmp.Or(h.veiled, place), h.kit.Colors.Muted, text.Box{X: margin + name + 12, Y: (headerHeight - icon) / 2, Width: icon, Height: icon})
	s.Object(h.folder, text.Box{X: margin + name + beforeFolder, Width: folder, Height: headerHeight})
	for _, counter := range counters {
		s.Object(counter, text.Box{X: x, Y: more.Y, Width: counter.MinSize().Width, Height: more.Height})
		x += counter.MinSize().Width + counterGap
	}
	for _, button := range changes {
		s.Object(button, text.Box{X: x, Y: more.Y, Width: button.MinSize().Width, Height: more.Height})
		x += button.MinSize().Width + counterGap
	}
	s.Object(h.more, more)
	s.Rect(text.Box{Y: headerHeight - 1, Width: size.Width, Height: 1}, h.kit.Colors.Line, 0)
}
