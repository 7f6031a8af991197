package claude

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"orca/internal/agent"
	"orca/internal/agent/wire"
)

// anchor names a message of the main conversation as the point that the turn has
// reached. After a space comes the account's folder, where the session's file is.
func (s *session) anchor(message string) {
	if message == "" || s.id == "" {
		return
	}
	if s.turn.anchor = message; s.intro.Styles != "" {
		s.turn.anchor += " " + filepath.Dir(s.intro.Styles)
	}
	s.emit(agent.Anchored{Anchor: s.turn.anchor})
}

// resumption returns the arguments that carry a conversation on.
func (s *session) resumption() []string {
	from := s.launch.Resume
	if from == "" {
		return nil
	}
	if s.launch.Until == "" {
		return []string{"--resume=" + from}
	}
	message, account, _ := strings.Cut(s.launch.Until, " ")
	if excerpt, made := beforeCompaction(account, from, message); made {
		from, s.excerpt = excerpt, excerpt
	}
	return []string{"--resume=" + from, "--resume-session-at=" + message, "--fork-session"}
}

// beforeCompaction copies a session's file as far as a message, if the session
// was compacted after it. The agent finds no such message in the file itself.
func beforeCompaction(account, session, message string) (path string, made bool) {
	file, err := openSession(account, session)
	if err != nil {
		return "", false
	}
	defer file.Close()
	// It lies beside the original, so that one left by a crash is no less private.
	excerpt, err := os.CreateTemp(filepath.Dir(file.Name()), "orca-rewind-*.jsonl")
	if err != nil {
		return "", false
	}
	var reached, compacted bool
	var unwritten error
	err = wire.ReadLines(file, func(row []byte) {
		if reached {
			compacted = compacted || bytes.Contains(row, []byte(compactBoundary)) && wire.Lenient[envelope](row).Subtype == compactBoundary
		} else if unwritten == nil {
			reached = bytes.Contains(row, []byte(message)) && wire.Lenient[envelope](row).UUID == message
			_, unwritten = excerpt.Write(append(bytes.Clone(row), '\n'))
		}
	})
	if errors.Join(err, unwritten, excerpt.Close()) != nil || !compacted {
		os.Remove(excerpt.Name())
		return "", false
	}
	return excerpt.Name(), true
}

// discardExcerpt is for when the agent has read the copy, or never will.
func (s *session) discardExcerpt() {
	if s.excerpt != "" {
		os.Remove(s.excerpt)
		s.excerpt = ""
	}
}
