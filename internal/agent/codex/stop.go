package codex

import (
	"context"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
)

// Interrupt spares the subagents and the background commands of earlier turns.
func (s *session) Interrupt(context.Context) error {
	return s.do(func() {
		if !s.turn.awaited { // else the turn might be the goal's, and never start
			s.pauseGoal()
		}
		for _, c := range s.cards {
			switch {
			case c.request == nil:
			case c.thread.turn == "": // else an answer would let the turn go on
				s.conn.Reject(c.request, rpc.CodeInvalidParams, "Cancelled by the user")
			case c.thread != s.main:
				s.stopSubagent(c.thread)
			}
		}
		s.withdrawCards(func(*card) bool { return true })
		if !s.turn.open || s.turn.stopping {
			return
		}
		s.turn.stopping = true
		if s.main.turn != "" {
			s.stopTurn()
		} else if !s.turn.awaited { // else it is stopped as it starts
			s.stopLanded()
		}
	})
}

func (s *session) stopTurn() {
	s.stopped[s.main.turn] = true
	s.interrupt(s.main)
	for _, t := range s.subagents {
		if s.stopped[t.job.root] {
			s.stopSubagent(t)
		}
	}
}

func (s *session) stopLanded() {
	if s.turn.stopping && s.main.turn == "" {
		s.finish(chat.Stopped, nil)
	}
}

// interrupt fails only for a turn that has just ended.
func (s *session) interrupt(t *thread) {
	s.conn.Request("turn/interrupt", struct {
		threadRef
		Turn string `json:"turnId"`
	}{t.ref(), t.turn}, nil)
}

// endCommands ends the commands of a turn that was interrupted, which Codex
// leaves running, and then calls ended.
func (s *session) endCommands(t *thread, ended func()) {
	for _, c := range t.calls {
		c.stopped = c.stopped || c.task == ""
	}
	s.terminate(t, func(item string) bool { return t.calls[item] == nil || t.calls[item].task == "" }, ended)
}

// terminate ends those of a thread's commands that match, by their item's id.
func (s *session) terminate(t *thread, match func(item string) bool, ended func()) {
	type terminal struct{ ItemID, ProcessID string }
	type target struct {
		threadRef
		Process string `json:"processId"`
	}
	request(s, "thread/backgroundTerminals/list", t.ref(), func(running struct{ Data []terminal }, _ error) {
		left := 0
		for _, command := range running.Data {
			if !match(command.ItemID) {
				continue
			}
			left++
			request(s, "thread/backgroundTerminals/terminate", target{t.ref(), command.ProcessID}, func(struct{}, error) {
				if left--; left == 0 {
					ended()
				}
			})
		}
		if left == 0 {
			ended()
		}
	})
}

func (s *session) StopTask(_ context.Context, key string) error {
	return s.do(func() {
		s.stopTask(s.main, key)
		for _, t := range s.subagents {
			s.stopTask(t, key)
		}
	})
}

func (s *session) stopTask(t *thread, key string) {
	if t.job.key == key {
		s.stopSubagent(t)
	}
	for id, c := range t.calls {
		if c.task == key {
			c.stopped = true
			s.terminate(t, func(item string) bool { return item == id }, func() {
				if t.calls[id] == c { // its end has yet to be reported, and may never be
					s.emit(agent.Task{Key: key, Kind: chat.KindTask, State: chat.Cancelled})
				}
			})
		}
	}
}
