package prompt

import (
	"fyne.io/fyne/v2"

	"orca/i18n"
	"orca/views/internal/look"
)

// Revert asks whether to discard a file's uncommitted changes, which for a new
// file is to delete it. Enter alone keeps them.
func Revert(kit *look.Kit, canvas fyne.Canvas, name string, isNew bool, confirmed func()) {
	body := "review.revertBody"
	if isNew {
		body = "review.revertNewBody"
	}
	confirmLoss(kit, canvas, kit.Words.Fill("review.revertTitle", i18n.Args{"Name": name}), body, "review.revertButton", confirmed)
}
