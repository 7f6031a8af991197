package chat

// Files is what a search of a folder's file names found.
type Files struct {
	// Paths are relative to the folder, best match first, with "/" between
	// their parts and after a folder's name.
	Paths []string `json:"paths"`
	// Stale says that the folder is being listed anew, so asking again soon may find more.
	Stale bool `json:"stale,omitempty"`
	// Partial says that the folder was too large to be listed whole.
	Partial bool `json:"partial,omitempty"`
}
