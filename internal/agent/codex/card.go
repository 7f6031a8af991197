package codex

import (
	"context"
	"encoding/json"
	"slices"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/rpc"
	"orca/internal/agent/wire"
)

// card is an open request of Codex's, or a plan, and what answering it takes.
type card struct {
	agent.Asked
	thread  *thread
	request json.RawMessage // its id; nil for a plan
	results map[string]any  // by choice
	// replied makes the result out of the replies to the questions.
	replied func(replies [][]string) any
}

func newCard(kind chat.Kind, reason string) *card {
	return &card{Asked: agent.Asked{Kind: kind, Card: chat.Card{Reason: quote.Detail(reason)}}, results: map[string]any{}}
}

// offer adds a button, and the result that it sends.
func (c *card) offer(effect chat.Effect, scope string, result any) {
	choice := chat.Choice{ID: string(effect), Effect: effect, Scope: scope}
	if effect == chat.AllowAlways { // Codex keeps every rule in its home
		choice.Reach = chat.EveryProject
	}
	if _, taken := c.results[choice.ID]; !taken {
		c.Card.Choices, c.results[choice.ID] = append(c.Card.Choices, choice), result
	}
}

// ask opens the card for a request, and reports whether it knows the method.
func (s *session) ask(message rpc.Message) (known bool) {
	r := wire.Lenient[approvalRequest](message.Params)
	t := s.thread(r.ThreadID)
	if t == nil {
		return false
	}
	var c *card
	switch message.Method {
	case "item/commandExecution/requestApproval":
		c = s.commandCard(t, r)
	case "item/fileChange/requestApproval":
		if c = s.patchCard(t, r); s.editsFreely(c.Tool) && r.GrantRoot == "" && !s.doomed(t) {
			s.conn.Reply(message.ID, accepted)
			return true
		}
	case "item/permissions/requestApproval":
		c = permissionCard(r)
	case "item/tool/requestUserInput":
		c = questionCard(message.Params)
	case "mcpServer/elicitation/request":
		c = elicitationCard(message.Params)
	}
	if c == nil {
		return false
	}
	if !s.doomed(t) { // else the interrupt on its way resolves it
		c.thread, c.request = t, message.ID
		s.openCard(c)
	}
	return true
}

func (s *session) doomed(t *thread) bool {
	return t.turn != "" && (t.job.stopping || t == s.main && s.turn.stopping)
}

func (s *session) openCard(c *card) {
	c.Key, c.Card.Background = s.newKey(), c.thread != s.main || !s.turn.open
	for i, choice := range c.Card.Choices {
		// The reason goes in as a steer, which only the chat's own turn takes.
		c.Card.Choices[i].TakesReason = choice.Effect == chat.Deny && !c.Card.Background
	}
	if c.Tool != nil {
		c.Tool.Subagent = c.thread.job.name
	}
	s.cards[c.Key] = c
	asked := c.Asked
	asked.Card.Choices = slices.Clone(c.Card.Choices)
	s.emit(asked)
}

func (s *session) withdrawCards(match func(*card) bool) {
	for key, c := range s.cards {
		if match(c) {
			delete(s.cards, key)
			s.emit(agent.Unasked{Key: key})
		}
	}
}

func (s *session) Answer(ctx context.Context, key string, answer chat.Answer) error {
	var c *card
	var reason message
	err := s.do(func() {
		c = s.cards[key]
		delete(s.cards, key)
		reason = s.message(agent.Prompt{Text: "The user declined that, and said: " + answer.Reason})
		reason.Turn = s.main.turn
	})
	if c == nil {
		return err
	}
	if c.Kind == chat.KindPlan {
		return s.answerPlan(ctx, answer)
	}
	switch choice, _ := c.Card.Choice(answer.Choice); {
	case choice.Effect == chat.AllowEdits:
		err = s.switchMode(ctx, editMode)
	case choice.TakesReason && answer.Reason != "": // first, for the model to read with the refusal
		err = unlessRejected(s.conn.Call(ctx, "turn/steer", reason, nil))
	}
	if err == nil {
		s.conn.Reply(c.request, c.result(answer))
	}
	return err
}

// result denies whatever isn't plainly an answer that the card offered.
func (c *card) result(answer chat.Answer) any {
	if result, offered := c.results[answer.Choice]; offered {
		return result
	}
	if answer.Choice == "" && c.replied != nil && len(answer.Replies) == len(c.Card.Questions) {
		return c.replied(answer.Replies)
	}
	return c.results[string(chat.Deny)]
}

func questionCard(params json.RawMessage) *card {
	type question struct {
		ID, Header, Question string
		Options              []chat.Option
	}
	type reply struct {
		Answers []string `json:"answers"`
	}
	type result struct {
		Answers map[string]reply `json:"answers"`
	}
	questions := wire.Lenient[struct{ Questions []question }](params).Questions
	if len(questions) == 0 {
		return nil
	}
	c := newCard(chat.KindQuestion, "")
	for _, q := range questions {
		c.Card.Questions = append(c.Card.Questions, chat.Question{Header: q.Header, Text: q.Question, Options: q.Options})
	}
	c.offer(chat.Deny, "", result{map[string]reply{}})
	c.replied = func(replies [][]string) any {
		answers := map[string]reply{}
		for i, q := range questions {
			answers[q.ID] = reply{replies[i]}
		}
		return result{answers}
	}
	return c
}
