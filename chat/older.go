package chat

// OlderFiles counts the Electron Orca's per-chat files inside a profile.
type OlderFiles struct {
	// Verified files, of Bytes in all, hold nothing that wasn't copied and compared.
	Verified int   `json:"verified"`
	Bytes    int64 `json:"bytes"`
	// Uncopied files belong to chats that have not been used, or whose copy failed.
	Uncopied int `json:"uncopied"`
	// Kept files have changed since their copy, hold more than it does, or can't be read.
	Kept int `json:"kept"`
}
