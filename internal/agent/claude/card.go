package claude

import (
	"context"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

// card is an open request of the agent's, and what answering it takes.
type card struct {
	chat.Card
	input input
	rules []rule // what AllowAlways grants
	plan  bool
}

func choice(effect chat.Effect) chat.Choice {
	return chat.Choice{ID: string(effect), Effect: effect, TakesReason: effect == chat.Deny}
}

const cardPrefix = "card/"

func (s *session) request(frame requestFrame) {
	r := frame.Request
	if r.Subtype != "can_use_tool" {
		s.post(respond(response{Subtype: "error", ID: frame.ID, Error: "Orca does not support " + quote.Detail(r.Subtype)}))
		return
	}
	asked := agent.Asked{Key: cardPrefix + frame.ID}
	call := newCall(r.Tool, r.Input)
	call.tool.Subagent = s.titleOf(r.Subagent)
	c := card{input: call.input}
	switch questions := questionsOf(call); {
	case len(questions) > 0:
		asked.Kind, c.Questions, c.Choices = chat.KindQuestion, questions, []chat.Choice{choice(chat.Deny)}
	case r.Tool == "ExitPlanMode":
		asked.Kind, asked.Plan, c.plan = chat.KindPlan, call.input.Plan, true
		c.Choices = []chat.Choice{choice(chat.Allow), choice(chat.AllowEdits), choice(chat.Deny)}
	default:
		asked.Kind, asked.Tool = chat.KindApproval, s.toApprove(r, call)
		c = s.approval(r, call)
	}
	c.Background = r.Subagent != "" // the agent withdraws it if the subagent ends first

	asked.Card = c.Card
	asked.Card.Choices, asked.Card.Questions = slices.Clone(c.Choices), slices.Clone(c.Questions)
	s.mu.Lock()
	s.cards[frame.ID] = c
	s.mu.Unlock()
	s.emit(asked)
}

func questionsOf(c *call) (questions []chat.Question) {
	if c.tool.Name != "AskUserQuestion" {
		return nil
	}
	type question struct {
		Header   string        `json:"header"`
		Text     string        `json:"question"`
		Options  []chat.Option `json:"options"`
		Multiple bool          `json:"multiSelect"`
	}
	for _, q := range wire.Lenient[[]question](c.input.Questions) {
		questions = append(questions, chat.Question(q))
	}
	return questions
}

func (s *session) withdraw(id string) {
	if _, open := s.takeCard(id); open {
		s.emit(agent.Unasked{Key: cardPrefix + id})
	}
}

func (s *session) takeCard(id string) (card, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, open := s.cards[id]
	delete(s.cards, id)
	return c, open
}

func (s *session) Answer(ctx context.Context, key string, answer chat.Answer) error {
	id := strings.TrimPrefix(key, cardPrefix)
	c, open := s.takeCard(id)
	if !open {
		return nil
	}
	return s.send(ctx, respond(response{Subtype: "success", ID: id, Decision: c.decide(answer, s.modeAfterPlan())}))
}

// modeAfterPlan asks first, unless the user has already picked another mode. Left
// to itself, the agent returns to the mode before planning, which may not ask.
func (s *session) modeAfterPlan() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.options.Mode == planningMode {
		return askingMode
	}
	return s.options.Mode
}

// decide denies whatever isn't plainly an answer that the card offered.
func (c card) decide(answer chat.Answer, afterPlan string) *decision {
	if answer.Choice == "" && len(c.Questions) > 0 && len(answer.Replies) == len(c.Questions) {
		answers := map[string]string{}
		for i, question := range c.Questions {
			answers[question.Text] = strings.Join(answer.Replies[i], ", ")
		}
		return &decision{Behavior: "allow", Input: &answeredInput{Questions: c.input.Questions, Answers: answers}}
	}
	switch picked, _ := c.Choice(answer.Choice); picked.Effect {
	case chat.Allow:
		if c.plan {
			return allowInMode(afterPlan)
		}
		return &decision{Behavior: "allow"}
	case chat.AllowAlways:
		grant := permission{Type: "addRules", Rules: c.rules, Behavior: "allow", Destination: "localSettings"}
		return &decision{Behavior: "allow", Permissions: []permission{grant}}
	case chat.AllowEdits:
		return allowInMode(editingMode)
	}
	message := "The user declined." // for the model, not for a reader
	if answer.Reason != "" {
		message += " They said: " + answer.Reason
	}
	return &decision{Behavior: "deny", Message: message}
}

func allowInMode(mode string) *decision {
	return &decision{Behavior: "allow", Permissions: []permission{{Type: "setMode", Mode: mode, Destination: "session"}}}
}
