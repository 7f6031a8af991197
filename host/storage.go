package host

import (
	"cmp"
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
	path  string
	write writeFunc
	// absent, if set, is why this process may only read.
	absent   *chat.Refusal
	statuses *status.Feed
	// One of these follows an opening, before anything else can use the journal.
	opened   func(j *journal.Journal, live []journal.Entry)
	unopened func(error)

	mu      sync.Mutex
	current *journal.Journal
	failed  bool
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
	if s.current != nil {
		return s.current, nil
	}
	j, entries, err := s.openAndList()
	if err != nil {
		s.report(err) // first, so that nobody takes the list for the truth
		if !s.failed {
			s.unopened(err)
		}
		s.failed = true
		return nil, err
	}
	s.current, s.failed = j, false
	s.opened(j, entries)
	s.report(frozen(j))
	return j, nil
}

func (s *storage) openAndList() (*journal.Journal, []journal.Entry, error) {
	open := journal.Open
	if s.absent != nil {
		open = func(path string) (*journal.Journal, error) { return journal.OpenFrozen(path, s.absent) }
	}
	j, err := open(s.path)
	if err != nil {
		return nil, nil, err
	}
	entries, err := j.LiveEntries(context.Background())
	if err != nil {
		_ = j.Close() // the failed read is the news
		return nil, nil, err
	}
	return j, entries, nil
}

// nothingStored reports whether an error of [storage.journal] only means that
// the profile has no journal yet, which a host that reads doesn't make.
func nothingStored(err error) bool {
	return err != nil && chat.RefusalOf(err).Reason == chat.ChatNotFound
}

// writable is journal for a caller who is about to write.
func (s *storage) writable() (*journal.Journal, error) {
	if s.absent != nil {
		return nil, s.absent
	}
	j, err := s.journal()
	if err == nil {
		err = frozen(j)
	}
	return j, err
}

func frozen(j *journal.Journal) error {
	if why := j.Frozen(); why != nil {
		return why
	}
	return nil
}

// salvage replaces a damaged journal. The next use opens the new one.
func (s *storage) salvage() (chat.Recovered, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return chat.Recovered{}, closedRefusal()
	}
	if s.absent != nil {
		return chat.Recovered{}, s.absent
	}
	return journal.Salvage(s.path, func() {
		if s.current != nil {
			_ = s.current.Close() // a damaged file may not close well
			s.current = nil
		}
	})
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

// report tells watchers of a failure of storage, and logs it once, not once
// per attempt.
func (s *storage) report(failure error) {
	if !journal.Unsaved(failure) {
		failure = nil
	}
	if s.statuses.SetTrouble(chat.RefusalOf(failure)) && failure != nil {
		slog.Error("journal unusable", "error", failure)
	}
}

func (s *storage) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	j := s.current
	s.current, s.closed = nil, true
	if j == nil {
		return nil
	}
	return j.Close()
}

// Recover sets a damaged journal aside, unchanged, and goes on with a new one
// that holds all that could be read from it.
func (h *Host) Recover(context.Context) (chat.Recovered, error) {
	recovered, err := h.storage.salvage()
	if _, reopened := h.storage.journal(); err != nil || reopened != nil {
		return recovered, cmp.Or(err, reopened)
	}
	slog.Warn("journal recovered", "aside", recovered.Aside, "chats", recovered.Chats, "items", recovered.Items)
	for _, c := range h.inUse() {
		h.post(c.id, (*conversation).flush)
	}
	return recovered, nil
}
