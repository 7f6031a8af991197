package host

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"orca/chat"
	"orca/host/internal/status"
	"orca/journal"
)

// storageRetry is the pause before storage that failed is tried again.
const storageRetry = time.Second

// writeFunc is Journal.Write. Tests give one that fails on demand.
type writeFunc func(*journal.Journal, chat.ID, ...journal.Transition) error

// storage is the journal, opened on demand, and the news of its failures.
type storage struct {
	path     string
	write    writeFunc
	statuses *status.Feed
	// opened runs once, before anything else can use the journal.
	opened func(*journal.Journal, []journal.Entry)

	mu      sync.Mutex
	open    *journal.Journal
	closed  bool
	stalled map[chat.ID]bool
}

// journal returns the journal, and tries to open it if it isn't yet.
func (s *storage) journal() (*journal.Journal, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, closedRefusal()
	}
	if s.open != nil {
		return s.open, nil
	}
	j, entries, err := openJournal(s.path)
	if err == nil {
		s.open = j
		s.opened(j, entries)
	}
	s.report(err)
	return j, err
}

func openJournal(path string) (*journal.Journal, []journal.Entry, error) {
	j, err := journal.Open(path)
	if err != nil {
		return nil, nil, err
	}
	entries, err := j.Entries(context.Background())
	if err != nil {
		_ = j.Close() // the failed read is the news
		return nil, nil, err
	}
	return j, entries, nil
}

// keepTrying opens the journal, for as long as the failure is one that may pass.
func (s *storage) keepTrying(ctx context.Context) {
	for {
		if _, err := s.journal(); err == nil || chat.RefusalOf(err).Reason != chat.JournalUnavailable {
			return
		}
		select {
		case <-time.After(storageRetry):
		case <-ctx.Done():
			return
		}
	}
}

// setStalled records whether a chat's last commit failed. Watchers are told
// of trouble for as long as any chat's has.
func (s *storage) setStalled(id chat.ID, failure error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if failure != nil {
		if s.stalled == nil {
			s.stalled = map[chat.ID]bool{}
		}
		s.stalled[id] = true
		s.report(failure)
	} else if s.stalled[id] {
		delete(s.stalled, id)
		if len(s.stalled) == 0 {
			s.report(nil)
		}
	}
}

// report logs a failure once, not once per attempt.
func (s *storage) report(failure error) {
	if s.statuses.SetTrouble(chat.RefusalOf(failure)) && failure != nil {
		slog.Error("journal unusable", "error", failure)
	}
}

func (s *storage) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	j := s.open
	s.open, s.closed = nil, true
	if j == nil {
		return nil
	}
	return j.Close()
}
