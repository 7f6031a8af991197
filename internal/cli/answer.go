package cli

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"orca/chat"
)

func (in *invocation) answerCommand() *cobra.Command {
	command := in.chatCommand("answer ID allow|deny|TEXT...", "cli.answer", 2, math.MaxInt, func(id chat.ID, said []string) error {
		t, err := in.live().present(id)
		if err != nil {
			return err
		}
		card, waiting := oldestCard(t.Open())
		if !waiting {
			return refuse("nothingToAnswer", "cli.noCard", nil)
		}
		answer, fits := answerTo(*card.Card, said)
		if !fits {
			return chat.Refuse(chat.AnswerInvalid, chat.Facts{})
		}
		return in.done(id, in.client.Answer(in.ctx, id, card.Position, answer))
	})
	command.Long = in.words.Text("cli.answerDetails")
	command.ValidArgsFunction = in.completeChat("allow", "deny")
	return command
}

func oldestCard(open []chat.Item) (chat.Item, bool) {
	if i := slices.IndexFunc(open, func(item chat.Item) bool { return item.State == chat.Pending && item.Card != nil }); i >= 0 {
		return open[i], true
	}
	return chat.Item{}, false
}

var effects = []chat.Effect{chat.Allow, chat.AllowAlways, chat.AllowEdits, chat.Deny, chat.DenyAlways}

// answerTo reads one effect's name as that choice, and other text as the
// replies to questions or the reason for a denial. No text ever allows anything.
func answerTo(card chat.Card, said []string) (answer chat.Answer, fits bool) {
	switch {
	case slices.Contains(said, ""):
		return answer, false
	case len(said) == 1 && slices.Contains(effects, chat.Effect(said[0])) && !suggests(card, said[0]):
		choice, offered := choiceFor(card, chat.Effect(said[0]))
		return chat.Answer{Choice: choice.ID}, offered
	case len(card.Questions) > 0:
		for _, reply := range said {
			answer.Replies = append(answer.Replies, []string{reply})
		}
		return answer, len(said) == len(card.Questions)
	default:
		deny, _ := choiceFor(card, chat.Deny)
		return chat.Answer{Choice: deny.ID, Reason: said[0]}, len(said) == 1 && deny.TakesReason
	}
}

func suggests(card chat.Card, label string) bool {
	return len(card.Questions) == 1 && slices.ContainsFunc(card.Questions[0].Options, func(option chat.Option) bool { return option.Label == label })
}

func choiceFor(card chat.Card, effect chat.Effect) (chat.Choice, bool) {
	if i := slices.IndexFunc(card.Choices, func(choice chat.Choice) bool { return choice.Effect == effect }); i >= 0 {
		return card.Choices[i], true
	}
	return chat.Choice{}, false
}
