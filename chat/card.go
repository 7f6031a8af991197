package chat

// Card is what an approval, a question or a plan asks of the user.
type Card struct {
	// Reason is the agent's own explanation, if it gave one.
	Reason string `json:"reason,omitempty"`
	// Choices are the buttons of an approval or a plan, in order. A question
	// has at most one, which declines to answer.
	Choices   []Choice   `json:"choices,omitempty"`
	Questions []Question `json:"questions,omitempty"`
	// Background marks the card of work that outlives its turn.
	Background bool    `json:"background,omitempty"`
	Answer     *Answer `json:"answer,omitempty"`
}

// Effect is what picking a choice does.
type Effect string

// The effects.
const (
	Allow       Effect = "allow"        // once; approves a plan
	AllowAlways Effect = "allow_always" // from now on, for the choice's Scope and within its Reach
	AllowEdits  Effect = "allow_edits"  // and switch the chat to the mode that doesn't ask about edits
	Deny        Effect = "deny"         // asks for changes to a plan
	DenyAlways  Effect = "deny_always"
)

// Reach is where, and for how long, a grant holds.
type Reach string

// The reaches.
const (
	ThisProcess  Reach = "process" // until the chat's agent restarts
	ThisProject  Reach = "project"
	EveryProject Reach = "everywhere"
)

// Choice is one button of a card.
type Choice struct {
	ID     string `json:"id"`
	Effect Effect `json:"effect"`
	// Scope is exactly what AllowAlways grants, such as "go test *".
	Scope string `json:"scope,omitempty"`
	// Reach is that of an AllowAlways with a Scope.
	Reach Reach `json:"reach,omitempty"`
	// Label is the agent's own wording. Without one, the reader words Effect.
	Label string `json:"label,omitempty"`
	// TakesReason says that the agent will be told an answer's Reason.
	TakesReason bool `json:"takesReason,omitempty"`
}

// Question is one thing that the agent wants to know. Besides its options it
// takes any text for an answer.
type Question struct {
	Header   string   `json:"header,omitempty"`
	Text     string   `json:"text"`
	Options  []Option `json:"options,omitempty"`
	Multiple bool     `json:"multiple,omitempty"`
}

// Option is a suggested answer to a question.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
}

// Answer is the user's answer to a card: a choice, or replies to its questions.
type Answer struct {
	Choice string `json:"choice,omitempty"` // a Choice's ID
	Reason string `json:"reason,omitempty"`
	// Replies holds, for each question in order, the labels picked or the text typed.
	Replies [][]string `json:"replies,omitempty"`
}

// Choice returns the choice with that id.
func (c Card) Choice(id string) (Choice, bool) {
	for _, choice := range c.Choices {
		if choice.ID == id {
			return choice, true
		}
	}
	return Choice{}, false
}
