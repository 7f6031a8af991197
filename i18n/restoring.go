package i18n

import "orca/chat"

// Restoring words what a restore does to a file: "Bring back".
func (w *Words) Restoring(how chat.Alteration) string {
	switch how {
	case chat.FileAdded:
		return w.Text("checkpoints.add")
	case chat.FileDeleted:
		return w.Text("checkpoints.delete")
	case chat.FileRenamed:
		return w.Text("checkpoints.rename")
	default:
		return w.Text("checkpoints.revert")
	}
}
