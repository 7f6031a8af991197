package prompt

import (
	"fyne.io/fyne/v2"

	"orca/i18n"
	"orca/views/internal/look"
)

// Rename asks for a chat's new name, which is never blank.
func Rename(kit *look.Kit, canvas fyne.Canvas, name string, rename func(name string)) {
	d := newDialog(kit, kit.Words.Text("prompt.renameTitle"))
	d.askFor(d.addField(kit.Words.Text("prompt.renameHint"), name), canvas, narrow, "prompt.rename", rename)
}

// Delete asks whether to delete a chat. Enter alone keeps it.
func Delete(kit *look.Kit, canvas fyne.Canvas, name string, confirmed func()) {
	confirmLoss(kit, canvas, kit.Words.Fill("prompt.deleteTitle", i18n.Args{"Name": name}), "prompt.deleteBody", "prompt.delete", confirmed)
}

// Close asks whether to close a chat that is at work. Enter alone keeps it.
func Close(kit *look.Kit, canvas fyne.Canvas, name string, confirmed func()) {
	confirmLoss(kit, canvas, kit.Words.Fill("prompt.closeTitle", i18n.Args{"Name": name}), "prompt.closeBody", "prompt.stopAndClose", confirmed)
}
