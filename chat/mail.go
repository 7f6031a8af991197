package chat

// The limits of workers and mail. Those that count from the user's last message
// are what keeps agents from spending money forever.
const (
	// MaxDepth is how many chats may stand above a worker.
	MaxDepth = 2
	// MaxWorkers is how many workers a chat starts between two messages of its user.
	MaxWorkers = 8
	// MaxLetters is how much mail an agent sends between two messages of its user.
	MaxLetters = 20
	// MaxMail is the most that a mailbox takes, apart from workers' results.
	MaxMail = 100
	// MaxMailBytes is the size of the longest mail. A longer result loses its middle.
	MaxMailBytes = 256 << 10
)

// Envelope is what the host knows about a piece of mail. No sender can choose any of it.
type Envelope struct {
	// ID orders a chat's mail, and is never reused within the chat.
	ID int64 `json:"id"`
	// From is the sender, and Name and Agent what it then was. All are empty for a script's mail.
	From  ID     `json:"from,omitempty"`
	Name  string `json:"name,omitempty"`
	Agent string `json:"agent,omitempty"`
	// Task marks mail from a worker's parent, which gets the final reply.
	Task bool `json:"task,omitempty"`
	// Verdict marks a worker's result, and is how its turn ended. Cause is why it failed.
	Verdict Verdict  `json:"verdict,omitempty"`
	Cause   *Refusal `json:"cause,omitempty"`
}

// Mail is what waits in a chat's mailbox. It goes out one a turn, after the follow-ups.
type Mail struct {
	Envelope
	Text string `json:"text"`
}

// MailHold is why a chat's mail doesn't go out. The user's next message lifts it, and so does Resume.
type MailHold string

// The holds.
const (
	HeldByStop MailHold = "stopped"
	// HeldByFailure follows a failed start or turn. New mail and a restart lift it too.
	HeldByFailure MailHold = "failed"
)

// HoldsMail reports whether there is mail that Resume would let go out.
func (s Summary) HoldsMail() bool { return s.Mail > 0 && s.MailHold != "" }

// Spent is what a chat's agent has set going since its user's last message.
type Spent struct {
	Workers int `json:"workers,omitempty"`
	Letters int `json:"letters,omitempty"`
	// Noted is the limit that the history last had a note about.
	Noted Reason `json:"noted,omitempty"`
}

// Job is what an agent asks of a new worker.
type Job struct {
	Agent string `json:"agent,omitempty"` // empty for the parent's own
	Task  string `json:"task"`
	Name  string `json:"name,omitempty"`
	// Worktree gives the worker a worktree and a branch of its own.
	Worktree bool `json:"worktree,omitempty"`
}

// Prompts reports whether the item is something that the agent is given to answer.
func (i Item) Prompts() bool { return i.Kind == KindMessage || i.Kind == KindMail }

// Envelope returns that of mail, and the zero one for any other item.
func (i Item) Envelope() Envelope {
	if i.Kind != KindMail || i.Mail == nil {
		return Envelope{}
	}
	return *i.Mail
}
