package chat

// MaxUpload is the size of the largest file that a caller can send a host to import.
const MaxUpload = 4 << 30

// Origin marks a chat whose history came from elsewhere.
type Origin struct {
	// Key names the conversation, and begins with the name of its source.
	Key string `json:"key"`
	// Workspace is the same for chats that shared a folder where they came from.
	Workspace string `json:"workspace,omitempty"`
	// Owed says that the history has yet to be copied.
	Owed bool `json:"owed,omitempty"`
	// Stamp is how the conversation stood when it was copied and verified, and
	// Noted how it stood when the history last got a note of a change.
	Stamp string `json:"stamp,omitempty"`
	Noted string `json:"noted,omitempty"`
}

// Import is how far the import of one file or folder has got.
type Import struct {
	ID    string `json:"id"`
	Path  string `json:"path"`
	State State  `json:"state"` // Running, Done, Cancelled, or Errored with Trouble
	// Found is how many conversations there are, and Handled how many have their outcome.
	Found   int `json:"found"`
	Handled int `json:"handled"`
	// Progress runs from 0 to 1.
	Progress float64 `json:"progress"`
	// Chats are the outcomes, once the import has ended.
	Chats   []Imported `json:"chats,omitempty"`
	Trouble *Refusal   `json:"trouble,omitempty"`
}

// Imported is what became of one conversation.
type Imported struct {
	Chat    ID      `json:"chat,omitempty"` // empty if it was skipped
	Key     string  `json:"key"`
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	// Cause is why it was skipped.
	Cause *Refusal `json:"cause,omitempty"`
	// Items were copied, of which Unreadable stand for rows that were lost.
	Items      int `json:"items,omitempty"`
	Unreadable int `json:"unreadable,omitempty"`
	// Notes tell of what could not be carried.
	Notes []*Refusal `json:"notes,omitempty"`
	// NeedsFolder says that the chat's folder isn't known, or isn't there.
	NeedsFolder bool `json:"needsFolder,omitempty"`
}

// Outcome is what an import did with a conversation.
type Outcome string

// The outcomes.
const (
	Copied  Outcome = "imported"
	Present Outcome = "present" // it was here already
	Changed Outcome = "changed" // it was here, and has gone on elsewhere since
	Skipped Outcome = "skipped"
)
