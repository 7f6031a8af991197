package chat

// MaxFollowUps is the most that one chat's queue holds.
const MaxFollowUps = 100

// Queue is what was sent while a chat worked. Its follow-ups are not in the
// history until they go out, in order, one a turn.
type Queue struct {
	FollowUps []FollowUp `json:"followUps,omitempty"`
	// Paused says that none goes out until the user resumes the queue. An
	// empty queue is never paused.
	Paused bool `json:"paused,omitempty"`
	// Mail is the mailbox, oldest first. [Record.MailHold] holds it, and Paused doesn't.
	Mail []Mail `json:"mail,omitempty"`
}

// FollowUp is one text in a queue.
type FollowUp struct {
	// ID is never reused within its chat.
	ID int64 `json:"id"`
	Content
	// ClientID is that of its send, and passes to the message that it becomes.
	ClientID string `json:"clientId,omitempty"`
}
