package prompt

import (
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	dialogPadding = 20
	partGap       = 12
	narrow        = 420 // the width of a short question
	leastElastic  = 42
	leastGaps     = 0.25 // of their usual size
)

// dialog is a title, a column of parts, and a row of buttons at the right.
type dialog struct {
	widget.BaseWidget
	kit     *look.Kit
	sheet   *Sheet
	parts   []part
	buttons []*control.Button
	trouble *control.Label // a part once it has words
	// elastic is the part that gives way in a low window, if any.
	elastic fyne.CanvasObject
}

type part struct {
	object    fyne.CanvasObject
	heightFor func(width float32) float32
	close     bool // to the next part
	natural   bool // no wider than it needs
	spare     bool // left out of a window that is too low for all
}

func (p part) gap() float32 {
	if p.close {
		return partGap / 3
	}
	return partGap
}

func newDialog(kit *look.Kit, title string) *dialog {
	d := &dialog{kit: kit, trouble: control.NewLabel(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Failed})}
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

// confirm shows the dialog with a way to go ahead. Enter alone cancels.
func (d *dialog) confirm(canvas fyne.Canvas, width float32, emphasis control.Emphasis, key string, confirmed func()) {
	cancel := d.offer(control.Outline, "prompt.cancel", func() {})
	d.offer(emphasis, key, confirmed)
	d.show(canvas, width)
	canvas.Focus(cancel)
}

// confirmLoss asks in one paragraph before something is thrown away.
func confirmLoss(kit *look.Kit, canvas fyne.Canvas, title, bodyKey, buttonKey string, confirmed func()) {
	d := newDialog(kit, title)
	d.say("", kit.Words.Text(bodyKey))
	d.confirm(canvas, narrow, control.Danger, buttonKey, confirmed)
}

// addField adds a field of one line.
func (d *dialog) addField(placeholder, content string) *control.Field {
	field := control.NewField(d.kit, placeholder)
	field.Editor.SetText(content)
	d.add(field, func(float32) float32 { return control.Height + 4 })
	return field
}

// askFor shows the dialog with a way to submit that field, once it isn't blank.
func (d *dialog) askFor(field *control.Field, canvas fyne.Canvas, width float32, key string, submit func(typed string)) {
	typed := func() string { return strings.TrimSpace(field.Editor.Text()) }
	d.offer(control.Outline, "prompt.cancel", func() {})
	confirm := d.offer(control.Primary, key, func() { submit(typed()) })
	field.OnSubmit = func() { confirm.Tapped(nil) }
	field.Editor.OnChanged = func() { confirm.SetEnabled(typed() != "") }
	field.Editor.OnChanged()
	field.Editor.SelectAll()
	d.show(canvas, width)
	canvas.Focus(field.Editor)
}

// showTrouble says beneath the rest why what was asked for wasn't done.
func (d *dialog) showTrouble(refusal *chat.Refusal) {
	if d.trouble.Text() == "" {
		d.add(d.trouble, d.trouble.HeightFor)
	}
	d.trouble.SetText(refusalText(d.kit, refusal))
	d.rearrange()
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

// fitted is a part with the room that it gets.
type fitted struct {
	part
	height, beneath float32
}

// fit makes up for height that is lacking: the spare parts go, then the elastic one gives way, and then the gaps.
func (d *dialog) fit(width, lacking float32) (parts []fitted) {
	for _, p := range d.parts {
		if height := p.heightFor(width); p.spare && lacking > 0 {
			lacking -= height + p.gap()
		} else {
			parts = append(parts, fitted{p, height, p.gap()})
		}
	}
	var gaps float32
	for i, p := range parts {
		if gaps += p.beneath; p.object == d.elastic {
			parts[i].height = max(p.height-lacking, min(p.height, leastElastic))
			lacking -= p.height - parts[i].height
		}
	}
	kept := max(leastGaps, min(1, 1-lacking/gaps))
	for i := range parts {
		parts[i].beneath = float32(int(parts[i].beneath * kept))
	}
	return parts
}

// draw keeps the buttons in view even when the window is too low for the rest.
func (d *dialog) draw(s *paint.Surface, size fyne.Size) {
	width := max(1, size.Width-2*dialogPadding)
	boxes, height := control.Flow(d.buttons, width)
	buttonsTop, y := size.Height-dialogPadding-height, float32(dialogPadding)
	for _, p := range d.fit(width, d.HeightFor(size.Width, math.MaxFloat32)-size.Height) {
		box := text.Box{X: dialogPadding, Y: y, Width: width, Height: min(p.height, buttonsTop-y)}
		if p.natural {
			box.Width = min(width, p.object.MinSize().Width)
		}
		if box.Height > 0 {
			if _, isStrip := p.object.(*control.Strip); isStrip {
				control.Tray(s, box, d.kit.Colors)
			}
			s.Object(p.object, box)
		}
		y += box.Height + p.beneath
	}
	widest := slices.MaxFunc(boxes, func(a, b text.Box) int { return int(a.X + a.Width - b.X - b.Width) })
	for i, box := range boxes {
		box.X, box.Y = box.X+dialogPadding+width-widest.X-widest.Width, box.Y+buttonsTop
		s.Object(d.buttons[i], box)
	}
}

func (d *dialog) warn(sentence string) {
	label := control.NewLabel(d.kit, sentence, text.Style{Size: look.ControlSize, Color: d.kit.Colors.Attention})
	d.add(label, label.HeightFor)
}

func refusalText(kit *look.Kit, refusal *chat.Refusal) string {
	return strings.Join(kit.Words.Explain(refusal), "\n")
}
