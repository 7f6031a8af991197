package chat

import "time"

// Status is what a chat is doing. It is empty while that isn't known, as
// between a start and the settling of what the last run left open.
type Status string

// The statuses.
const (
	Idle    Status = "idle"
	Working Status = "working"
	Waiting Status = "waiting" // on a card
)

// Summary is all that a list shows of a chat. Its texts are single short lines.
type Summary struct {
	Record
	Status   Status `json:"status"`
	Stopping bool   `json:"stopping,omitempty"`
	// Verdict and Took describe the last turn that ended.
	Verdict Verdict       `json:"verdict,omitempty"`
	Took    time.Duration `json:"took,omitempty"`
	// Prompt is the start of the latest message.
	Prompt string `json:"prompt,omitempty"`
	// Preview is the start of the latest reply, or else of the latest message.
	Preview string `json:"preview,omitempty"`
	// Doing is the oldest open card while waiting, else the newest running
	// tool call, subagent or background task.
	Doing *Doing `json:"doing,omitempty"`
	// Cards are the positions of the cards that wait, oldest first.
	Cards []Position `json:"cards,omitempty"`
	// Trouble is why the latest message did not go out, or the last turn failed.
	Trouble *Refusal `json:"trouble,omitempty"`
	// FollowUps and Paused describe the queue.
	FollowUps int  `json:"followUps,omitempty"`
	Paused    bool `json:"paused,omitempty"`
	// Mail is how much waits in the mailbox.
	Mail int `json:"mail,omitempty"`
	// Drafted says that the composer holds something unsent.
	Drafted bool `json:"drafted,omitempty"`
	// Checkout is absent outside a repository, and until git has been asked.
	Checkout *Checkout `json:"checkout,omitempty"`
	// Since is when the status began.
	Since time.Time `json:"since,omitzero"`
	// Active is when the agent or the user last did something, to within ten
	// seconds. It is zero for a chat with no history.
	Active time.Time `json:"active,omitzero"`
}

// Doing is an open item in a few words.
type Doing struct {
	Kind    Kind   `json:"kind"`
	Action  Action `json:"action,omitempty"`
	Subject string `json:"subject,omitempty"` // a tool's subject, a question or a title
}

// Statuses is one update of the list of chats. The first that a watcher gets
// holds every listed chat.
type Statuses struct {
	Changed []Summary `json:"changed,omitempty"`
	Removed []ID      `json:"removed,omitempty"` // closed or deleted
	// Trouble is why Orca can't load or save at present. While it is set, an
	// empty list doesn't mean that there are no chats.
	Trouble *Refusal `json:"trouble,omitempty"`
}
