package codex

import (
	"encoding/base64"
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
	"orca/internal/testrig/heard"
)

func TestImagesWhoseEchoCouldNotBeReadAreNotSent(t *testing.T) {
	const longestText = 6 << 20 // that Codex takes, with every character escaped
	want(t, base64.StdEncoding.EncodedLen(maxImageBytes)+longestText < wire.MaxFrame, true)

	p := newPeer(t)
	heavy := agent.Prompt{ID: "heavy", Images: slices.Repeat([]agent.Image{{Data: make([]byte, chat.MaxImageBytes)}}, 5)}
	refusal := chat.Refuse(chat.ImagesTooLarge, chat.Facts{Limit: maxImageBytes})
	must(t, p.Steer(t.Context(), heavy))
	want(t, heard.Await[agent.Dropped](p.conversation).ID, heavy.ID)
	p.complete("completed")
	p.WantEnd(chat.Completed)

	must(t, p.Prompt(t.Context(), heavy))
	want(t, p.WantEnd(chat.Failed).Cause, refusal)
	p.settle()
	want(t, oversized(agent.Prompt{Images: heavy.Images[:4]}), nil)
}
