package chatpane

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// placeholder stands where the transcript would, in a chat that is new or
// can't be loaded, and says what to do next.
type placeholder struct {
	widget.BaseWidget
	kit                  *look.Kit
	icon                 paint.Icon
	tint                 color.NRGBA
	title, advice, notes *control.Label
	reload               *control.Button
	offers               offers
}

func newPlaceholder(kit *look.Kit, onReload func()) *placeholder {
	p := blankPlaceholder(kit, onReload)
	p.ExtendBaseWidget(p)
	return p
}

func blankPlaceholder(kit *look.Kit, onReload func()) *placeholder {
	p := &placeholder{
		kit:    kit,
		title:  control.NewLabel(kit, "", text.Style{Size: 18, Bold: true, Color: kit.Colors.Text}),
		advice: control.NewLabel(kit, "", text.Style{Size: look.BodySize, Color: kit.Colors.Muted}),
		notes:  control.NewLabel(kit, "", kit.Small()),
		reload: control.NewButton(kit, control.Outline, kit.Words.Text("chatpane.reload"), onReload),
	}
	for _, label := range []*control.Label{p.title, p.advice, p.notes} {
		label.Align = fyne.TextAlignCenter
	}
	p.title.Lines, p.notes.Lines = 2, 3
	return p
}

func (p *placeholder) showNew(agent chat.Agent, dir string, cleared bool) {
	words, advice := p.kit.Words, "chatpane.newAdvice"
	if cleared {
		advice = "chatpane.cleared"
	} else if agent.Scripted {
		advice = "chatpane.newAdviceScripted"
	}
	args := i18n.Args{"Agent": agent.Title, "Folder": hostpath.Base(dir)}
	p.icon, p.tint, p.reload.Hidden = look.IconChat, p.kit.Colors.Accent, true
	p.show(words.Fill("chatpane.newTitle", args), words.Fill(advice, args), dir)
}

func (p *placeholder) showUnloadable(refusal *chat.Refusal) {
	words := p.kit.Words
	p.icon, p.tint, p.reload.Hidden = look.IconWarning, p.kit.Colors.Failed, false
	p.show(words.Text("chatpane.unloadable"), words.Refusal(refusal), strings.Join(words.Particulars(refusal), "\n"))
}

func (p *placeholder) show(title, advice, notes string) {
	p.title.SetText(title)
	p.advice.SetText(advice)
	p.notes.SetText(notes)
	p.Refresh()
}

func (p *placeholder) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(p, p.kit.Text, p.draw, func() fyne.Size { return fyne.Size{} })
}

func (p *placeholder) draw(s *paint.Surface, size fyne.Size) {
	const widest, tile, gap = 440, 44, 8
	_, width := look.ColumnIn(size.Width)
	width = min(width, widest)
	centred := func(y, width, height float32) text.Box {
		return text.Box{X: float32(int(size.Width-width) / 2), Y: y, Width: width, Height: height}
	}
	labels := []*control.Label{p.title, p.advice}
	if p.notes.Text() != "" {
		labels = append(labels, p.notes)
	}
	var height float32
	for _, label := range labels {
		height += label.HeightFor(width) + gap
	}
	if p.reload.Visible() {
		height += gap + control.Height
	}

	y := max(0, float32(int(size.Height-height)/2))
	if y >= tile {
		badge := centred(y-tile/2-gap, tile, tile)
		s.Rect(badge, look.Fade(p.tint, 0.12), look.BubbleRadius)
		s.Icon(p.icon, p.tint, control.Inset(badge, 11))
		y += tile/2 + gap
	}
	for _, label := range labels {
		s.Object(label, centred(y, width, label.HeightFor(width)))
		y += label.HeightFor(width) + gap
	}
	p.offers.draw(s, centred(y, width, size.Height-y)) // beneath the rest, so that nothing moves when they arrive
	if p.reload.Visible() {
		s.Object(p.reload, centred(y+gap, p.reload.MinSize().Width, control.Height))
	}
}
