package prompt

import (
	"fyne.io/fyne/v2"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

const pathWidth = 540

// SaveAs asks for the path of a file, with the last mistake if there was one.
func SaveAs(kit *look.Kit, canvas fyne.Canvas, title, path, mistake string, save func(path string)) {
	d := newDialog(kit, title)
	d.say("", kit.Words.Text("export.where"))
	field := d.addField("", path)
	if mistake != "" {
		label := control.NewLabel(kit, mistake, text.Style{Size: look.SmallSize, Color: kit.Colors.Failed})
		label.Lines = 4
		d.add(label, label.HeightFor)
	}
	d.askFor(field, canvas, pathWidth, "export.save", save)
}

// Replace asks whether to save over a file. Enter alone keeps it.
func Replace(kit *look.Kit, canvas fyne.Canvas, name string, confirmed func()) {
	confirmLoss(kit, canvas, kit.Words.Fill("export.replaceTitle", i18n.Args{"Name": name}), "export.replaceBody", "export.replace", confirmed)
}
