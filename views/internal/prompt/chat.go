package prompt

import (
	"strings"

	"fyne.io/fyne/v2"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
)

const narrow = 420

// Rename asks for a chat's new name, which is never blank.
func Rename(kit *look.Kit, canvas fyne.Canvas, name string, rename func(name string)) {
	d := newDialog(kit, kit.Words.Text("prompt.renameTitle"))
	field := control.NewField(kit, kit.Words.Text("prompt.renameHint"))
	d.add(field, func(float32) float32 { return control.Height + 4 })
	d.offer(control.Outline, "prompt.cancel", func() {})
	typed := func() string { return strings.TrimSpace(field.Editor.Text()) }
	confirm := d.offer(control.Primary, "prompt.rename", func() { rename(typed()) })
	field.OnSubmit = func() { confirm.Tapped(nil) }
	field.Editor.OnChanged = func() { confirm.SetEnabled(typed() != "") }
	field.Editor.SetText(name)
	field.Editor.SelectAll()
	confirm.SetEnabled(typed() != "")
	d.show(canvas, narrow)
	canvas.Focus(field.Editor)
}

// Delete asks whether to delete a chat. Enter alone keeps it.
func Delete(kit *look.Kit, canvas fyne.Canvas, name string, confirmed func()) {
	confirm(kit, canvas, kit.Words.Fill("prompt.deleteTitle", i18n.Args{"Name": name}), "prompt.deleteBody", "prompt.delete", confirmed)
}

// Close asks whether to close a chat that is at work. Enter alone keeps it.
func Close(kit *look.Kit, canvas fyne.Canvas, name string, confirmed func()) {
	confirm(kit, canvas, kit.Words.Fill("prompt.closeTitle", i18n.Args{"Name": name}), "prompt.closeBody", "prompt.stopAndClose", confirmed)
}

func confirm(kit *look.Kit, canvas fyne.Canvas, title, bodyKey, buttonKey string, confirmed func()) {
	d := newDialog(kit, title)
	d.say("", kit.Words.Text(bodyKey))
	cancel := d.offer(control.Outline, "prompt.cancel", func() {})
	d.offer(control.Danger, buttonKey, confirmed)
	d.show(canvas, narrow)
	canvas.Focus(cancel)
}
