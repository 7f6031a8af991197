package host

import (
	"slices"
	"sync"
	"time"

	"orca/chat"
)

const (
	idleCheckEvery = 5 * time.Minute
	idleLimit      = 30 * time.Minute
)

// wakeLock keeps the machine from idle sleep.
type wakeLock interface {
	Set(on bool)
	Close()
}

// fleet is what the chats' agents are doing, taken together.
type fleet struct {
	awake wakeLock

	mu      sync.Mutex
	working map[chat.ID]bool
	resting []chat.ID // the chats with an idle agent, oldest first
}

// note records a chat's state. If that makes more idle agents than the most
// allowed, it returns the chats whose agents must go.
func (f *fleet) note(id chat.ID, working, resting bool, most func() int) (surplus []chat.ID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if working != f.working[id] {
		if f.working == nil {
			f.working = map[chat.ID]bool{}
		}
		if f.working[id] = true; !working {
			delete(f.working, id)
		}
		f.awake.Set(len(f.working) > 0)
	}
	switch i := slices.Index(f.resting, id); {
	case i >= 0 && !resting:
		f.resting = slices.Delete(f.resting, i, i+1)
	case i < 0 && resting:
		f.resting = append(f.resting, id)
		surplus = slices.Clone(f.resting[:max(0, len(f.resting)-most())])
	}
	return surplus
}

func (c *conversation) report(working bool) {
	h := c.host
	for _, id := range h.fleet.note(c.id, working, c.resting(), func() int { return h.launcher.Settings().IdleAgents }) {
		h.post(id, (*conversation).retire)
	}
}

// resting reports whether the agent is alive with nothing to do, not even a
// background task or a goal.
func (c *conversation) resting() bool {
	goal := c.entry.Record.Goal
	return c.run != nil && c.run.ready() && len(c.open) == 0 && (goal == nil || goal.State != chat.GoalActive)
}

// retire ends an agent that is resting. The next send resumes its conversation.
func (c *conversation) retire() {
	if c.resting() && !c.sink.Empty() {
		c.flush() // what waits may be new work, or only a late figure
	}
	if c.resting() && c.sink.Empty() {
		c.endRun(c.run, chat.Stopped, nil)
	}
}

func (h *Host) checkIdleChats() {
	for h.pause(idleCheckEvery) {
		for _, c := range h.inUse() {
			h.post(c.id, (*conversation).checkIdle)
		}
	}
}

func (c *conversation) checkIdle() {
	c.retryStop()
	if c.unused() {
		c.retire()
		c.letGo()
	}
}

// unused reports whether nobody is about to want the chat.
func (c *conversation) unused() bool {
	return !c.entry.Record.Listed || min(time.Since(c.used), time.Since(c.entry.Written)) >= idleLimit
}

// letGo frees the memory of a chat in which nothing goes on. Its next use loads it again.
func (c *conversation) letGo() {
	if c.recorder.busy() {
		return
	}
	if c.run != nil || len(c.open) > 0 || c.stall != nil || !c.sink.Empty() || len(c.errands) > 0 || c.entry.Record.Later != nil {
		return
	}
	c.publish()
	h := c.host
	h.mu.Lock()
	defer h.mu.Unlock()
	if c.lane.empty() && h.chats[c.id] == c {
		delete(h.chats, c.id)
		c.loaded = false
	}
}
