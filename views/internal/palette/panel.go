package palette

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/editor"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/prompt"
	"orca/views/internal/text"
)

const (
	panelWidth   = 600
	barHeight    = 48 // of the query, and of the footer
	panelPadding = 6
	iconLeft     = 16
	textLeft     = 42
)

// panel is a query over a list, and perhaps a footer with a note and a button.
type panel struct {
	widget.BaseWidget
	kit       *look.Kit
	icon      paint.Icon
	sheet     *prompt.Sheet
	query     *editor.Editor
	list      *list
	onSubmit  func()
	note      *control.Label
	button    *control.Button
	fixedRows int // that there is room for above a footer
}

func newPanel(kit *look.Kit, icon paint.Icon, placeholder string) *panel {
	config := control.EditorConfig(kit, look.BodySize, placeholder)
	config.SingleLine = true
	p := &panel{kit: kit, icon: icon, query: editor.New(kit.Text, config), list: newList(kit), fixedRows: mostRows - 2}
	p.query.OnKey = p.key
	p.ExtendBaseWidget(p)
	return p
}

func (p *panel) show(canvas fyne.Canvas) {
	p.sheet = prompt.ShowSheet(p.kit, canvas, p, panelWidth)
	canvas.Focus(p.query)
}

func (p *panel) setRows(rows []row, current int) {
	p.list.set(rows, current)
	p.sheet.Refresh()
}

func (p *panel) key(key fyne.KeyName, modifier fyne.KeyModifier) bool {
	switch key {
	case fyne.KeyUp:
		p.list.step(-1)
	case fyne.KeyDown:
		p.list.step(1)
	case fyne.KeyPageUp:
		p.list.step(1 - mostRows)
	case fyne.KeyPageDown:
		p.list.step(mostRows - 1)
	case fyne.KeyReturn, fyne.KeyEnter:
		p.onSubmit()
	case fyne.KeyEscape:
		p.sheet.Dismiss()
	case RemoveChord.KeyName:
		return modifier == RemoveChord.Modifier && p.list.remove(p.list.current)
	default:
		return false
	}
	return true
}

// HeightFor implements prompt.Content. With a footer the height is fixed, so
// that its button stays in one place.
func (p *panel) HeightFor(_, limit float32) float32 {
	height := cmp.Or(p.list.height(), 2*rowHeight)
	if p.button != nil {
		height = float32(p.fixedRows) * rowHeight
	}
	rows := max(1, min(mostRows, int((limit*0.85-p.chrome())/rowHeight)))
	return p.chrome() + min(height, float32(rows)*rowHeight)
}

// chrome returns the height of everything but the list.
func (p *panel) chrome() float32 {
	if p.button != nil {
		return 2*barHeight + 2*panelPadding
	}
	return barHeight + 2*panelPadding
}

func (p *panel) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(p, p.kit.Text, p.draw, func() fyne.Size { return fyne.Size{} })
}

func (p *panel) draw(s *paint.Surface, size fyne.Size) {
	colors := p.kit.Colors
	s.Icon(p.icon, colors.Muted, text.Box{X: iconLeft, Y: (barHeight - look.IconSize) / 2, Width: look.IconSize, Height: look.IconSize})
	width := max(1, size.Width-textLeft-iconLeft)
	height := p.query.HeightFor(width)
	s.Object(p.query, text.Box{X: textLeft, Y: float32(int((barHeight - height) / 2)), Width: width, Height: height})
	s.Rect(text.Box{X: 1, Y: barHeight - 1, Width: size.Width - 2, Height: 1}, colors.Line, 0)
	s.Object(p.list, text.Box{Y: barHeight + panelPadding, Width: size.Width, Height: max(0, size.Height-p.chrome())})
	if p.button == nil {
		return
	}
	top, buttonWidth := size.Height-barHeight, p.button.MinSize().Width
	const inset = (barHeight - control.Height) / 2
	s.Rect(text.Box{X: 1, Y: top, Width: size.Width - 2, Height: 1}, colors.Line, 0)
	s.Object(p.note, text.Box{X: iconLeft, Y: top, Width: size.Width - buttonWidth - 2*iconLeft - inset, Height: barHeight})
	s.Object(p.button, text.Box{X: size.Width - inset - buttonWidth, Y: top + inset, Width: buttonWidth, Height: control.Height})
}
