package chat

import "time"

// Goal is an objective that the agent starts turn after turn for, by itself.
type Goal struct {
	Objective string    `json:"objective"`
	State     GoalState `json:"state"`
	// Limited says that it is the account's usage limit that blocks it.
	Limited bool          `json:"limited,omitempty"`
	Tokens  int           `json:"tokens,omitempty"`
	Took    time.Duration `json:"took,omitempty"`
}

// GoalState is how a goal stands.
type GoalState string

// The states of a goal.
const (
	GoalActive  GoalState = "active"
	GoalPaused  GoalState = "paused"
	GoalBlocked GoalState = "blocked" // the agent can't go on, or has reached a limit
	GoalReached GoalState = "reached"
)
