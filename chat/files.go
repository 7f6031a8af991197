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

// Folders is what a typed path comes to on a host's disk. Its paths are absolute, by that host's rules.
type Folders struct {
	// Dir is the path that was typed, and Exists says that it is a folder.
	Dir    string `json:"dir"`
	Exists bool   `json:"exists,omitempty"`
	// Next are the first 1,000 folders whose paths continue it.
	Next []string `json:"next,omitempty"`
}
