package chat

// Restoration is what putting a working tree back to a checkpoint changes.
type Restoration struct {
	// Root is the top of the working tree, where the paths start.
	Root string `json:"root"`
	// Files say what the restore does to each file: one that it brings back is added. They have no patches.
	Files []ChangedFile `json:"files"`
	// Omitted counts the files past the limit of one listing.
	Omitted int `json:"omitted,omitempty"`
	// Others are the paths among all those that may hold someone else's edits: they
	// changed between the chat's turns, or while another chat worked in the tree.
	Others []string `json:"others,omitempty"`
	// Kept are the checkpoint's files that stay as they are, because they are now
	// ignored, or something that is ignored or another repository is in their way.
	Kept []string `json:"kept,omitempty"`

	// Key names just these changes. A restore is given it, and does no others.
	Key string `json:"key"`
	// UndoKey is the Key of undoing the restore, for as long as nothing else changes.
	UndoKey string `json:"undoKey"`
}

// Count returns how many files change, listed or not.
func (r Restoration) Count() int { return len(r.Files) + r.Omitted }
