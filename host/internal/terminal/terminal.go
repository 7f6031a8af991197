// Package terminal makes a history of a conversation that an agent kept, and
// brings a chat what has been said there since.
package terminal

import (
	"context"
	"fmt"

	"orca/chat"
	"orca/host/internal/intake"
	"orca/host/internal/timeline"
	"orca/internal/agent"
)

// Conversation is a session in an agent's archive.
type Conversation struct {
	Archive      agent.Archive
	Agent        string // its title
	Dir, Session string
	// Running says that a process other than Orca's has it open.
	Running bool
}

// Stamp changes whenever Read might tell more.
func (c Conversation) Stamp() string {
	return fmt.Sprintf("%d running=%t", c.Archive.Size(c.Session), c.Running)
}

// Read gives the sink all that follows a turn, or with a zero item the whole.
func (c Conversation) Read(ctx context.Context, after chat.Item, to Sink) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	f := &fold{to: to, fail: fail, session: c.Session, agent: c.Agent, after: after, known: after.Kind != "", open: map[string]*chat.Item{}}
	err := c.Archive.Replay(ctx, c.Dir, c.Session, f.hear)
	if err == nil {
		f.finish(c.Running)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// Source describes it for a first copy. One that is running starts empty, since
// only a [Rest] can write a turn that has yet to end.
func (c Conversation) Source(found chat.Adoptable) intake.Conversation {
	source := intake.Conversation{
		Key: timeline.TerminalKey + c.Session, Active: found.Active, Size: c.Archive.Size(c.Session),
		Record: chat.Record{Name: found.Title, Agent: found.Agent, Dir: c.Dir, Session: c.Session, Listed: true},
		Read:   func(context.Context, intake.Sink) error { return nil },
	}
	if !c.Running {
		source.Stamp = c.Stamp()
		source.Read = func(ctx context.Context, to intake.Sink) error { return c.Read(ctx, chat.Item{}, to) }
	}
	return source
}
