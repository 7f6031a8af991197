package prompt

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Work is a chat whose work an answer would cut short.
type Work struct {
	Mark       paint.Icon
	Ink        color.NRGBA
	Name, Says string
}

// Quit asks whether to quit all the same. It calls either confirmed or kept. Enter alone keeps.
func Quit(kit *look.Kit, canvas fyne.Canvas, work []Work, confirmed, kept func()) {
	d := newDialog(kit, kit.Words.Count("overview.quitTitle", len(work)))
	d.askToCut(canvas, work, "overview.quitBody", "overview.quitAnyway", confirmed, kept)
}

// QuitImport is [Quit] for when only an import is under way.
func QuitImport(kit *look.Kit, canvas fyne.Canvas, confirmed, kept func()) {
	newDialog(kit, kit.Words.Text("import.quitTitle")).askToCut(canvas, nil, "import.quitBody", "overview.quitAnyway", confirmed, kept)
}

// StopAll asks whether to stop those chats. Enter alone keeps them going.
func StopAll(kit *look.Kit, canvas fyne.Canvas, work []Work, confirmed func()) {
	d := newDialog(kit, kit.Words.Count("overview.stopAllTitle", len(work)))
	d.askToCut(canvas, work, "overview.stopAllBody", "overview.stopAll", confirmed, func() {})
}

func (d *dialog) askToCut(canvas fyne.Canvas, work []Work, bodyKey, buttonKey string, confirmed, kept func()) {
	const width = 480
	d.say("", d.kit.Words.Text(bodyKey))
	if len(work) > 0 {
		list := newWorkList(d.kit, work)
		d.add(list, func(float32) float32 { return float32(len(list.lines))*workLine + 2*workPadding })
	}
	cancel := d.offer(control.Outline, "prompt.cancel", kept)
	d.offer(control.Danger, buttonKey, confirmed)
	d.show(canvas, width)
	d.sheet.OnDismissed = kept
	canvas.Focus(cancel)
}

const workLine, workPadding, mostWorkLines = 26, 6, 6

// workList names the first few chats, and counts the rest.
type workList struct {
	widget.BaseWidget
	kit   *look.Kit
	work  []Work // those that are named
	lines []*control.Label
}

func newWorkList(kit *look.Kit, work []Work) *workList {
	l := &workList{kit: kit, work: work}
	if len(work) > mostWorkLines {
		l.work = work[:mostWorkLines-1]
	}
	for _, w := range l.work {
		line := control.NewLine(kit, "", kit.Small())
		line.SetSpans(text.Span{Text: w.Name, Style: text.Style{Size: look.ControlSize, Bold: true, Color: kit.Colors.Text}},
			text.Span{Text: "  " + w.Says, Style: kit.Small()})
		l.lines = append(l.lines, line)
	}
	if rest := len(work) - len(l.work); rest > 0 {
		l.lines = append(l.lines, control.NewLine(kit, kit.Words.Count("overview.more", rest), kit.Small()))
	}
	l.ExtendBaseWidget(l)
	return l
}

func (l *workList) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(l, l.kit.Text, l.draw, nil)
}

func (l *workList) draw(s *paint.Surface, size fyne.Size) {
	const margin, mark, indent = 12, 15, 35
	control.Tray(s, control.Whole(size), l.kit.Colors)
	for i, line := range l.lines {
		y := float32(workPadding + i*workLine)
		if i < len(l.work) {
			s.Icon(l.work[i].Mark, l.work[i].Ink, text.Box{X: margin, Y: y, Width: mark, Height: workLine})
		}
		s.Object(line, text.Box{X: indent, Y: y, Width: max(1, size.Width-indent-margin), Height: workLine})
	}
}
