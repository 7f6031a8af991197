package claude

import (
	"orca/chat"
	"orca/internal/agent"
)

const (
	compactBoundary = "compact_boundary"
	compactingKey   = "compacting"
)

type boundaryFrame struct {
	Compaction struct {
		Trigger string `json:"trigger"`
		Kept    struct {
			Messages []string `json:"uuids"`
		} `json:"preserved_messages"`
	} `json:"compact_metadata"`
}

func (s *session) status(frame noticeFrame) {
	s.noticeMode(frame.Mode)
	switch {
	case frame.Status == "requesting":
		s.startTurn()
	case frame.Status == "compacting":
		s.startTurn()
		s.emit(agent.Note{Key: compactingKey, Cause: chat.Refuse(chat.Compacting, chat.Facts{}), Passing: true})
	case frame.Compacted != "": // well or badly; a failure is told by what follows
		s.emit(agent.Withdrawn{Key: compactingKey})
	}
}

func (s *session) compacted(frame boundaryFrame) {
	s.turn.repeated = frame.Compaction.Kept.Messages
	s.emit(agent.Note{Cause: chat.Refuse(chat.Compacted, chat.Facts{})})
	if frame.Compaction.Trigger == "manual" { // no call follows that would tell
		s.measureContext(true)
	}
}
