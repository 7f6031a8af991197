package acp

import (
	"cmp"
	"encoding/json"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

// update skips the kinds that it doesn't know, and the updates of a subagent's session.
func (s *session) update(params json.RawMessage) {
	notification := wire.Lenient[struct {
		SessionID sdk.SessionId
		Update    chunk
	}](params)
	switch kind := notification.Update.SessionUpdate; {
	case kind == commandsUpdate && (s.id == "" || notification.SessionID == s.id): // it may precede the session's id
		s.listCommands(bodyOf(params))
		s.stir()
	case s.id == "" || notification.SessionID != s.id:
	case s.phase == replaying:
		s.stir()
	case kind == "agent_message_chunk":
		s.reply(notification.Update)
	case kind == "agent_thought_chunk":
		s.reason(notification.Update)
	default:
		s.updateState(kind, bodyOf(params))
	}
}

func bodyOf(params json.RawMessage) json.RawMessage {
	return wire.Lenient[struct{ Update json.RawMessage }](params).Update
}

func (s *session) updateState(kind string, body json.RawMessage) {
	switch kind {
	case "tool_call", "tool_call_update":
		s.updateCall(wire.Lenient[sdk.ToolCallUpdate](body), kind == "tool_call")
	case "plan":
		s.began()
		s.endText()
		s.emit(checklist(wire.Lenient[struct{ Entries []todo }](body).Entries))
	case "usage_update":
		s.emit(used(wire.Lenient[sdk.UsageUpdate](body)))
	case "config_option_update":
		s.follow(func(m *menu) { m.take(body) })
	case "current_mode_update":
		s.followMode(wire.Lenient[struct{ CurrentModeID string }](body).CurrentModeID)
	case "session_info_update":
		s.title(wire.Lenient[struct{ Title string }](body).Title)
	case "notice":
		notice := wire.Lenient[struct{ Title, Description string }](body)
		if said := strings.TrimSpace(notice.Title + "\n" + notice.Description); said != "" {
			s.note(chat.AgentSays, said)
		}
	case "compaction_update":
		if wire.Lenient[struct{ Status sdk.CompactionStatus }](body).Status == sdk.CompactionStatusCompleted {
			s.note(chat.Compacted, "")
		}
	}
}

func (s *session) note(reason chat.Reason, detail string) {
	s.endText()
	s.emit(agent.Note{Cause: chat.Refuse(reason, chat.Facts{Detail: quote.Detail(detail)})})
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

// reply knows that Gemini CLI announces a change of mode as if its model had said it.
func (s *session) reply(piece chunk) {
	id, announced := strings.CutPrefix(piece.Content.Text, "[MODE_UPDATE] ")
	if s.product == gemini && announced && gemini.access[id] != "" {
		s.followMode(id)
	} else {
		s.stream(chat.KindReply, piece)
	}
}

// reason parts Gemini CLI's thoughts, each of which comes whole.
func (s *session) reason(piece chunk) {
	if s.product == gemini && s.text.kind == chat.KindReasoning && s.text.key != "" {
		piece.Content.Text = "\n\n" + piece.Content.Text
	}
	s.stream(chat.KindReasoning, piece)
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
