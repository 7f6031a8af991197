package views

import (
	"strconv"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/prompt"
)

// olderCommands are there only while a chat of the Electron Orca is listed.
func (w *Window) olderCommands() []command {
	for summary := range w.list.All() {
		if summary.Origin != nil && strings.HasPrefix(summary.Origin.Key, "electron:") {
			return []command{{key: "older.command", icon: iconDelete, run: w.askAboutOlderFiles}}
		}
	}
	return nil
}

func (w *Window) askAboutOlderFiles() {
	w.chats.OlderFiles(func(files chat.OlderFiles, refusal *chat.Refusal) {
		switch words := w.kit.Words; {
		case refusal != nil:
			w.report("")(refusal)
		case files.Verified == 0:
			w.Tell(strings.Join(append([]string{words.Text("older.none")}, words.OlderFilesLeft(files)...), "\n"))
		default:
			prompt.DeleteOlderFiles(w.kit, w.window.Canvas(), files, func() { w.chats.DeleteOlderFiles(w.olderFilesDeleted) })
		}
	})
}

func (w *Window) olderFilesDeleted(files chat.OlderFiles, refusal *chat.Refusal) {
	if w.report("")(refusal); refusal == nil {
		w.Tell(w.kit.Words.Fill("older.deleted", i18n.Args{"Files": strconv.Itoa(files.Verified), "Size": w.kit.Words.Size(files.Bytes)}))
	}
}
