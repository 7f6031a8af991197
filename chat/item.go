package chat

import "time"

// Position is an item's place in its history, and its identity there: the
// sequence of its first row. Positions start at 1 and are never reused.
type Position int64

// Kind says what an item is. A reader must expect kinds that it doesn't know.
type Kind string

// The kinds of item. Each comment names the fields that the kind uses.
const (
	KindMessage    Kind = "message"    // Text as the user typed it, Images; Cause when not sent
	KindMail       Kind = "mail"       // Mail; Text is the sender's. It has a message's states, but is never NotSent.
	KindReply      Kind = "reply"      // Text, in Markdown
	KindReasoning  Kind = "reasoning"  // Text, in Markdown
	KindTool       Kind = "tool"       // Tool; Text is its output
	KindApproval   Kind = "approval"   // Card, Tool
	KindQuestion   Kind = "question"   // Card
	KindPlan       Kind = "plan"       // Card; Text is the proposal, in Markdown
	KindChecklist  Kind = "checklist"  // Steps
	KindSubagent   Kind = "subagent"   // Title; Steps are what it did; Text is its progress or result
	KindTask       Kind = "task"       // a background task; as a subagent
	KindNote       Kind = "note"       // Cause
	KindTurn       Kind = "turn"       // Turn; Cause when it failed
	KindUnreadable Kind = "unreadable" // stands for a row that can't be decoded
)

// State is how far an item has got.
type State string

// The states of a message.
const (
	Queued   State = "queued"   // stored, not handed to the agent
	Sent     State = "sent"     // handed over
	Accepted State = "accepted" // the agent acknowledged it, or began to answer
	NotSent  State = "not_sent"
	Unknown  State = "unknown" // handed over and never acknowledged
)

// The states of a card.
const (
	Pending  State = "pending"
	Answered State = "answered"
)

// The states of all other items. Cancelled is also a card's.
const (
	Running   State = "running"
	Done      State = "completed"
	Errored   State = "failed"
	Denied    State = "denied" // a tool call that was not allowed to run
	Cancelled State = "cancelled"
)

// Item is one thing in a history. What it points to is shared between
// readers: revise a copy.
type Item struct {
	Position Position `json:"position,omitempty"`
	// Revision is the sequence of the item's latest row, so it changes
	// whenever the item does.
	Revision int64 `json:"revision,omitempty"`

	Kind  Kind      `json:"kind"`
	State State     `json:"state"`
	Began time.Time `json:"began,omitzero"`
	Ended time.Time `json:"ended,omitzero"`

	Title string   `json:"title,omitempty"`
	Text  string   `json:"text,omitempty"`
	Tool  *Tool    `json:"tool,omitempty"`
	Card  *Card    `json:"card,omitempty"`
	Steps []Step   `json:"steps,omitempty"`
	Turn  *Turn    `json:"turn,omitempty"`
	Cause *Refusal `json:"cause,omitempty"`

	// ClientID is that of the send that a message came from.
	ClientID string  `json:"clientId,omitempty"`
	Images   []Image `json:"images,omitempty"`
	// Mail says who sent mail. A note has it if a failure sent that mail back.
	Mail *Envelope `json:"mail,omitempty"`
	// Steers marks a message that goes into a running turn. Nothing can be rewound to it.
	Steers bool `json:"steers,omitempty"`
	// Checkpoint, unless zero, names the files as they were before a message, or
	// before the restore that a note tells of. Only a chat's newest are kept.
	Checkpoint int64 `json:"checkpoint,omitempty"`

	// Clipped marks a preview: long output, input and patches have lost their
	// middle, where a line of just [Gap] stands. The host has the whole item.
	Clipped bool `json:"clipped,omitempty"`
}

// Gap is the line that stands for what a preview leaves out.
const Gap = "⋯"

// Open reports whether the item is unfinished.
func (i Item) Open() bool {
	return i.State == Running || i.State == Pending || i.State == Queued || i.State == Sent
}

// Step is one line of a checklist, or of what a subagent did.
type Step struct {
	Text  string `json:"text"`
	State State  `json:"state"` // Pending, Running or Done; a subagent's may end as any tool call does
}

// Turn is one run of the agent. While it runs it stands at its beginning;
// when it ends it moves behind all that it wrote.
type Turn struct {
	Verdict Verdict `json:"verdict,omitempty"`
	// Files are the files that the turn changed, without their patches.
	Files []Change `json:"files,omitempty"`
	// Anchor is the agent's own opaque name for the end of the turn, in Session.
	Anchor  string `json:"anchor,omitempty"`
	Session string `json:"session,omitempty"`
}

// Verdict is how a turn ended.
type Verdict string

// The verdicts.
const (
	Completed   Verdict = "completed"
	Failed      Verdict = "failed"
	Stopped     Verdict = "stopped"     // the user stopped it or closed the chat
	Interrupted Verdict = "interrupted" // Orca quit or crashed, and the agent is proven gone
	Unconfirmed Verdict = "unconfirmed" // the same without the proof
)
