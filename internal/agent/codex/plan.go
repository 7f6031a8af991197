package codex

import (
	"context"

	"orca/chat"
	"orca/internal/agent"
)

// proposal is a plan, and the key of the reply that it was streamed as.
type proposal struct{ key, text string }

// propose turns the plan of a turn that has completed into a card, if it made
// one. Codex asks nothing itself: the answer starts its next turn.
func (s *session) propose() bool {
	plan := s.turn.plan
	if s.turn.plan = (proposal{}); plan.text == "" {
		return false
	}
	c := newCard(chat.KindPlan, "")
	c.thread, c.Plan = s.main, plan.text
	for _, effect := range []chat.Effect{chat.Allow, chat.AllowEdits, chat.Deny} {
		c.offer(effect, "", nil)
	}
	s.emit(agent.Withdrawn{Key: plan.key})
	s.openCard(c)
	return true
}

func (s *session) withdrawPlan() {
	s.withdrawCards(func(c *card) bool { return c.Kind == chat.KindPlan })
}

func (s *session) answerPlan(ctx context.Context, answer chat.Answer) error {
	var mode string
	text := answer.Reason
	err := s.do(func() {
		switch chat.Effect(answer.Choice) {
		case chat.AllowEdits:
			mode, text = editMode, approval
		case chat.Allow: // a mode that the user has picked since stays
			if mode, text = s.options.Mode, approval; mode == planMode {
				mode = askMode
			}
		}
	})
	if err == nil && mode != "" {
		err = s.switchMode(ctx, mode)
	}
	if err != nil {
		return err
	}
	return s.do(func() {
		switch {
		case !s.turn.open || s.turn.stopping:
		case text != "":
			s.start("turn/start", s.message(agent.Prompt{Text: text}))
		case s.main.turn == "":
			s.finish(chat.Completed, nil)
		}
	})
}

// approval is for the model, not for a reader.
const approval = "The plan is approved. Carry it out."
