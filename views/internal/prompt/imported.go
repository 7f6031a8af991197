package prompt

import (
	"strings"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// Remark is what there is to say about one chat of an import.
type Remark struct {
	Name    string
	Lines   []string
	Skipped bool
}

// Imported tells how an import went.
func Imported(kit *look.Kit, canvas fyne.Canvas, summary []string, remarks []Remark) {
	const indent, mostLines = 24, 16
	d := newDialog(kit, kit.Words.Text("import.title"))
	d.say("", strings.Join(summary, "\n"))
	var blocks []document.Block
	for _, remark := range remarks {
		name := text.Span{Text: document.Revealed(remark.Name), Style: text.Style{Size: look.ControlSize, Bold: true, Color: kit.Colors.Text}}
		heading := &document.Line{Icon: look.IconInfo, IconColor: kit.Colors.Muted, Words: []text.Span{name}}
		if remark.Skipped {
			heading.Icon, heading.IconColor = look.IconWarning, kit.Colors.Failed
		}
		why := document.Literal(strings.Join(remark.Lines, "\n"), text.Style{Size: look.ControlSize, Color: kit.Colors.Muted})
		blocks = append(blocks, heading, document.Inset(why, document.Margins{Left: indent, Bottom: control.Gap}))
	}
	if blocks != nil {
		list := document.NewView(kit)
		list.SetLines(blocks)
		d.add(list, func(width float32) float32 { return list.HeightFor(width, mostLines*document.LineHeight) })
		d.elastic = list
	}
	done := d.offer(control.Outline, "import.dismiss", func() {})
	d.show(canvas, 560)
	d.sheet.Passing = true
	canvas.Focus(done)
}
