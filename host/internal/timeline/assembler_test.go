package timeline

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

// history is one chat in a real journal, in which a turn is running.
type history struct {
	*testing.T
	journal *journal.Journal
}

var assembler = Assembler{Process: "p", Agent: "Agent"}

func inTurn(t *testing.T) history {
	t.Helper()
	j, err := journal.Open(filepath.Join(t.TempDir(), journal.FileName))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = j.Close() })
	if err := j.Create(chat.Record{ID: "chat"}); err != nil {
		t.Fatal(err)
	}
	h := history{t, j}
	h.emit(agent.TurnStarted{})
	return h
}

func (h history) save(transitions []journal.Transition) error {
	return h.journal.Write("chat", transitions...)
}

func (h history) write(steps ...journal.Step) {
	h.Helper()
	if err := h.save([]journal.Transition{steps}); err != nil {
		h.Fatal(err)
	}
}

func (h history) emit(events ...agent.Event) {
	h.Helper()
	for _, event := range events {
		h.write(assembler.Transition(event, time.Now())...)
	}
}

func (h history) read() chat.Update {
	h.Helper()
	update, err := h.journal.Read(h.Context(), "chat", chat.Point{}, nil, chat.Range{At: chat.End, Before: 1000})
	if err != nil {
		h.Fatal(err)
	}
	return update
}

func (h history) want(want ...string) {
	h.Helper()
	var got []string
	for _, item := range h.read().Page.Items {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s", item.Kind, item.State, item.Text)))
	}
	if !slices.Equal(got, want) {
		h.Errorf("the history is %q, want %q", got, want)
	}
}

func say(key, text string) agent.Text { return agent.Text{Key: key, Kind: chat.KindReply, Delta: text} }

func TestHistoryShowsWhatReallyHappened(t *testing.T) {
	completed := agent.TurnEnded{Verdict: chat.Completed}
	retrying := agent.Note{Key: "n", Passing: true, Cause: chat.Refuse(chat.RetryingOffline, chat.Facts{})}
	steps := agent.Checklist{Steps: []chat.Step{{Text: "test", State: chat.Running}}}
	for name, test := range map[string]struct {
		events []agent.Event
		want   []string
	}{
		"the whole text replaces what was streamed": {
			[]agent.Event{say("a", "Hel"), agent.TextEnded{Key: "a", Kind: chat.KindReply, Whole: "Hello"}},
			[]string{"turn running", "reply completed Hello"},
		},
		"withdrawn text goes": {
			[]agent.Event{say("a", "wrong"), agent.Withdrawn{Key: "a"}, say("b", "right")},
			[]string{"turn running", "reply running right"},
		},
		"late text is kept and reopens nothing": {
			[]agent.Event{say("a", "one"), completed, say("a", " two"), say("b", "three")},
			[]string{"reply completed one two", "turn completed", "reply completed three"},
		},
		"a command may finish after its turn": {
			[]agent.Event{agent.ToolCall{Key: "t", State: chat.Running}, completed, agent.ToolCall{Key: "t", State: chat.Done, Output: "ok"}},
			[]string{"tool completed ok", "turn completed"},
		},
		"a finished tool never runs again": {
			[]agent.Event{agent.ToolCall{Key: "t", State: chat.Denied}, agent.ToolCall{Key: "t", State: chat.Running}},
			[]string{"turn running", "tool denied"},
		},
		"a cancelled card stays cancelled": {
			[]agent.Event{agent.Asked{Key: "c", Kind: chat.KindPlan}, agent.Unasked{Key: "c"}, agent.Asked{Key: "c", Kind: chat.KindPlan}},
			[]string{"turn running", "plan cancelled"},
		},
		"a passing note goes with its turn": {
			[]agent.Event{retrying, retrying, completed},
			[]string{"turn completed"},
		},
		"a checklist is updated in place": {
			[]agent.Event{steps, say("a", "x"), steps},
			[]string{"turn running", "checklist running", "reply running x"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := inTurn(t)
			h.emit(test.events...)
			h.want(test.want...)
		})
	}
}

func TestTurnCountsEachFinishedEditOnce(t *testing.T) {
	edit := func(key string, state chat.State) agent.Event {
		return agent.ToolCall{Key: key, State: state, Tool: chat.Tool{Changes: []chat.Change{{Path: "a.go", Patch: "@@", Added: 2, Removed: 1}}}}
	}
	h := inTurn(t)
	h.emit(edit("1", chat.Done), edit("1", chat.Done), edit("2", chat.Denied), edit("3", chat.Done))
	if files := h.read().Open[0].Turn.Files; !slices.Equal(files, []chat.Change{{Path: "a.go", Added: 4, Removed: 2}}) {
		t.Errorf("the turn changed %+v", files)
	}
}

func TestRunningOutputKeepsItsHeadAndTailUntilTheCallEnds(t *testing.T) {
	h := inTurn(t)
	h.emit(agent.Text{Key: "unknown", Kind: chat.KindTool, Delta: "lost"}, agent.ToolCall{Key: "t", State: chat.Running})
	for i := range 40 {
		h.emit(agent.Text{Key: "t", Kind: chat.KindTool, Delta: strings.Repeat(fmt.Sprintf("line %d\n", i), 300)}, agent.ToolCall{Key: "t", State: chat.Running})
		if text := h.read().Page.Items[1].Text; !strings.HasPrefix(text, "line 0\n") || !strings.HasSuffix(text, fmt.Sprintf("line %d\n", i)) ||
			len(text) > 32<<10 || strings.Count(text, chat.Gap) > 1 {
			t.Fatalf("after %d pieces the output is %d bytes with %d gaps", i, len(text), strings.Count(text, chat.Gap))
		}
	}
	h.emit(agent.ToolCall{Key: "t", State: chat.Done, Output: "whole"}, agent.Text{Key: "t", Kind: chat.KindTool, Delta: "late"})
	h.want("turn running", "tool completed whole")
}
