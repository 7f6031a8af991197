package acp

import (
	"context"
	"strconv"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"orca/internal/agent/rpc"
)

// A replay should end before the load's response, but some go on after it.
// One counts as over after this much silence.
const (
	replaySilence = 250 * time.Millisecond
	// Gemini CLI ends its replay with its list of commands, so here silence is
	// only the last resort.
	markedReplaySilence = 5 * time.Second
)

func isGemini(peer sdk.InitializeResponse) bool {
	return peer.AgentInfo != nil && peer.AgentInfo.Name == "gemini-cli"
}

// ticket is what a later process needs to reopen a session. Gemini CLI destroys
// a session that is loaded in the clock minute of its creation, so its tickets
// carry a time, until they are first used. Any other is just the id.
type ticket struct {
	id        sdk.SessionId
	notBefore int64 // Unix seconds
}

const ticketSeparator = "#notBefore="

func newTicket(id sdk.SessionId, peer sdk.InitializeResponse) ticket {
	if !isGemini(peer) {
		return ticket{id: id}
	}
	return ticket{id, time.Now().Truncate(time.Minute).Add(time.Minute).Unix()}
}

func parseTicket(text string) ticket {
	id, seconds, _ := strings.Cut(text, ticketSeparator)
	notBefore, _ := strconv.ParseInt(seconds, 10, 64) // zero when there is none
	return ticket{sdk.SessionId(id), notBefore}
}

func (t ticket) String() string {
	if t.notBefore == 0 {
		return string(t.id)
	}
	return string(t.id) + ticketSeparator + strconv.FormatInt(t.notBefore, 10)
}

// awaitValid waits a minute at most, in case the clock was set back.
func (s *session) awaitValid(ctx context.Context, t ticket) error {
	select {
	case <-time.After(min(time.Until(time.Unix(t.notBefore, 0)), time.Minute)):
		return nil
	case <-s.conn.Closed():
		return rpc.ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// beginReplay drops the agent's updates until the first prompt: the journal
// has all that they tell.
func (s *session) beginReplay(t ticket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.id = t.id
	if t.notBefore != 0 {
		s.unreported = string(t.id)
	}
	if s.phase == idle {
		s.phase = replaying
	}
}

// skipReplayed never blocks: it is the only sender, and makes room first.
func (s *session) skipReplayed(kind string) {
	last := kind == "available_commands_update"
	select {
	case <-s.replayed:
	default:
	}
	s.replayed <- last
}

func (s *session) awaitReplay(ctx context.Context, peer sdk.InitializeResponse) error {
	silence, marked := replaySilence, isGemini(peer)
	if marked {
		silence = markedReplaySilence
	}
	for {
		select {
		case last := <-s.replayed:
			if last && marked {
				return nil
			}
		case <-time.After(silence):
			return nil
		case <-s.conn.Closed():
			return rpc.ErrClosed
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
