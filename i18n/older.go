package i18n

import (
	"strconv"

	"orca/chat"
)

// OlderFilesLeft tells of the Electron Orca's files that can't be deleted, and why.
func (w *Words) OlderFilesLeft(files chat.OlderFiles) (lines []string) {
	if files.Uncopied > 0 {
		lines = append(lines, w.Fill("older.uncopied", Args{"Files": strconv.Itoa(files.Uncopied)}))
	}
	if files.Kept > 0 {
		lines = append(lines, w.Fill("older.kept", Args{"Files": strconv.Itoa(files.Kept)}))
	}
	return lines
}
