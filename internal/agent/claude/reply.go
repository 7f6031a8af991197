package claude

import (
	"slices"
	"strconv"

	"orca/chat"
	"orca/internal/agent"
)

// reply is the model's message that is streaming. Deltas are only a preview:
// the assistant frame of a block is the truth, and may come without any.
type reply struct {
	message  string
	previews []preview
	keys     int // made so far; a gateway may repeat message ids
}

type preview struct {
	key      string
	kind     chat.Kind
	index    int
	finished bool
}

func (r *reply) newKey() string {
	r.keys++
	return "text/" + strconv.Itoa(r.keys)
}

// streaming returns the key of the block at that index.
func (r *reply) streaming(index int, kind chat.Kind) string {
	i := slices.IndexFunc(r.previews, func(p preview) bool { return p.index == index })
	if i < 0 {
		i, r.previews = len(r.previews), append(r.previews, preview{key: r.newKey(), kind: kind, index: index})
	}
	return r.previews[i].key
}

// finish returns the key of the preview that a whole block replaces, or a new one.
func (r *reply) finish(message string, kind chat.Kind) string {
	i := slices.IndexFunc(r.previews, func(p preview) bool { return !p.finished && p.kind == kind })
	if i < 0 || message != r.message {
		return r.newKey()
	}
	r.previews[i].finished = true
	return r.previews[i].key
}

// prose returns the text of a block or delta that has some.
func (b block) prose() (chat.Kind, string) {
	switch b.Type {
	case "text", "text_delta":
		return chat.KindReply, b.Text
	case "thinking", "thinking_delta":
		return chat.KindReasoning, b.Thinking
	default:
		return "", ""
	}
}

func (s *session) stream(frame streamFrame) {
	switch event := frame.Event; event.Type {
	case "message_start":
		s.startTurn()
		s.endRetries()
		s.askForTitle()
		s.reply.message, s.reply.previews = event.Message.ID, nil
	case "content_block_delta":
		if kind, text := event.Delta.prose(); text != "" {
			s.emit(agent.Text{Key: s.reply.streaming(event.Index, kind), Kind: kind, Delta: text})
		}
	}
	if frame.Abandoned != nil && frame.Abandoned.Message == s.reply.message {
		for _, p := range s.reply.previews {
			if p.index >= frame.Abandoned.From {
				s.emit(agent.Withdrawn{Key: p.key})
			}
		}
		s.reply.previews = nil
	}
}

func (s *session) assistant(head envelope, frame assistantFrame) {
	if head.Parent != "" {
		s.delegate(head.Subagent, frame.Message)
		return
	}
	s.endRetries()
	if s.turn.failure = frame.Error; frame.Error != "" { // the result repeats its text
		return
	}
	s.startTurn() // a command may answer without the model
	s.useContext(frame.Message)
	for _, b := range frame.Message.Content {
		if b.Type == "tool_use" {
			s.startCall(b, false)
		} else if kind, text := b.prose(); text != "" {
			s.emit(agent.TextEnded{Key: s.reply.finish(frame.Message.ID, kind), Kind: kind, Whole: text})
		}
	}
	s.anchor(head.UUID)
}
