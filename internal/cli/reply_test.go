package cli

import (
	"strings"
	"testing"

	"orca/chat"
)

func TestEachPieceOfAReplyIsPrintedOnceUnlessRewritten(t *testing.T) {
	var out strings.Builder
	printer := replyPrinter{out: &out}
	for _, replies := range [][]string{{"a \x1b[3"}, {"a \x1b[31mb"}, {"a \x1b[31mb", "draft"}, {"a \x1b[31mb", "final\n"}} {
		items := []chat.Item{{Position: 1, Kind: chat.KindReasoning, Text: "private"}}
		for i, text := range replies {
			items = append(items, chat.Item{Position: chat.Position(2 + i), Kind: chat.KindReply, Text: text})
		}
		printer.print(items)
	}
	if printer.endLine(); out.String() != "a b\n\ndraft\n\nfinal\n" {
		t.Errorf("got %q", out.String())
	}
}
