package acp

import (
	"context"
	"errors"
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

// aliases returns the ids to ask for a stored session by, in order.
//
// On a load, Gemini CLI starts an empty record under the id that it was given. In
// the minute of the session's creation that spoils the real record, and after it, the
// next start deletes both. It trims an id before the search, so a space keeps them apart.
func (s *session) aliases() []sdk.SessionId {
	id := sdk.SessionId(s.launch.Resume)
	if s.product == gemini {
		return []sdk.SessionId{" " + id, id}
	}
	return []sdk.SessionId{id}
}

// beginReplay drops the agent's updates until the first prompt: the journal
// has all that they tell.
func (s *session) beginReplay(id sdk.SessionId) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.id = id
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
