package prompt

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/look"
)

// Recover asks whether to set a damaged journal aside. Enter alone leaves it.
func Recover(kit *look.Kit, canvas fyne.Canvas, confirmed func()) {
	d := newDialog(kit, kit.Words.Text("prompt.recoverTitle"))
	d.say("", kit.Words.Text("prompt.recoverBody"))
	d.confirm(canvas, 480, control.Primary, "prompt.recover", confirmed)
}
