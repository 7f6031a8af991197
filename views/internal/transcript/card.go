package transcript

import (
	"cmp"
	"strings"

	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// card is the one line that an answered or cancelled card leaves.
func (t *Transcript) card(item *chat.Item) document.Block {
	var card chat.Card
	var answer chat.Answer
	if item.Card != nil {
		card = *item.Card
	}
	if card.Answer != nil {
		answer = *card.Answer
	}
	choice, _ := card.Choice(answer.Choice)
	line := t.line(look.IconCheck, t.kit.Words.Text(verdictKey(item, choice, answer)), t.cardSubject(item, card, answer, choice))
	if item.State != chat.Answered || choice.Effect == chat.Deny || choice.Effect == chat.DenyAlways {
		line.Icon = look.IconClose
	}
	if toolOf(item).Action == chat.Run {
		t.asCommand(line)
	}
	if answer.Reason != "" {
		line.Words = append(line.Words, text.Span{Text: "  ·  " + Brief(answer.Reason), Style: t.quiet()})
	}
	hasMore := item.Text != "" || answer.Reason != "" || len(card.Questions) > 0
	return t.opening(item, line, hasMore, func() document.Block {
		var blocks []document.Block
		said := t.tinted(t.kit.Colors.Text)
		if answer.Reason != "" {
			blocks = append(blocks, document.Inset(document.Literal(answer.Reason, said), document.Margins{Bottom: 4}))
		}
		for i, question := range card.Questions {
			blocks = append(blocks, document.Literal(question.Text, t.quiet()))
			if i < len(answer.Replies) {
				blocks = append(blocks, document.Inset(document.Literal(strings.Join(answer.Replies[i], ", "), said), document.Margins{Bottom: 4}))
			}
		}
		if item.Text != "" {
			blocks = append(blocks, t.markdown(item, t.kit.Body()))
		}
		return document.Stack(blocks...)
	})
}

// cardInFull is what an answered approval granted and why, for a row that is already open.
func (t *Transcript) cardInFull(card *chat.Item) document.Block {
	choice, answer := answerOf(card)
	said := strings.TrimSpace(t.kit.Words.Text(verdictKey(card, choice, answer)) + "  " + document.Revealed(choice.Scope) + "\n" + answer.Reason)
	return document.Inset(document.Literal(said, t.quiet()), document.Margins{Top: 4})
}

func verdictKey(item *chat.Item, choice chat.Choice, answer chat.Answer) string {
	effect := choice.Effect
	denied := effect == chat.Deny || effect == chat.DenyAlways
	switch {
	case item.State != chat.Answered && item.Kind == chat.KindPlan:
		return "transcript.planUnanswered"
	case item.State != chat.Answered:
		return "transcript.unanswered"
	case item.Kind == chat.KindQuestion && len(answer.Replies) == 0:
		return "transcript.skipped"
	case item.Kind == chat.KindPlan && denied:
		return "transcript.planReturned"
	case item.Kind == chat.KindPlan && effect == chat.AllowEdits:
		return "transcript.planApprovedEdits"
	case item.Kind == chat.KindPlan && effect != "":
		return "transcript.planApproved"
	case choice.Reach == chat.ThisProcess:
		return "transcript.allowedUntilRestart"
	}
	return cmp.Or(map[chat.Effect]string{
		chat.Allow: "transcript.allowed", chat.AllowAlways: "transcript.allowedAlways", chat.AllowEdits: "transcript.allowedEdits",
		chat.Deny: "transcript.denied", chat.DenyAlways: "transcript.deniedAlways",
	}[effect], "transcript.answered")
}

func (t *Transcript) cardSubject(item *chat.Item, card chat.Card, answer chat.Answer, choice chat.Choice) string {
	var replies []string
	for _, reply := range answer.Replies {
		replies = append(replies, Brief(strings.Join(reply, ", ")))
	}
	switch {
	case replies != nil:
		return strings.Join(replies, " · ")
	case len(card.Questions) > 0:
		return card.Questions[0].Text
	case item.Kind == chat.KindPlan:
		title, _, _ := strings.Cut(strings.TrimLeft(item.Text[:min(len(item.Text), text.MaxParagraph)], "# \r\n"), "\n")
		return title
	default:
		return cmp.Or(choice.Scope, t.subject(toolOf(item)))
	}
}
