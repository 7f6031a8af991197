package claude

import (
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestReplyStreamsAndReportsUsage(t *testing.T) {
	p := newProject(t)
	seen := make(chan struct{})
	p.Model.Script(model.Reply{model.Think("A greeting."), model.Say("Hello, "), model.Pause(seen), model.Say("wörld.")})
	c := p.start()
	c.say("hello")
	heard.Await[agent.Accepted](c)
	heard.Await(c, func(e agent.Text) bool { return e.Kind == chat.KindReply })
	want(t, c.Prose(), []string{"reasoning: A greeting.", "reply: Hello, "})
	if measured := func(e agent.Used) bool { return e.ContextUsed > 0 && e.ContextSize > 0 }; !slices.ContainsFunc(heard.All[agent.Used](c), measured) {
		heard.Await(c, measured)
	}

	close(seen)
	ended := c.WantEnd(chat.Completed)
	want(t, c.Prose(), []string{"reasoning: A greeting.", "reply: Hello, wörld."})
	used := heard.Last[agent.Used](c)
	if used.Model == "" || used.ContextUsed != model.InputTokens || used.ContextSize < 200_000 || used.CostUSD <= 0 || ended.Anchor == "" {
		t.Errorf("used %+v, ended %+v", used, ended)
	}

	p.Stop()
	want(t, heard.Await[agent.Tallied](p.resume(heard.Last[agent.Identified](c).Session)).CostUSD, used.CostUSD)
}

func TestTextOfABrokenStreamIsWithdrawn(t *testing.T) {
	p := newProject(t)
	c := p.start()
	for _, breakage := range []model.Step{model.Cut(), model.Overloaded} {
		seen := make(chan struct{})
		p.Model.Script(model.Reply{model.Say("Half an"), model.Pause(seen), breakage}, model.Reply{model.Say("A whole answer.")})
		c.say("go")
		heard.Await[agent.Text](c)
		close(seen)
		c.WantEnd(chat.Completed)
		want(t, c.Prose(), []string{"reply: A whole answer."})
	}
}

func TestCompactionIsNotedAndItsSummaryHidden(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{model.Say("One.")}, model.Reply{model.Say("Two."), model.Context(990_000)}, model.Reply{model.Say("Three.")})
	c := p.start()
	for range 3 {
		c.say("go")
		c.WantEnd(chat.Completed)
	}
	want(t, heard.Last[agent.Note](c).Cause.Reason, chat.Compacted)
	want(t, c.Prose(), []string{"reply: Three."})
	want(t, heard.Last[agent.Used](c).ContextUsed, model.InputTokens)
}

func TestDeltaCostsAFewAllocations(t *testing.T) {
	const most = 30
	deltas := 0
	s := newSession(agent.Launch{}, func(event agent.Event) {
		if _, streamed := event.(agent.Text); streamed {
			deltas++
		}
	})
	frame := []byte(`{"type":"stream_event","event":{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"sixteen bytes ok"}},"session_id":"s","parent_tool_use_id":null,"uuid":"u"}`)
	if allocations := testing.AllocsPerRun(999, func() { s.receive(frame) }); allocations > most || deltas != 1000 {
		t.Errorf("each of %d deltas costs %v allocations", deltas, allocations)
	}
}
