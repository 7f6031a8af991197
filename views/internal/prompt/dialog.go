package prompt

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	dialogPadding = 20
	partGap       = 12
	leastElastic  = 42
)

// dialog is a title, a column of parts, and a row of buttons at the right.
type dialog struct {
	widget.BaseWidget
	kit     *look.Kit
	sheet   *Sheet
	parts   []part
	buttons []*control.Button
	// elastic is the part that gives way in a low window, if any.
	elastic fyne.CanvasObject
}

type part struct {
	object    fyne.CanvasObject
	heightFor func(width float32) float32
	close     bool // to the next part
	natural   bool // no wider than it needs
}

func (p part) gap() float32 {
	if p.close {
		return partGap / 3
	}
	return partGap
}

func newDialog(kit *look.Kit, title string) *dialog {
	d := &dialog{kit: kit}
	d.ExtendBaseWidget(d)
	heading := control.NewLabel(kit, title, text.Style{Size: 16, Bold: true, Color: kit.Colors.Text})
	heading.Lines = 2
	d.add(heading, heading.HeightFor)
	return d
}

func (d *dialog) add(object fyne.CanvasObject, heightFor func(float32) float32) {
	d.parts = append(d.parts, part{object: object, heightFor: heightFor})
}

// rearrange lays the parts out again, even if the sheet can't change its size.
func (d *dialog) rearrange() {
	d.sheet.Refresh()
	d.Refresh()
}

// say adds a paragraph, after a lead-in in bold if there is one.
func (d *dialog) say(lead, sentence string) {
	style := text.Style{Size: look.ControlSize, Color: d.kit.Colors.Muted}
	label := control.NewLabel(d.kit, sentence, style)
	if lead != "" {
		strong := text.Style{Size: look.ControlSize, Bold: true, Color: d.kit.Colors.Text}
		if sentence != "" {
			lead += "\n"
		}
		label.SetSpans(text.Span{Text: lead, Style: strong}, text.Span{Text: sentence, Style: style})
	}
	d.add(label, label.HeightFor)
}

// offer adds a button that closes the dialog and then answers.
func (d *dialog) offer(emphasis control.Emphasis, key string, answer func()) *control.Button {
	button := control.NewButton(d.kit, emphasis, d.kit.Words.Text(key), func() {
		d.sheet.Close()
		answer()
	})
	d.buttons = append(d.buttons, button)
	return button
}

func (d *dialog) show(canvas fyne.Canvas, width float32) {
	d.sheet = ShowSheet(d.kit, canvas, d, width)
}

func (d *dialog) HeightFor(width, limit float32) float32 {
	width -= 2 * dialogPadding
	_, height := control.Flow(d.buttons, width)
	for _, p := range d.parts {
		height += p.heightFor(width) + p.gap()
	}
	return min(limit, height+2*dialogPadding+4)
}

func (d *dialog) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(d, d.kit.Text, d.draw, func() fyne.Size { return fyne.Size{} })
}

// draw keeps the buttons in view even when the window is too low for the rest.
func (d *dialog) draw(s *paint.Surface, size fyne.Size) {
	width := max(1, size.Width-2*dialogPadding)
	boxes, height := control.Flow(d.buttons, width)
	buttonsTop, y := size.Height-dialogPadding-height, float32(dialogPadding)
	lacking := d.HeightFor(size.Width, math.MaxFloat32) - size.Height
	for _, p := range d.parts {
		wanted := p.heightFor(width)
		if p.object == d.elastic {
			wanted = max(wanted-lacking, leastElastic)
		}
		box := text.Box{X: dialogPadding, Y: y, Width: width, Height: min(wanted, buttonsTop-y)}
		if p.natural {
			box.Width = min(width, p.object.MinSize().Width)
		}
		if box.Height > 0 {
			if _, isStrip := p.object.(*control.Strip); isStrip {
				control.Tray(s, box, d.kit.Colors)
			}
			s.Object(p.object, box)
		}
		y += box.Height + p.gap()
	}
	widest := slices.MaxFunc(boxes, func(a, b text.Box) int { return int(a.X + a.Width - b.X - b.Width) })
	for i, box := range boxes {
		box.X, box.Y = box.X+dialogPadding+width-widest.X-widest.Width, box.Y+buttonsTop
		s.Object(d.buttons[i], box)
	}
}
