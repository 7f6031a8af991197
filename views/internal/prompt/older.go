package prompt

import (
	"strconv"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
)

// DeleteOlderFiles asks whether to delete the Electron Orca's verified files. Enter alone keeps them.
func DeleteOlderFiles(kit *look.Kit, canvas fyne.Canvas, files chat.OlderFiles, confirmed func()) {
	words := kit.Words
	d := newDialog(kit, words.Text("older.title"))
	d.say("", words.Fill("older.verified", i18n.Args{"Files": strconv.Itoa(files.Verified), "Size": words.Size(files.Bytes)}))
	d.say("", words.Text("older.warning"))
	for _, line := range words.OlderFilesLeft(files) {
		d.say("", line)
	}
	d.confirm(canvas, 480, control.Danger, "older.delete", confirmed)
}
