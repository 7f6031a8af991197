package chatpane

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// IconChanges stands for a chat's changed files.
const IconChanges paint.Icon = `<path d="M14 2.5H7Q4.5 2.5 4.5 5V19Q4.5 21.5 7 21.5H17Q19.5 21.5 19.5 19V8ZM12 7.5V13.5M9 10.5H15M9 17H15"/>`

// tally is the button that counts a chat's uncommitted lines, and opens its changes.
type tally struct {
	widget.BaseWidget
	control.Pressable
	kit   *look.Kit
	label *control.Label
}

const tallyIndent = 12 + 14 + 6

func newTally(kit *look.Kit, onTapped func()) *tally {
	t := &tally{kit: kit, label: control.NewLine(kit, "", kit.Small())}
	t.Pressable = control.NewPressable(t, onTapped)
	t.ExtendBaseWidget(t)
	return t
}

func (t *tally) show(checkout *chat.Checkout) {
	spans := document.Tally(t.kit, checkout.Added, checkout.Removed)
	switch {
	case checkout.Files == 0:
		spans = []text.Span{{Text: t.kit.Words.Text("review.changes"), Style: t.kit.Small()}}
	case checkout.Added+checkout.Removed == 0:
		spans = []text.Span{{Text: t.kit.Words.Count("review.files", checkout.Files), Style: t.kit.Small()}}
	}
	for i := range spans {
		spans[i].Style.Size = look.ControlSize
	}
	t.label.SetSpans(spans...)
}

func (t *tally) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(t, t.kit.Text, t.draw, func() fyne.Size { return fyne.NewSize(tallyIndent+t.label.NaturalWidth()+12, control.Height) })
}

func (t *tally) draw(s *paint.Surface, size fyne.Size) {
	colors, whole := t.kit.Colors, control.Whole(size)
	if t.Hovered() {
		s.Rect(whole, control.Wash(colors), look.ControlRadius)
	}
	if s.Frame(whole, control.Border(colors), look.ControlRadius); t.Focused() {
		control.FocusRing(s, whole, colors)
	}
	s.Icon(IconChanges, colors.Text, text.Box{X: 12, Width: 14, Height: size.Height})
	s.Object(t.label, text.Box{X: tallyIndent, Width: t.label.NaturalWidth(), Height: size.Height})
}

// showTurnFile shows a file that a turn changed. An earlier turn's is somewhere in the
// branch, and outside a repository there is only the file itself.
func (p *Pane) showTurnFile(turn chat.Position, change chat.Change) {
	_, to := p.history.Window()
	later := slices.ContainsFunc(p.history.Items(), func(item chat.Item) bool { return item.Position > turn && item.Kind == chat.KindTurn })
	switch {
	case p.summary.Checkout == nil:
		p.intents.OpenPath(change.Path, document.FirstLine(change.Patch))
	case later || to != chat.End || p.summary.Status != chat.Idle:
		p.intents.ShowChanges(chat.WholeBranch, change.Path)
	default:
		p.intents.ShowChanges(chat.LastTurn, change.Path)
	}
}
