package codex

import (
	"encoding/json"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent"
)

// item has the members of every type of item that Orca reads. It arrives
// started, then in deltas, then completed, unless its turn is cut short.
type item struct {
	Type, ID, Status string
	ClientID         string // of a user's message
	Text             string
	Summary          []string
	Content          json.RawMessage // of reasoning, a list of strings; of a message, its input

	Command, Cwd     string
	CommandActions   []commandAction
	AggregatedOutput string
	ExitCode         *int
	Changes          []fileChange

	Server, Tool string
	Arguments    json.RawMessage
	Result       toolResult
	Error        struct{ Message string }

	Query                    string
	Action                   struct{ URL string }
	Path                     string
	RevisedPrompt, SavedPath string

	AgentThreadID, AgentPath string
	ReceiverThreadIDs        []string
	Prompt                   string
}

const paragraph = "\n\n"

func (s *session) itemStarted(it item) {
	switch it.Type {
	case "contextCompaction":
		if s.turn.open {
			s.turn.compaction = s.newKey()
			s.emit(agent.Accepted{})
			s.emit(agent.Note{Key: s.turn.compaction, Cause: chat.Refuse(chat.Compacting, chat.Facts{}), Passing: true})
		}
	case "enteredReviewMode":
		s.emit(agent.Accepted{})
	default:
		s.endRetries()
		s.startCall(s.main, it)
	}
}

func (s *session) itemCompleted(turn string, it item) {
	switch it.Type {
	case "userMessage":
		s.reach(turn)
		s.delivered(it.ClientID)
		s.askForTitle()
	case "agentMessage":
		s.reach(turn) // a goal's turns have no message
		s.endText(it.ID, chat.KindReply, it.Text)
	case "reasoning":
		s.endText(it.ID, chat.KindReasoning, it.reasoning())
	case "plan":
		s.turn.plan = proposal{key: s.endText(it.ID, chat.KindReply, it.Text), text: it.Text}
	case "contextCompaction":
		s.emit(agent.Note{Key: s.turn.compaction, Cause: chat.Refuse(chat.Compacted, chat.Facts{})})
		s.turn.compaction = ""
	default:
		s.nameSubagents(it)
		s.endCall(s.main, it)
	}
}

// reasoning is the summary or, from a model that shows it, the whole.
func (it item) reasoning() string {
	parts := it.Summary
	if len(parts) == 0 {
		_ = json.Unmarshal(it.Content, &parts) // else there is none
	}
	return strings.Join(parts, paragraph)
}

// text is a reply or reasoning that is being streamed.
type text struct {
	item, key string
	kind      chat.Kind
}

func (s *session) text(item string, kind chat.Kind) *text {
	i := slices.IndexFunc(s.turn.texts, func(t *text) bool { return t.item == item && t.kind == kind })
	if i < 0 {
		i, s.turn.texts = len(s.turn.texts), append(s.turn.texts, &text{item, s.newKey(), kind})
	}
	return s.turn.texts[i]
}

func (s *session) stream(item string, kind chat.Kind, delta string) {
	if delta != "" && s.turn.open {
		s.emit(agent.Text{Key: s.text(item, kind).key, Kind: kind, Delta: delta})
	}
}

func (s *session) endText(item string, kind chat.Kind, whole string) (key string) {
	ended := s.text(item, kind)
	s.turn.texts = slices.DeleteFunc(s.turn.texts, func(t *text) bool { return t == ended })
	s.emit(agent.TextEnded{Key: ended.key, Kind: kind, Whole: whole})
	return ended.key
}

// endTexts keeps what was streamed of those that will never complete.
func (s *session) endTexts() {
	for _, t := range s.turn.texts {
		s.emit(agent.TextEnded{Key: t.key, Kind: t.kind})
	}
	s.turn.texts = nil
}

type planStep struct{ Step, Status string }

func checklist(plan []planStep) (list agent.Checklist) {
	for _, step := range plan {
		state := chat.Pending
		switch step.Status {
		case "inProgress":
			state = chat.Running
		case "completed":
			state = chat.Done
		}
		list.Steps = append(list.Steps, chat.Step{Text: step.Step, State: state})
	}
	return list
}
