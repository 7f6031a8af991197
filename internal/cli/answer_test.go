package cli

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
)

func TestAnswerIsReadByTheKindOfCard(t *testing.T) {
	yes, no := chat.Choice{ID: "y", Effect: chat.Allow}, chat.Choice{ID: "n", Effect: chat.Deny, TakesReason: true}
	approval := chat.Card{Choices: []chat.Choice{{ID: "a", Effect: chat.AllowAlways}, yes, no}}
	two := chat.Card{Choices: []chat.Choice{no}, Questions: make([]chat.Question, 2)}
	for _, test := range []struct {
		card chat.Card
		said []string
		want *chat.Answer
	}{
		{approval, []string{"allow"}, &chat.Answer{Choice: "y"}},
		{approval, []string{"allow_always"}, &chat.Answer{Choice: "a"}},
		{approval, []string{"deny"}, &chat.Answer{Choice: "n"}},
		{approval, []string{"use git mv"}, &chat.Answer{Choice: "n", Reason: "use git mv"}},
		{approval, []string{"allow_edits"}, nil},
		{approval, []string{"allow", "please"}, nil},
		{approval, []string{""}, nil},
		{chat.Card{Choices: []chat.Choice{{ID: "a", Effect: chat.AllowAlways}, no}}, []string{"allow"}, nil},
		{chat.Card{Choices: []chat.Choice{yes, {ID: "n", Effect: chat.Deny}}}, []string{"a reason that would be lost"}, nil},
		{two, []string{"red", "deny"}, &chat.Answer{Replies: [][]string{{"red"}, {"deny"}}}},
		{two, []string{"deny"}, &chat.Answer{Choice: "n"}},
		{two, []string{"red"}, nil},
		{chat.Card{Questions: []chat.Question{{}}}, []string{"allow"}, nil},
		{chat.Card{Choices: []chat.Choice{no}, Questions: []chat.Question{{Options: []chat.Option{{Label: "deny"}}}}}, []string{"deny"}, &chat.Answer{Replies: [][]string{{"deny"}}}},
		{two, []string{"red", ""}, nil},
	} {
		got, fits := answerTo(test.card, test.said)
		if fits != (test.want != nil) || fits && !cmp.Equal(got, *test.want) {
			t.Errorf("%q to %+v: got %+v, which fits: %t", test.said, test.card, got, fits)
		}
	}
}
