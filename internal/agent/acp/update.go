package acp

import (
	"cmp"
	"encoding/json"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
)

// update skips the kinds that it doesn't know, and the updates of a subagent's session.
func (s *session) update(params json.RawMessage) {
	notification := rpc.Lenient[struct {
		SessionID sdk.SessionId
		Update    chunk
	}](params)
	switch kind := notification.Update.SessionUpdate; {
	case s.id == "" || notification.SessionID != s.id:
	case s.phase == replaying:
		s.skipReplayed(kind)
	case kind == "agent_message_chunk":
		s.stream(chat.KindReply, notification.Update)
	case kind == "agent_thought_chunk":
		s.stream(chat.KindReasoning, notification.Update)
	default:
		s.updateState(kind, rpc.Lenient[struct{ Update json.RawMessage }](params).Update)
	}
}

func (s *session) updateState(kind string, body json.RawMessage) {
	switch kind {
	case "tool_call", "tool_call_update":
		s.updateCall(rpc.Lenient[sdk.ToolCallUpdate](body), kind == "tool_call")
	case "plan":
		s.endText()
		s.emit(checklist(rpc.Lenient[struct{ Entries []todo }](body).Entries))
	case "usage_update":
		s.emit(used(rpc.Lenient[sdk.UsageUpdate](body)))
	case "config_option_update":
		s.configured(rpc.Lenient[configuration](body))
	case "notice":
		notice := rpc.Lenient[struct{ Title, Description string }](body)
		if said := strings.TrimSpace(notice.Title + "\n" + notice.Description); said != "" {
			s.note(chat.AgentSays, said)
		}
	case "compaction_update":
		if rpc.Lenient[struct{ Status sdk.CompactionStatus }](body).Status == sdk.CompactionStatusCompleted {
			s.note(chat.Compacted, "")
		}
	}
}

func (s *session) note(reason chat.Reason, detail string) {
	s.endText()
	s.emit(agent.Note{Cause: chat.Refuse(reason, chat.Facts{Detail: bounded(detail)})})
}

// chunk is a piece of text, or just the kind of any other update. Most updates
// are text, and the SDK's unions would parse each several times over.
type chunk struct {
	SessionUpdate string
	MessageID     sdk.MessageId
	Content       struct {
		Text, URI string
		Resource  struct{ Text string }
	}
}

// block is the reply or reasoning that is being streamed.
type block struct {
	kind    chat.Kind
	message sdk.MessageId // empty with agents that give none
	key     string        // empty until there is more than white space
	space   string
}

func (s *session) stream(kind chat.Kind, piece chunk) {
	message := cmp.Or(piece.MessageID, s.text.message)
	if kind != s.text.kind || message != s.text.message {
		s.endText()
		s.text = block{kind: kind, message: message}
	}
	delta := cmp.Or(piece.Content.Text, piece.Content.Resource.Text, piece.Content.URI)
	if s.text.key == "" {
		if strings.TrimSpace(delta) == "" {
			s.text.space = delta
			return
		}
		s.text.key, delta = s.newKey(), s.text.space+delta
	}
	s.began()
	s.emit(agent.Text{Key: s.text.key, Kind: kind, Delta: delta})
}

func (s *session) endText() {
	if s.text.key != "" {
		s.emit(agent.TextEnded{Key: s.text.key, Kind: s.text.kind})
	}
	s.text = block{}
}

// began notes that the agent is answering, and so has something to resume.
func (s *session) began() {
	if s.phase != idle {
		s.identify()
	}
}

// todo is an entry of a plan, or of the to-do tool that OpenCode has instead.
type todo struct {
	Content string
	Status  sdk.PlanEntryStatus
}

func checklist(todos []todo) agent.Checklist {
	var list agent.Checklist
	for _, entry := range todos {
		step := chat.Step{Text: entry.Content, State: chat.Pending}
		switch entry.Status {
		case sdk.PlanEntryStatusInProgress:
			step.State = chat.Running
		case sdk.PlanEntryStatusCompleted:
			step.State = chat.Done
		case "cancelled":
			continue
		}
		list.Steps = append(list.Steps, step)
	}
	return list
}

func used(report sdk.UsageUpdate) agent.Used {
	usage := chat.Usage{ContextUsed: int(report.Used), ContextSize: int(report.Size)}
	if report.Cost != nil && report.Cost.Currency == "USD" {
		usage.CostUSD = report.Cost.Amount
	}
	return agent.Used{Usage: usage}
}

// configuration names the model in either of two ways. The SDK knows only the first.
type configuration struct {
	ConfigOptions []struct{ Category, CurrentValue string }
	Models        struct{ CurrentModelID string }
}

func (s *session) configured(c configuration) {
	model := c.Models.CurrentModelID
	for _, option := range c.ConfigOptions {
		if option.Category == "model" {
			model = option.CurrentValue
		}
	}
	if model != "" {
		s.emit(agent.Used{Usage: chat.Usage{Model: model}})
	}
}
