// Package host runs a profile's chats: it takes commands, owns the agents'
// processes, and publishes what the journal has committed.
//
// Every method is safe for concurrent use and may block. Every error is a
// *chat.Refusal, or the error of the caller's context.
package host

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"orca/chat"
	"orca/host/internal/launch"
	"orca/host/internal/status"
	"orca/internal/agent"
	"orca/journal"
)

// Host is the chats of one profile.
type Host struct {
	launcher launcher
	storage  *storage
	statuses status.Feed

	// lifetime ends when Close begins.
	lifetime context.Context
	quit     context.CancelFunc
	// work counts startup and every process that is being attended.
	work        sync.WaitGroup
	leaseChecks chan struct{}

	mu    sync.Mutex
	chats map[chat.ID]*conversation
}

// launcher finds and starts agents. Tests give one whose processes they steer.
type launcher interface {
	Agents() []chat.Agent
	Probe(ctx context.Context, name string) chat.Health
	ProjectFiles(name, dir string) []string
	Start(ctx context.Context, name string, how agent.Launch, emit func(agent.Event)) (agent.Session, launch.Process, error)
	Leased(lease []byte) launch.Remains
}

// Open starts a host on the profile in dir, whose lock the caller holds. It
// returns at once: the list, or the reason why there is none, comes through
// [Host.WatchStatuses].
func Open(dir string) *Host { return open(dir, launch.New(dir), (*journal.Journal).Write) }

func open(dir string, agents launcher, write writeFunc) *Host {
	h := &Host{launcher: agents, leaseChecks: make(chan struct{}, leaseChecksAtOnce), chats: map[chat.ID]*conversation{}}
	h.lifetime, h.quit = context.WithCancel(context.Background())
	h.storage = &storage{path: filepath.Join(dir, journal.FileName), write: write, statuses: &h.statuses, opened: h.start}
	h.work.Go(func() { h.storage.keepTrying(h.lifetime) })
	return h
}

// Close ends every agent, settles what that cuts short, and closes the journal.
func (h *Host) Close() error {
	h.mu.Lock()
	h.quit()
	chats := slices.Collect(maps.Values(h.chats))
	h.mu.Unlock()

	inEach(chats, (*conversation).quit)
	h.work.Wait()
	inEach(chats, (*conversation).flush)
	return h.storage.close()
}

// inEach runs a job in each chat's own order, and waits for all.
func inEach(chats []*conversation, job func(*conversation)) {
	var done sync.WaitGroup
	for _, c := range chats {
		done.Add(1)
		c.mailbox.post(func() {
			defer done.Done()
			if c.loaded {
				job(c)
			}
		})
	}
	done.Wait()
}

// do runs a command in its chat's order, and waits for the answer.
func (h *Host) do(ctx context.Context, id chat.ID, command func(*conversation) error) error {
	answer := make(chan error, 1)
	if !h.post(id, func(c *conversation) {
		err := c.load()
		if err == nil {
			err = command(c)
		}
		c.publish()
		answer <- err
	}) {
		return closedRefusal()
	}
	select {
	case err := <-answer:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// post reports false, and does nothing, once Close has begun. So no job comes
// after a chat's quit.
func (h *Host) post(id chat.ID, job func(*conversation)) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lifetime.Err() != nil {
		return false
	}
	c := h.chats[id]
	if c == nil {
		c = newConversation(h, id)
		h.chats[id] = c
	}
	c.post(func() { job(c) })
	return true
}

func closedRefusal() error { return chat.Refuse(chat.HostClosed, chat.Facts{}) }
