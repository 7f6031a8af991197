package acp

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"
)

const (
	// A replay should end before the load's response, but some go on after it.
	// One counts as over after this much silence.
	replaySilence = 250 * time.Millisecond
	// commandsSilence is how long a list of commands that is sure to come is awaited.
	commandsSilence = 5 * time.Second
)

// ticket is what a later process needs to reopen a session. Gemini CLI destroys
// a session that is loaded in the clock minute of its creation, so its tickets
// carry a time, until they are first used. Any other is just the id.
type ticket struct {
	id        sdk.SessionId
	notBefore int64 // Unix seconds
}

const ticketSeparator = "#notBefore="

func newTicket(id sdk.SessionId, of *product) ticket {
	if of != gemini {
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

// wait is a minute at most, in case the clock was set back.
func (t ticket) wait() time.Duration {
	return max(0, min(time.Until(time.Unix(t.notBefore, 0)), time.Minute))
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

// stir wakes awaitOpening, if that is waiting.
func (s *session) stir() {
	select {
	case s.opening <- struct{}{}:
	default:
	}
}

// awaitOpening waits for what follows a session's response: the rest of a
// replay, and the commands, without which a first message can't be told from one.
func (s *session) awaitOpening(ctx context.Context, replays bool) error {
	for {
		s.mu.Lock()
		unlisted := s.product.listsCommands && !s.listed
		s.mu.Unlock()
		silence := replaySilence
		if unlisted {
			silence = commandsSilence
		} else if !replays {
			return nil
		}
		quiet, cancel := context.WithTimeout(ctx, silence)
		_, err := await(quiet, s, s.opening)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
}
