package acp

import (
	"context"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
)

// turn is what is known of the running turn.
type turn struct {
	held     *prompt // waits for an adjustment to end
	command  string  // that the message called
	answered bool
	usedTool bool
	// feedback is what the user wants changed in a plan. The protocol has no
	// place for it in an answer, so it follows as a prompt within the same turn.
	feedback string
	// options are what the prompt went out with, once others have been asked for.
	options chat.Options
}

// prompt stands in for the SDK's request, which would encode a long message
// several times over.
type prompt struct {
	Blocks  []promptBlock `json:"prompt"`
	Session sdk.SessionId `json:"sessionId"`
}

type promptBlock struct {
	Annotations *sdk.Annotations `json:"annotations,omitempty"`
	Text        string           `json:"text,omitempty"`
	Data        []byte           `json:"data,omitempty"`
	MediaType   string           `json:"mimeType,omitempty"`
	Type        string           `json:"type"`
}

// notACommand goes before a message that an agent would take for a command, as
// OpenCode does "/tmp/x", which it then drops. It is invisible, and not meant for the model.
var notACommand = promptBlock{Type: "text", Text: "\u2060", Annotations: &sdk.Annotations{Audience: []sdk.Role{sdk.RoleUser}}}

func (s *session) Prompt(_ context.Context, message agent.Prompt) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase == ended {
		return rpc.ErrClosed
	}
	s.endText()
	s.phase, s.turn = working, turn{}
	s.emit(agent.TurnStarted{})
	if len(message.Images) > 0 && !s.can.PromptCapabilities.Image {
		s.endTurn(chat.Refuse(chat.ImagesRefused, chat.Facts{}))
		return nil
	}
	s.turn.command, _, _ = s.offered.Invoked(message.Text)
	s.send(message)
	return nil
}

func (s *session) send(message agent.Prompt) {
	var blocks []promptBlock
	if pattern := s.product.takesForCommand; s.turn.command == "" && pattern != nil && pattern.MatchString(message.Text) {
		blocks = append(blocks, notACommand)
	}
	if message.Text != "" {
		blocks = append(blocks, promptBlock{Type: "text", Text: message.Text})
	}
	for _, picture := range message.Images {
		blocks = append(blocks, promptBlock{Type: "image", Data: picture.Data, MediaType: picture.MediaType})
	}
	s.turn.held = &prompt{blocks, s.id}
	s.sendHeld()
}

func (s *session) sendHeld() {
	if held := s.turn.held; held != nil && s.adjusting == nil {
		s.turn.held = nil
		s.request(sdk.AgentMethodSessionPrompt, held, s.promptEnded)
	}
}

func (s *session) Interrupt(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase == working {
		if s.phase = stopping; s.turn.held != nil {
			s.endTurn(nil)
		} else {
			s.cancelPrompt()
		}
	}
	s.cancelCards() // some agents don't end the turn until they have these answers
	return nil
}

func (s *session) cancelPrompt() {
	s.conn.Notify(sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: s.id})
}

func (s *session) promptEnded(response rpc.Response) {
	if feedback := s.turn.feedback; feedback != "" && s.phase == working {
		s.closeItems()
		kept := s.turn.options
		if s.turn = (turn{}); kept != (chat.Options{}) && s.adjusting == nil {
			s.reportOptions()
		}
		s.send(agent.Prompt{Text: feedback})
		return
	}
	var result struct{ StopReason sdk.StopReason }
	if err := response.Decode(&result); err != nil {
		s.endTurn(s.explain(err, chat.AgentError))
		return
	}
	s.identify()
	s.reportQuota(response.Result)
	cause := s.stopCause(result.StopReason)
	if cause == nil && s.phase == working && s.product == openCode && s.turn.command == chat.CompactCommand {
		s.note(chat.Compacted, "")
	}
	s.endTurn(cause)
	s.seekTitle()
}

func (s *session) endTurn(cause *chat.Refusal) {
	s.closeItems()
	end := agent.TurnEnded{Verdict: chat.Completed}
	if s.phase == stopping { // whatever the agent calls it
		end.Verdict = chat.Stopped
	} else if cause != nil {
		end.Verdict, end.Cause = chat.Failed, cause
	}
	s.phase, s.turn = idle, turn{}
	s.emit(end)
}

func (s *session) closeItems() {
	s.endText()
	s.cancelCards()
	s.leaveCalls()
}

// began notes that the agent is answering, and so has something to resume.
func (s *session) began() {
	if s.phase != idle {
		s.turn.answered = true
		s.identify()
	}
}

// identify knows that Gemini CLI answers a command by itself, and stores nothing of it.
func (s *session) identify() {
	if s.unreported != "" && (s.product != gemini || s.turn.command == "") {
		s.emit(agent.Identified{Session: s.unreported})
		s.unreported = ""
	}
}
