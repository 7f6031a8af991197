package chat

import "time"

// Adoptable is a conversation that was begun outside Orca, as in a terminal, and has no chat.
type Adoptable struct {
	Agent   string `json:"agent"`
	Session string `json:"session"` // the agent's own id for it
	Dir     string `json:"dir"`
	Title   string `json:"title"`
	// Active is when it was last written.
	Active time.Time `json:"active"`
	// Running says that a process has it open, so it can be read and not resumed.
	Running bool `json:"running,omitempty"`
}

// Adoptables are those of one folder.
type Adoptables struct {
	Conversations []Adoptable `json:"conversations"` // newest first
	// Troubles say which agents' conversations could not be listed.
	Troubles []*Refusal `json:"troubles,omitempty"`
}
