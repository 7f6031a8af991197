package host

import (
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestCardsAreThoseThatTheSummaryLists(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		want := func(subjects ...string) []chat.Item {
			cards, err := c.Cards(c.Context(), c.id)
			c.must(err)
			var got []string
			var positions []chat.Position
			for _, card := range cards {
				got, positions = append(got, card.Tool.Subject+card.Tool.Input), append(positions, card.Position)
			}
			if listed := c.summary().Cards; !slices.Equal(got, subjects) || !slices.Equal(listed, positions) {
				r.Fatalf("got %.20q at %v, want %.20q at %v", got, positions, subjects, listed)
			}
			return cards
		}
		want()
		long := strings.Repeat("a long input\n", 20000)
		c.agent().ask()
		card := chat.Card{Choices: []chat.Choice{{ID: "yes", Effect: chat.Allow}}}
		c.agent().do(agent.Asked{Key: "second", Kind: chat.KindApproval, Card: card, Tool: &chat.Tool{Input: long}})
		c.must(c.Answer(c.Context(), c.id, want("go test", long)[0].Position, chat.Answer{Choice: "yes"}))
		want(long)
		c.restart()
		want()
		_, err := c.Cards(c.Context(), "nobody")
		r.wantRefusal(err, chat.ChatNotFound)
	})
}
