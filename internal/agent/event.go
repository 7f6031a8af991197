package agent

import "orca/chat"

// Event is one thing that an agent did. The adapter gives up an event, and
// all that it points to, when it emits it.
//
// A Key is the adapter's own name for an item. It must be unique among all
// the items of one process, of whatever kind, and means nothing to the next.
type Event interface{ event() }

// Identified says that the conversation can be resumed under this id.
type Identified struct{ Session string }

// Accepted says that the agent has the message that was last handed over.
// Any output of the agent's implies it.
type Accepted struct{}

// Steered says that the model has been given the steer with that prompt id.
// If it opens a turn, [TurnStarted] comes first, or the chat would be idle between the two.
type Steered struct{ ID string }

// Dropped says that it never will be.
type Dropped struct{ ID string }

// Anchored names the point that the running turn has reached, for
// [Launch.Until]. It is sent as the turn goes, so that one cut short has it too.
type Anchored struct{ Anchor string }

// TurnStarted says that the agent began a turn, asked or not. It does nothing
// while one is running.
type TurnStarted struct{}

// TurnEnded closes the turn and all that it left open. Every prompt gets one.
type TurnEnded struct {
	Verdict chat.Verdict // Completed, Failed, or Stopped after an interrupt
	Cause   *chat.Refusal
	Anchor  string // empty keeps the last [Anchored]
}

// Text adds to a reply or to reasoning, and starts it if the key is new. With
// KindTool it adds to the output of a running call, of which the history keeps
// the head and the tail until a [ToolCall] replaces it.
type Text struct {
	Key   string
	Kind  chat.Kind
	Delta string
}

// TextEnded finishes a reply or reasoning. Whole, unless empty, replaces what
// was streamed, and may come with nothing streamed.
type TextEnded struct {
	Key   string
	Kind  chat.Kind
	Whole string
}

// Withdrawn removes an item from the history, finished or not.
type Withdrawn struct{ Key string }

// ToolCall is all that is known of a tool call so far. It replaces the last.
type ToolCall struct {
	Key    string
	State  chat.State // Running, Done, Errored, Denied or Cancelled
	Tool   chat.Tool
	Output string
}

// Asked opens a card.
type Asked struct {
	Key  string
	Kind chat.Kind // KindApproval, KindQuestion or KindPlan
	Card chat.Card
	Tool *chat.Tool // of an approval
	Plan string
}

// Unasked cancels a card that is still open.
type Unasked struct{ Key string }

// Checklist is the agent's whole to-do list. Within a turn it replaces the last.
type Checklist struct{ Steps []chat.Step }

// Task is the state of a subagent or a background task. An empty Title,
// Text or Steps keeps the last.
type Task struct {
	Key   string
	Kind  chat.Kind  // KindSubagent or KindTask
	State chat.State // Running, Done, Errored or Cancelled
	Title string
	Text  string
	Steps []chat.Step // the latest of what a subagent did, at most [MaxSteps]
}

// MaxSteps bounds a [Task]'s Steps.
const MaxSteps = 50

// Note tells the user something. With a Key it replaces the last of that key.
type Note struct {
	Key   string
	Cause *chat.Refusal
	// Passing marks a note that holds only for now, such as a retry. It goes
	// when it is withdrawn or the turn ends.
	Passing bool
}

// Used reports usage. A zero field keeps its last value. CostUSD is the agent's
// running total, by whose growth the chat's cost grows.
type Used struct{ chat.Usage }

// Tallied says where a resumed agent's running total begins, which may be
// anywhere from zero to where it was.
type Tallied struct{ CostUSD float64 }

// Limited reports all of the account's limits that are known.
type Limited struct{ Limits []chat.Limit }

// Offered is all that the agent has at present. It replaces the last.
type Offered struct{ chat.Offer }

// Configured reports the options in use. An empty one keeps the last.
type Configured struct {
	chat.Options
	// ByItself marks a change that [Configurer.Configure] didn't ask for, as when a
	// plan is approved. These options are then the chat's, at later starts too.
	ByItself bool
	// Held are the earlier options that the running turn keeps until it ends. Each
	// report replaces the last, but one ByItself only releases the options it names.
	Held chat.Options `json:",omitzero"`
}

// Titled is the agent's name for the conversation.
type Titled struct{ Title string }

// GoalChanged reports the goal; nil for none.
type GoalChanged struct{ Goal *chat.Goal }

func (Steered) event()     {}
func (Dropped) event()     {}
func (Anchored) event()    {}
func (Limited) event()     {}
func (Offered) event()     {}
func (Configured) event()  {}
func (Titled) event()      {}
func (GoalChanged) event() {}
func (Identified) event()  {}
func (Accepted) event()    {}
func (TurnStarted) event() {}
func (TurnEnded) event()   {}
func (Text) event()        {}
func (TextEnded) event()   {}
func (Withdrawn) event()   {}
func (ToolCall) event()    {}
func (Asked) event()       {}
func (Unasked) event()     {}
func (Checklist) event()   {}
func (Task) event()        {}
func (Note) event()        {}
func (Tallied) event()     {}
func (Used) event()        {}
