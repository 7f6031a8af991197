package host

import (
	"context"
	"errors"
	"sync"
	"time"

	"orca/chat"
	"orca/host/internal/terminal"
	"orca/host/internal/timeline"
	"orca/journal"
)

const (
	// followEvery is how often a chat that is being read looks at its terminal. After a
	// look that took long, it rests followRest times as long.
	followEvery, followRest = 2 * time.Second, 10
	// openingWait is how long a reader waits for the terminal's news, before it gets them as an update.
	openingWait = time.Second
)

// occasion is why a chat that was begun in a terminal looks there again.
type occasion int

const (
	onOpening occasion = iota
	whileRead
	beforeStart
)

// catchUp adds to a chat all that its session has gained outside Orca. Before a start
// it refuses a session that is still open there. It must not be called in a lane.
func (h *Host) catchUp(ctx context.Context, id chat.ID, why occasion) error {
	release, err := h.arrivals.await(ctx, id)
	if err != nil {
		return err
	}
	defer release()

	rest := &terminal.Rest{Commit: func(news bool, step journal.Step) error { return h.addRest(ctx, id, news, step) }}
	var record chat.Record
	var busy bool
	var own int // processes
	err = h.do(ctx, id, func(c *conversation) error {
		_, busy = timeline.OpenTurn(c.open)
		if record = c.entry.Record; c.run != nil && why != beforeStart {
			own, busy = 1, busy || !c.run.ready()
		}
		return nil
	})
	if err != nil || busy || timeline.Adopted(record) == "" || record.Session == "" || record.Until != "" {
		return err
	}
	archive, err := h.launcher.Archive(record.Agent)
	if archive == nil {
		return err
	}
	from := terminal.Conversation{
		Archive: archive, Agent: h.title(record.Agent), Dir: record.Dir, Session: record.Session, Running: archive.Holders(record.Session) > own,
	}
	// What a session gains while only Orca's agent has it is that agent's.
	if stamp := from.Stamp(); stamp != record.Origin.Stamp && (own == 0 || from.Running || why == onOpening) {
		err = h.readRest(ctx, id, from, rest, stamp)
	}
	if from.Running && why == beforeStart {
		return chat.Refuse(chat.SessionInUse, chat.Facts{})
	}
	return err
}

func (h *Host) readRest(ctx context.Context, id chat.ID, from terminal.Conversation, rest *terminal.Rest, stamp string) error {
	if err := h.addRest(ctx, id, false, rest.Begin); err != nil {
		return err
	}
	err := try(func() error { return from.Read(ctx, rest.After(), rest) })
	switch {
	case err == nil:
		return rest.Finish(stamp)
	case ctx.Err() == nil && !errors.Is(err, terminal.ErrOvertaken):
		return errors.Join(err, rest.Fail(unreadable(chat.TerminalUnread, from.Agent, err)))
	default:
		return err
	}
}

// addRest ends an agent of Orca's that doesn't know the news. The next one resumes with them.
func (h *Host) addRest(ctx context.Context, id chat.ID, news bool, step journal.Step) error {
	// A step that its caller had stopped waiting for would share its memory.
	return h.do(context.WithoutCancel(ctx), id, func(c *conversation) error {
		err := c.commit(func(tx *journal.Tx) error {
			if _, running := timeline.OpenTurn(tx.Open()); running {
				return terminal.ErrOvertaken
			}
			return step(tx)
		})
		if err == nil && news && c.run != nil && c.run.ready() {
			c.run.spent.Store(true)
		}
		return err
	})
}

// followers are the adopted chats that are being read. The zero one is ready.
type followers struct {
	mu      sync.Mutex
	readers map[chat.ID]int // has a chat for as long as its follower runs
}

// follow keeps a chat that was begun in a terminal up with it, until leave is called.
func (h *Host) follow(ctx context.Context, id chat.ID, opening bool) (leave func()) {
	j, err := h.storage.journal()
	if err != nil {
		return func() {}
	}
	record := h.statuses.Get(id).Record
	if opening && !record.Listed {
		entry, _ := j.Entry(ctx, id) // the reading tells of a failure
		record = entry.Record
	}
	if timeline.Adopted(record) == "" || j.Frozen() != nil {
		return func() {}
	}
	if opening {
		waiting, caughtUp := context.WithTimeout(ctx, openingWait)
		defer caughtUp()
		h.spawn(func() {
			defer caughtUp()
			_ = h.catchUp(h.lifetime, id, onOpening) // the history tells of a failure
		})
		<-waiting.Done()
	}
	if h.followers.count(id, 1) {
		h.spawn(func() {
			for rest := followEvery; h.pause(rest) && h.followers.stays(id); {
				began := time.Now()
				err := h.catchUp(h.lifetime, id, whileRead)
				if rest = max(followEvery, followRest*time.Since(began)); err != nil {
					rest *= followRest
				}
			}
		})
	}
	return func() { h.followers.count(id, -1) }
}

// count reports whether the chat had no follower.
func (f *followers) count(id chat.ID, readers int) (first bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.readers == nil {
		f.readers = map[chat.ID]int{}
	}
	_, followed := f.readers[id]
	f.readers[id] += readers
	return !followed
}

func (f *followers) stays(id chat.ID) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.readers[id] > 0 {
		return true
	}
	delete(f.readers, id)
	return false
}
