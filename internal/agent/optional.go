package agent

import (
	"context"

	"orca/chat"
)

// A session has those of these methods that its protocol allows. As with its
// others, an error means that the agent can't be reached, and ends it.

// Configurer is a session whose options can change while it runs.
type Configurer interface {
	// Configure applies the options as soon as the agent allows, at the latest to
	// the next prompt, and reports a [Configured]. An option that the agent
	// refuses gets an OptionRefused note, and is reported as changed by itself.
	Configure(ctx context.Context, options chat.Options) error
}

// Steerer is a session that takes a message into a running turn.
type Steerer interface {
	// Steer is answered by one [Steered] or one [Dropped]. If the turn ends
	// first, the message may open a turn of its own, with a [TurnStarted].
	Steer(ctx context.Context, prompt Prompt) error
}

// TaskStopper is a session that can end one subagent or background task.
type TaskStopper interface {
	// StopTask takes a [Task]'s key. A task that has ended takes it silently.
	StopTask(ctx context.Context, key string) error
}

// GoalKeeper is a session that has goals. A resumed one starts with its goal paused.
type GoalKeeper interface {
	// SetGoal sets the goal's Objective and State, which is GoalActive or
	// GoalPaused. Nil clears it. The result is reported by a [GoalChanged].
	SetGoal(ctx context.Context, goal *chat.Goal) error
}

// Greeter is a session whose program need not have a flag for its version, so that
// when [Adapter.Probe] learns none, only its protocol shows whether it runs.
type Greeter interface {
	// Greet is called in place of Handshake, and opens no conversation.
	Greet(ctx context.Context) error
}

// SignInChecker is a session whose program tells only over its protocol
// whether it is signed in, which [Adapter.Probe] can't ask.
type SignInChecker interface {
	// CheckSignIn is called in place of Handshake, and opens no conversation.
	// An agent that is signed out gets a refusal.
	CheckSignIn(ctx context.Context) (signedIn bool, err error)
}
