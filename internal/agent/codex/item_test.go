package codex

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func TestTurnHasReasoningToDosImagesUsageAndATitle(t *testing.T) {
	p := newProject(t)
	p.Model.Script(
		reply{mockmodel.Think("First "), mockmodel.Think("a list."), use("update_plan",
			`{"plan":[{"step":"Read","status":"completed"},{"step":"Fix","status":"in_progress"},{"step":"Test","status":"pending"}]}`)},
		reply{mockmodel.Context(9000), say("On "), say("it.")},
	)
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	c := p.start(agent.Launch{Untitled: true})
	must(t, c.Prompt(t.Context(), agent.Prompt{ID: "first", Images: []agent.Image{{MediaType: "image/png", Data: picture.Bytes()}}}))
	c.WantEnd(chat.Completed)

	want(t, c.Prose(), []string{"reasoning: First a list.", "reply: On it."})
	want(t, heard.Last[agent.Checklist](c).Steps, []chat.Step{{Text: "Read", State: chat.Done}, {Text: "Fix", State: chat.Running}, {Text: "Test", State: chat.Pending}})
	want(t, p.Model.Last().Images, []string{"image/png"})
	if used := heard.Last[agent.Used](c); used.ContextUsed != 9000+mockmodel.OutputTokens || used.ContextSize < 100_000 {
		t.Errorf("the usage is %+v", used)
	}
	want(t, ever[agent.Titled](c).Title, mockmodel.Title)

	c.converse("Go on")
	p.wantTold(false, titlePrompt, mockmodel.Title)
	want(t, len(p.Model.SideRequests(mockmodel.Titling)), 1)
}
