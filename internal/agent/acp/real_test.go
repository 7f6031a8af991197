package acp

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/process"
	m "orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

var done = m.Reply{m.Say("Done.")}

func TestRealVersionIsFound(t *testing.T) {
	eachAgent(t, func(r *rig) {
		health := Adapter{}.Probe(r.Context(), func(ctx context.Context, args ...string) ([]byte, error) {
			return process.Output(ctx, r.command(args, nil))
		})
		if want := map[string]string{"gemini": "0.61.0", "opencode": "1.18.33"}[r.program.Name]; health.Version != want {
			r.Errorf("got %+v, want %s", health, want)
		}
	})
}

func TestRealMessagesReachTheModelAsTypedUnlessTheyAreCommands(t *testing.T) {
	eachAgent(t, func(r *rig) {
		for _, text := range []string{"/tmp/x", " /init", "/review", "$help", "-x\r\n\t🐋\x00"} {
			r.turn(text, done)
			r.told(text)
		}
		if r.program.Name == "gemini" {
			r.turn("/help")
			r.saw("Text … /memory")
		} else {
			r.turn("/compact")
			r.saw("Note … compacted")
			r.turn("/init", done)
			if last := r.model.Last(); !last.Mentions(m.Summary) || !last.Mentions("AGENTS.md") {
				r.Errorf("the model was told %q", last.Texts)
			}
		}
	})
}

func TestRealAlwaysGrantsWhatItSays(t *testing.T) {
	eachAgent(t, func(r *rig) {
		const command = "touch a && echo made"
		r.send("Go", m.Reply{m.Bash(command)}, m.Reply{m.Bash(command)}, m.Reply{m.Bash("touch b")}, done)
		if _, choice := r.answer(chat.AllowAlways, ""); choice.Scope != command {
			r.Errorf("got %+v", choice)
		}
		if asked, _ := r.answer(chat.Allow, ""); asked.Tool.Subject != "touch b" {
			r.Errorf("got %+v", asked.Tool)
		}
		r.end(chat.Completed)
		r.saw(`ToolCall … completed … } "made`)

		r.send("Write", m.Reply{m.Write(filepath.Join(r.launch.Dir, "c"), "c")}, m.Reply{m.Write(filepath.Join(r.launch.Dir, "d"), "d")}, done)
		r.answer(map[string]chat.Effect{"gemini": chat.AllowEdits, "opencode": chat.AllowAlways}[r.program.Name], "")
		r.end(chat.Completed)
		if r.program.Name == "gemini" {
			r.saw(`Configured {"mode":"autoEdit","ByItself":true}`)
		}
		if _, err := os.Stat(filepath.Join(r.launch.Dir, "d")); err != nil {
			r.Error(err)
		}
	})
}

func TestRealOptionsHoldAtOnceAndAfterEveryResume(t *testing.T) {
	eachAgent(t, func(r *rig) {
		r.turn("First", done)
		options := chat.Options{Model: "gemini-3-flash-preview", Mode: "plan"}
		if r.program.Name == "opencode" {
			options = chat.Options{Model: "mock/m1", Effort: "high", Mode: "plan"}
		}
		_, hasModel := r.offer.Model(options.Model)
		if plan, _ := r.offer.Mode("plan"); !hasModel || plan.Access != chat.Plans || !r.offer.Can.Images || len(r.offer.Commands) < 2 {
			r.Errorf("got %+v", r.offer)
		}
		r.configure(options)
		for _, text := range []string{"Second", "Third"} {
			r.turn(text, done)
			last := r.model.Last()
			if last.Model != filepath.Base(options.Model) || last.Effort != options.Effort || slices.Contains(last.Tools, "edit") || r.options != options {
				r.Errorf("%s went to %s (%s) with %v, and %+v is reported", text, last.Model, last.Effort, last.Tools, r.options)
			}
			if r.options = (chat.Options{}); text == "Third" {
				r.launch.Options = chat.Options{}
			}
			r.must(r.start())
		}
		r.send("Fourth", m.Reply{m.Bash("touch x")}, done)
		r.answer(chat.Allow, "")
		r.end(chat.Completed)
		if r.told("First"); r.options.Mode == "plan" {
			r.Errorf("got %+v", r.options)
		}
		r.told("Third")
	})
}

func TestRealFailuresAreToldApart(t *testing.T) {
	eachAgent(t, func(r *rig) {
		declined := map[string]chat.Reason{"gemini": chat.AgentError, "opencode": chat.ModelDeclined}[r.program.Name]
		for want, step := range map[chat.Reason]m.Step{
			chat.AgentSignedOut: m.BadKey, chat.Billing: m.NoCredit, chat.PromptTooLong: m.PromptTooLong, declined: m.Decline(),
		} {
			r.model.Always(m.Reply{step})
			r.send("Go")
			if cause := r.end(chat.Failed); cause.Reason != want || (cause.Facts.Command != "") != (want == chat.AgentSignedOut) {
				r.Errorf("got %+v, want %s", cause, want)
			}
		}
	})
}

func TestRealProjectServerRunsOnlyWhenTrusted(t *testing.T) {
	eachAgent(t, func(r *rig) {
		mark := filepath.Join(r.launch.Dir, "ran")
		project := realagent.Agent{Home: r.launch.Dir}
		project.WriteHome(r, ".gemini/settings.json", `{"mcpServers": {"a": {"command": "touch", "args": ["`+mark+`"]}}}`)
		project.WriteHome(r, "opencode.json", `{"mcp": {"a": {"type": "local", "command": ["touch", "`+mark+`"]}}}`)
		for _, trusted := range []bool{false, true} {
			r.launch.Trusted, r.launch.Resume = trusted, ""
			r.must(r.start())
			r.turn("Go", done)
			if _, err := os.Stat(mark); (err == nil) != trusted {
				r.Errorf("trusted %v: %v", trusted, err)
			}
		}
	})
}

func TestRealSubagentIsARowThatNeverHangs(t *testing.T) {
	eachAgent(t, func(r *rig) {
		delegate, result := m.Call("task", `{"description":"Look","prompt":"Look around","subagent_type":"general"}`), m.Say("Found it.")
		if r.program.Name == "gemini" {
			delegate, result = m.Call("invoke_agent", `{"agent_name":"generalist","prompt":"Look around"}`), m.Call("complete_task", `{"result":{"response":"Found it."}}`)
		}
		r.model.ScriptSubagent(m.Reply{m.Bash("touch x")}, m.Reply{m.Read("/etc/passwd")}, m.Reply{result})
		r.turn("Go", m.Reply{delegate}, done)
		r.saw(`Task … "subagent","State":"running"`)
		r.saw(`Task … "subagent","State":"completed"`)
		if _, err := os.Stat(filepath.Join(r.launch.Dir, "x")); err == nil || !r.model.Last().Mentions("Found it.") {
			r.Errorf("the subagent's command: %v; results: %q", err, r.model.Last().Results)
		}
	})
}

func TestRealGeminiPlanIsRevisedAndThenApproved(t *testing.T) {
	r := newRig(t, realagent.Gemini)
	r.turn("First", done)
	r.launch.Options.Mode = "plan"
	r.must(r.start()) // so under the session's alias
	propose := m.Reply{m.Call("exit_plan_mode", `{"plan_filename":"plan.md"}`)}
	r.send("Plan", m.Reply{m.Write("plan.md", "# One")}, propose, m.Reply{m.Write("plan.md", "# Two")}, propose, m.Reply{m.Bash("touch x")}, done)
	first, _ := r.answer(chat.Deny, "Make it two")
	second, _ := r.answer(chat.Allow, "")
	if r.told("Make it two"); first.Plan != "# One" || second.Plan != "# Two" {
		t.Errorf("got %+v and %+v", first, second)
	}
	r.answer(chat.Allow, "")
	r.end(chat.Completed)
	r.saw(`Configured {"mode":"default","ByItself":true}`)
}

func TestRealGeminiRefusesWithoutAKeyOrTrust(t *testing.T) {
	r := newRig(t, realagent.Gemini)
	r.launch.Trusted, r.launch.Options.Mode = false, "yolo"
	r.turn("Go", done)
	r.saw("Note … optionRefused")
	r.saw(`Configured {"mode":"default","ByItself":true}`)

	delete(r.program.Env, "GEMINI_API_KEY")
	r.launch.Resume = ""
	if refusal := chat.RefusalOf(r.start()); refusal == nil || refusal.Reason != chat.AgentSignedOut || refusal.Facts.Command != "gemini" {
		t.Errorf("got %+v", refusal)
	}
}

func TestRealOpenCodeShowsItsWorkAsItGoes(t *testing.T) {
	r := newRig(t, realagent.OpenCode)
	r.launch.Untitled = true
	todos := m.Call("todowrite", `{"todos":[{"content":"Run","status":"in_progress","priority":"high"}]}`)
	r.send("Go", m.Reply{todos}, m.Reply{m.Bash("echo early; until [ -e go ]; do sleep 0.1; done; exit 3")}, done)
	r.answer(chat.Allow, "")
	for call := (agent.ToolCall{}); call.Output != "early\n"; {
		call = next[agent.ToolCall](r)
	}
	r.must(os.WriteFile(filepath.Join(r.launch.Dir, "go"), nil, 0o600))
	r.end(chat.Completed)
	r.saw(`Checklist … "text":"Run","state":"running"`)
	r.saw(`ToolCall … failed … "exitCode":3`)
	r.saw(`Used {"contextUsed":420,"contextSize":100000,"costUSD":0.001`)
	if got := next[agent.Titled](r).Title; got != m.Title {
		t.Errorf("got %q", got)
	}
}
