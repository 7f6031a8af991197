package demo

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/i18n"
	"orca/internal/agent"
)

func TestEditModeWritesUnasked(t *testing.T) {
	v := newVisit(t, nil)
	v.options.Mode = "edit"
	v.send("one")
	v.wantEnd(chat.Completed)
	v.wantFile(notesFile, heading+"- one\n")
	if mode, _ := v.offer.Mode("edit"); mode.Access != chat.Edits || v.calls[len(v.calls)-1].Tool.Changes[0].Added != 3 {
		t.Errorf("got %+v and %+v", mode, v.calls)
	}
}

func TestPlanIsRevisedAndItsApprovalEndsPlanMode(t *testing.T) {
	v := newVisit(t, nil)
	v.options.Mode = "plan"
	v.send("one")
	v.must(v.session.Answer(t.Context(), await[agent.Asked](v).Key, chat.Answer{Choice: "deny", Reason: "two"}))
	revised := await[agent.Asked](v)
	v.must(v.session.Answer(t.Context(), revised.Key, chat.Answer{Choice: "allow"}))
	if left := await[agent.Configured](v); !strings.Contains(revised.Plan, "Add `two`") || left.Mode != "ask" || !left.ByItself {
		t.Errorf("got %+v and %+v", revised, left)
	}
	v.answer(await[agent.Asked](v), "allow")
	v.wantFile(notesFile, heading+"- two\n")
}

func TestMeterFillsUntilCompacted(t *testing.T) {
	v := newVisit(t, nil)
	for i, step := range []struct {
		message string
		want    int
	}{{"/help", 8000}, {"/help me", 16000}, {"/compact", 8000}, {"help", 16000}} {
		v.send(step.message)
		v.wantEnd(chat.Completed)
		if _, _, offered := v.offer.Invoked(step.message); v.usage.ContextUsed != step.want || offered != (i < 3) {
			t.Errorf("%s: got %+v and %+v", step.message, v.usage, v.offer.Commands)
		}
		v.quit()
	}
}

func TestImagesAndContinueAreNoNotes(t *testing.T) {
	v := newVisit(t, nil)
	v.send(i18n.New("en").Text("cli.continueMessage"))
	v.wantEnd(chat.Completed)
	v.wantSaid("nothing to pick up")
	for _, size := range []int{1, longLine} {
		v.said.Reset()
		image := agent.Image{MediaType: "image/png", Data: make([]byte, size)}
		v.must(v.session.Prompt(t.Context(), agent.Prompt{ID: "id", Images: []agent.Image{image, image}}))
		v.wantEnd(chat.Completed)
		v.wantSaid("**2 images**")
	}
	v.wantFile(notesFile, "")
}
