package acp

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
	"orca/internal/agent/wire"
)

// card is a request for permission that awaits its answer.
type card struct {
	chat.Card
	request json.RawMessage // its id
	call    *call
	grant   grant // that its "always" has Orca remember
}

// shown is a copy to give away.
func (c card) shown() chat.Card { return chat.Card{Reason: c.Reason, Choices: slices.Clone(c.Choices)} }

func (s *session) ask(id, params json.RawMessage) {
	var request struct {
		ToolCall sdk.ToolCallUpdate
		Options  []struct {
			OptionID, Name string
			Kind           sdk.PermissionOptionKind
		}
	}
	if err := json.Unmarshal(params, &request); err != nil {
		s.conn.Reject(id, rpc.CodeInvalidParams, err.Error())
		return
	}
	if s.phase == stopping || s.phase == replaying || len(request.Options) == 0 {
		s.respond(id, sdk.NewRequestPermissionOutcomeCancelled())
		return
	}
	asked := s.callFor(request.ToolCall.ToolCallId, true)
	output := asked.output
	asked.output = ""
	asked.apply(request.ToolCall)
	open := card{Card: chat.Card{Reason: strings.TrimSpace(asked.output)}, request: id, call: asked}
	asked.output = output // what came with the request explains it, and is no output
	for _, option := range request.Options {
		open.Choices = append(open.Choices, chat.Choice{ID: option.OptionID, Effect: effectOf(option.Kind), Label: option.Name})
	}
	open.Choices = s.choices(asked, open.Choices)
	open.grant = s.grantable(open)
	s.began()
	s.endText()
	s.open(open)
}

func (s *session) open(open card) {
	switch plan, once := s.proposal(open), withEffect(open.Choices, chat.Allow); {
	case len(open.Choices) == 0:
		s.respond(open.request, sdk.NewRequestPermissionOutcomeCancelled())
	case once != "" && (s.granted[open.grant] || s.ours(open.call)):
		s.pick(open, once)
	case plan != "":
		s.propose(s.newKey(), open, plan)
	default:
		key, tool := s.newKey(), open.call.tool()
		s.cards[key] = open
		s.emit(agent.Asked{Key: key, Kind: chat.KindApproval, Card: open.shown(), Tool: &tool})
	}
}

// effectOf takes an unknown kind for the widest grant, so that no shortcut picks it.
func effectOf(kind sdk.PermissionOptionKind) chat.Effect {
	switch kind {
	case sdk.PermissionOptionKindAllowOnce:
		return chat.Allow
	case sdk.PermissionOptionKindRejectOnce:
		return chat.Deny
	case sdk.PermissionOptionKindRejectAlways:
		return chat.DenyAlways
	default:
		return chat.AllowAlways
	}
}

func (s *session) Answer(_ context.Context, key string, answer chat.Answer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	open, found := s.cards[key]
	if !found {
		return nil
	}
	choice, offered := open.Choice(answer.Choice)
	if !offered {
		return chat.Refuse(chat.AnswerInvalid, chat.Facts{})
	}
	delete(s.cards, key)
	// Some agents never mention a call again once it is denied.
	open.call.denied = choice.Effect == chat.Deny || choice.Effect == chat.DenyAlways
	if choice.Effect == chat.AllowAlways && open.grant != (grant{}) {
		s.granted[open.grant], choice.ID = true, withEffect(open.Choices, chat.Allow)
	}
	if choice.TakesReason && strings.TrimSpace(answer.Reason) != "" && s.phase == working {
		s.turn.feedback = answer.Reason
		s.cancelPrompt() // before the model can make anything of a bare no
		s.cancelCards()
	}
	s.pick(open, choice.ID)
	return nil
}

func (s *session) pick(open card, id string) {
	s.respond(open.request, sdk.NewRequestPermissionOutcomeSelected(sdk.PermissionOptionId(id)))
	s.report(open.call)
}

// withdraw cancels the card whose request the agent has given up.
func (s *session) withdraw(params json.RawMessage) {
	id := wire.Lenient[struct{ RequestID json.RawMessage }](params).RequestID
	for key, open := range s.cards {
		if bytes.Equal(open.request, id) {
			s.cancelCard(key)
		}
	}
}

func (s *session) cancelCards() {
	for key := range s.cards {
		s.cancelCard(key)
	}
}

func (s *session) cancelCard(key string) {
	s.respond(s.cards[key].request, sdk.NewRequestPermissionOutcomeCancelled())
	delete(s.cards, key)
	s.emit(agent.Unasked{Key: key})
}

func (s *session) respond(id json.RawMessage, outcome sdk.RequestPermissionOutcome) {
	s.conn.Reply(id, sdk.RequestPermissionResponse{Outcome: outcome})
}
