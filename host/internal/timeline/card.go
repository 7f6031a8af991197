package timeline

import (
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

// Answer stores the answer to an open card of this process, and returns the
// adapter's key for the card.
func (a Assembler) Answer(tx *journal.Tx, position chat.Position, answer chat.Answer, at time.Time) (string, error) {
	item, found := tx.Item(position)
	key, ours := strings.CutPrefix(tx.Key(position), a.key(""))
	if !found || !ours || item.State != chat.Pending || item.Card == nil {
		return "", chat.Refuse(chat.CardClosed, chat.Facts{})
	}
	if !fits(*item.Card, answer) {
		return "", chat.Refuse(chat.AnswerInvalid, chat.Facts{})
	}
	item.State, item.Ended, item.Card.Answer = chat.Answered, at, &answer
	tx.Revise(item)
	return key, nil
}

func fits(card chat.Card, answer chat.Answer) bool {
	if answer.Choice != "" || len(card.Questions) == 0 {
		_, offered := card.Choice(answer.Choice)
		return offered
	}
	return len(answer.Replies) == len(card.Questions) &&
		!slices.ContainsFunc(answer.Replies, func(reply []string) bool { return len(reply) == 0 })
}

func (a Assembler) ask(tx *journal.Tx, event agent.Asked, at time.Time) {
	if _, known := tx.Find(a.key(event.Key)); known {
		return
	}
	item := chat.Item{Kind: event.Kind, State: chat.Pending, Began: at, Card: &event.Card, Tool: event.Tool, Text: event.Plan}
	if turn, running := OpenTurn(tx.Open()); running && Stopping(turn) {
		item.State, item.Ended = chat.Cancelled, at
	} else {
		markUnread(tx)
	}
	tx.Add(a.key(event.Key), item)
}

func (a Assembler) unask(tx *journal.Tx, key string, at time.Time) {
	if item, found := a.find(tx, key); found && item.State == chat.Pending {
		cancelCard(tx, item, at)
	}
}

func cancelCard(tx *journal.Tx, card chat.Item, at time.Time) {
	card.State, card.Ended = chat.Cancelled, at
	tx.Revise(card)
}
