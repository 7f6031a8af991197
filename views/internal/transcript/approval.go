package transcript

import (
	"maps"
	"slices"

	"orca/chat"
	"orca/views/internal/text"
)

// approvals pairs tool calls with the answered cards that asked for them. The
// call's row says what the answer was, and the card has no line of its own.
type approvals struct {
	byCall map[chat.Position]*chat.Item
	paired map[chat.Position]bool // by card
}

// callKey is what a call and its card have in common, as neither names the other.
type callKey struct {
	action                  chat.Action
	name, subject, subagent string
}

func keyOf(item *chat.Item) callKey {
	tool := toolOf(item)
	return callKey{tool.Action, tool.Name, tool.Subject, tool.Subagent}
}

// pair gives each card the latest like call that had not ended when it was
// asked, or else the next one: some agents report a call only once it is answered.
func (a *approvals) pair(items []chat.Item) {
	*a = approvals{}
	if !slices.ContainsFunc(items, func(item chat.Item) bool { return item.Kind == chat.KindApproval }) {
		return
	}
	a.byCall, a.paired = map[chat.Position]*chat.Item{}, map[chat.Position]bool{}
	calls, early := map[callKey]*chat.Item{}, map[callKey]*chat.Item{}
	join := func(key callKey, call, card *chat.Item) {
		delete(calls, key)
		delete(early, key)
		if fitsItsCall(card) {
			a.byCall[call.Position], a.paired[card.Position] = card, true
		}
	}
	for i := range items {
		switch item, key := &items[i], keyOf(&items[i]); {
		case item.Kind == chat.KindTurn: // which only a subagent's call can outlive
			maps.DeleteFunc(early, func(key callKey, _ *chat.Item) bool { return key.subagent == "" })
		case item.Kind == chat.KindTool && early[key] != nil && (allows(early[key]) || item.State == chat.Denied):
			join(key, item, early[key])
		case item.Kind == chat.KindTool:
			calls[key] = item
		case item.Kind != chat.KindApproval:
		case calls[key] != nil && (calls[key].Open() || calls[key].Ended.After(item.Began)):
			join(key, calls[key], item)
		default:
			early[key] = item
		}
	}
}

// fitsItsCall reports whether a call's row can say all that a card's line would.
// A standing grant or a reason needs a line, except where a subagent's row opens to it.
func fitsItsCall(card *chat.Item) bool {
	return isAnswered(card) && (toolOf(card).Subagent != "" || !saysMore(card))
}

func isAnswered(card *chat.Item) bool {
	return card.State == chat.Answered && card.Card != nil && card.Card.Answer != nil
}

func allows(card *chat.Item) bool {
	if !isAnswered(card) {
		return false
	}
	choice, _ := answerOf(card)
	return choice.Effect == chat.Allow || choice.Effect == chat.AllowAlways || choice.Effect == chat.AllowEdits
}

func saysMore(card *chat.Item) bool {
	choice, answer := answerOf(card)
	return answer.Reason != "" || card.Text != "" || choice.Effect != chat.Allow && choice.Effect != chat.Deny
}

func answerOf(card *chat.Item) (chat.Choice, chat.Answer) {
	choice, _ := card.Card.Choice(card.Card.Answer.Choice)
	return choice, *card.Card.Answer
}

// approved puts the answer to a call's card, if it had one, before the words that end its row.
func (t *Transcript) approved(call *chat.Item, trailing []text.Span) []text.Span {
	card := t.approvals.byCall[call.Position]
	if card == nil {
		return trailing
	}
	choice, answer := answerOf(card)
	if choice.Effect == chat.Deny && call.State == chat.Denied {
		return trailing // which says so
	}
	verdict := t.kit.Words.Text(verdictKey(card, choice, answer))
	if trailing != nil {
		verdict += "  ·  "
	}
	return append(t.small(verdict, t.kit.Colors.Muted), trailing...)
}
