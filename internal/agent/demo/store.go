package demo

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/google/uuid"
	"github.com/natefinch/atomic"
)

// session is what the agent remembers of a chat. It holds none of its words.
type session struct {
	Messages  int `json:"messages"`
	Forgotten int `json:"forgotten,omitempty"` // of those, by compacting
	dir       string
	picks     picks
}

// picks are a session's options, which last as long as the process.
type picks struct {
	mode          sdk.SessionModeId
	model, effort sdk.SessionConfigValueId
}

func newSession(dir string) session { return session{dir: dir, picks: picks{asking, steady, high}} }

// store keeps each session in a file, so that a later process can resume it.
type store struct {
	folder string

	mu   sync.Mutex
	open map[sdk.SessionId]session
}

func (s *store) create(dir string) sdk.SessionId {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := sdk.SessionId(uuid.NewString())
	s.open[id] = newSession(dir)
	return id
}

func (s *store) resume(id sdk.SessionId, dir string) error {
	if s.folder == "" || uuid.Validate(string(id)) != nil {
		return notFound()
	}
	resumed := newSession(dir)
	data, err := os.ReadFile(s.path(id))
	if err != nil || json.Unmarshal(data, &resumed) != nil {
		return notFound()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open[id] = resumed
	return nil
}

// countMessage returns the session with one more message, once that is saved.
func (s *store) countMessage(id sdk.SessionId, forget bool) (session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	current, found := s.open[id]
	if !found {
		return session{}, notFound()
	}
	if forget {
		current.Forgotten = current.Messages
	}
	current.Messages++
	s.open[id] = current
	return current, s.save(id, current)
}

func (s *store) picked(id sdk.SessionId) picks {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open[id].picks
}

func (s *store) pick(id sdk.SessionId, change func(*picks)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if current, found := s.open[id]; found {
		change(&current.picks)
		s.open[id] = current
	}
}

func (s *store) save(id sdk.SessionId, current session) error {
	if s.folder == "" {
		return nil
	}
	data, err := json.Marshal(current)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(s.path(id), bytes.NewReader(data))
}

func (s *store) path(id sdk.SessionId) string { return filepath.Join(s.folder, string(id)+".json") }

func notFound() error { return sdk.NewRequestError(-32002, "Session not found", nil) }
