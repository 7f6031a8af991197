package acp

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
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
		r.complete()
		r.saw(`ToolCall … completed … } "made`)

		r.send("Write", m.Reply{m.Write(filepath.Join(r.launch.Dir, "c"), "c")}, m.Reply{m.Write(filepath.Join(r.launch.Dir, "d"), "d")}, done)
		r.answer(map[string]chat.Effect{"gemini": chat.AllowEdits, "opencode": chat.AllowAlways}[r.program.Name], "")
		r.complete()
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
		if sent := r.model.Last().Effort; sent != r.options.Effort {
			r.Errorf("the effort is %q, and %q is reported", sent, r.options.Effort)
		}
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
		r.complete()
		if r.told("First"); r.options.Mode == "plan" {
			r.Errorf("got %+v", r.options)
		}
		r.told("Third")
	})
}

func TestRealFailuresAreToldApart(t *testing.T) {
	eachAgent(t, func(r *rig) {
		declined := map[string]chat.Reason{"gemini": chat.AgentError, "opencode": chat.ModelDeclined}[r.program.Name]
		type failure struct {
			step m.Step
			want chat.Reason
		}
		failures := []failure{
			{m.BadKey, chat.AgentSignedOut}, {m.NoCredit, chat.Billing}, {m.Decline(), declined},
			{m.NoSuchModel, chat.ModelNotFound}, {m.PromptTooLong, chat.PromptTooLong},
		}
		if r.program.Name == "gemini" { // OpenCode retries these for over a minute each
			failures = append(failures, failure{m.RateLimited, chat.RateLimited}, failure{m.Overloaded, chat.Overloaded}, failure{m.Cut(), chat.Offline})
		}
		for _, f := range failures {
			r.model.Always(m.Reply{f.step})
			r.send("Go")
			if cause := r.fail(); cause.Reason != f.want || (cause.Facts.Command != "") != (f.want == chat.AgentSignedOut) {
				r.Errorf("got %+v, want %s", cause, f.want)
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
			delegate, result = m.Call("invoke_agent", `{"agent_name":"codebase_investigator","prompt":"Look around"}`),
				m.Call("complete_task", `{"report":{"SummaryOfFindings":"Found it.","ExplorationTrace":[],"RelevantLocations":[]}}`)
		}
		r.model.ScriptSubagent(m.Reply{m.Bash("touch x")}, m.Reply{m.Read(filepath.Join(r.program.Home, "outside"))}, m.Reply{result})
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
	r.complete()
	r.saw(`Configured {"mode":"default","ByItself":true}`)
}

func TestRealGeminiRefusesWithoutAKeyOrTrust(t *testing.T) {
	r := newRig(t, realagent.Gemini)
	r.launch.Trusted, r.launch.Options.Mode = false, "yolo"
	r.turn("Go", m.Reply{m.Call("invoke_agent", `{"agent_name":"generalist","prompt":"Look"}`)}, done)
	r.saw(`Task … "failed","Title":"invoke_agent" … denied by policy`)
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
	r.complete()
	r.saw(`Checklist … "text":"Run","state":"running"`)
	r.saw(`ToolCall … failed … "exitCode":3`)
	r.saw(`Used {"contextUsed":420,"contextSize":100000,"costUSD":0.001`)
	if got := next[agent.Titled](r).Title; got != m.Title {
		t.Errorf("got %q", got)
	}
}

func TestRealImageReachesTheModelAndEditShowsItsLines(t *testing.T) {
	eachAgent(t, func(r *rig) {
		var picture bytes.Buffer
		path := filepath.Join(r.launch.Dir, "a.txt")
		r.must(errors.Join(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))), os.WriteFile(path, []byte("one\ntwo\nthree\n"), 0o600), r.start()))
		r.model.Script(m.Reply{m.Read(path)}, m.Reply{m.Edit(path, "two", "TWO")}, done)
		r.must(r.session.Prompt(r.Context(), agent.Prompt{Images: []agent.Image{{MediaType: "image/png", Data: picture.Bytes()}}}))
		r.answer(chat.Allow, "")
		r.complete()
		r.saw(`Asked … "action":"edit" … one … -two … +TWO … three`)
		r.saw(`ToolCall … completed … "action":"edit" … one … -two … +TWO … three`)
		if got := r.model.Last().Images; !slices.Equal(got, []string{"image/png"}) {
			r.Errorf("the model got %q", got)
		}
	})
}

func TestRealSecondAccountHasLostTheSessionOfTheFirst(t *testing.T) {
	eachAgent(t, func(r *rig) {
		if r.program.Name == "gemini" { // a command alone must not be taken for a stored session
			r.turn("/help")
			r.must(r.start())
		}
		r.turn("Remember narwhal", done)
		second := realagent.Agent{Home: r.TempDir()}
		if settings, err := os.ReadFile(filepath.Join(r.program.Home, ".gemini/settings.json")); err == nil {
			second.WriteHome(r, ".gemini/settings.json", string(settings))
		}
		variable := map[string]string{"gemini": "GEMINI_CLI_HOME", "opencode": "XDG_DATA_HOME"}[r.program.Name]
		r.program.Env[variable] = second.Home
		if refusal := chat.RefusalOf(r.start()); refusal == nil || refusal.Reason != chat.SessionLost {
			r.Errorf("got %+v", refusal)
		}
		delete(r.program.Env, variable)
		r.must(r.start())
		r.turn("Which word?", done)
		r.told("Remember narwhal")
	})
}

// mcpServer is a shell script that serves the tools a and b.
const mcpServer = `while read -r line; do
	id=$(printf %s "$line" | sed -n 's/.*"id":\([0-9][0-9]*\).*/\1/p')
	case $line in
	*'"initialize"'*) result='{"protocolVersion":"2024-11-05","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}' ;;
	*tools/list*) result='{"tools":[{"name":"a","inputSchema":{"type":"object"}},{"name":"b","inputSchema":{"type":"object"}}]}' ;;
	*) result='{"content":[{"type":"text","text":"served"}]}' ;;
	esac
	[ -z "$id" ] || echo "{\"jsonrpc\":\"2.0\",\"id\":$id,\"result\":$result}"
done`

func TestRealServerOfOrcasOwnNeedsNoApproval(t *testing.T) {
	eachAgent(t, func(r *rig) {
		r.launch.Servers = []agent.Server{{Name: "orca", Command: []string{"/bin/sh", "-c", mcpServer}}}
		r.turn("Go", m.Reply{m.Call(map[string]string{"gemini": "mcp_orca_a", "opencode": "orca_a"}[r.program.Name], "{}")}, done)
		r.saw(`ToolCall … completed … served`)
	})
}

func TestRealGeminiGrantsOneToolOfAServer(t *testing.T) {
	r := newRig(t, realagent.Gemini)
	project := realagent.Agent{Home: r.launch.Dir}
	project.WriteHome(t, "server", mcpServer)
	project.WriteHome(t, ".gemini/settings.json", `{"mcpServers": {"theirs": {"command": "/bin/sh", "args": ["server"]}}}`)
	a, b := m.Reply{m.Call("mcp_theirs_a", "{}")}, m.Reply{m.Call("mcp_theirs_b", "{}")}
	r.send("Go", a, a, b, done)
	first := next[agent.Asked](r)
	r.must(r.session.Answer(t.Context(), first.Key, chat.Answer{Choice: "proceed_always_tool"}))
	second, _ := r.answer(chat.Allow, "")
	r.complete()
	if granted, _ := first.Card.Choice("proceed_always_tool"); granted.Scope != "mcp_theirs_a" || second.Tool.Name != "mcp_theirs_b" {
		t.Errorf("got %+v and then %+v", granted, second.Tool)
	}
}

func TestRealOpenCodeKeepsTheUsersNarrowerRules(t *testing.T) {
	r := newRig(t, realagent.OpenCode)
	realagent.Agent{Home: r.launch.Dir}.WriteHome(t, "opencode.json", `{"permission": {"bash": {"*": "allow", "echo *": "allow", "touch no": "deny"}}}`)
	r.send("Go", m.Reply{m.Bash("echo yes")}, m.Reply{m.Bash("touch no")}, m.Reply{m.Bash("touch maybe")}, done)
	if asked, _ := r.answer(chat.Allow, ""); asked.Tool.Subject != "touch maybe" {
		t.Errorf("got %+v", asked.Tool)
	}
	r.complete()
	r.saw(`ToolCall … completed … echo yes`)
	r.saw(`ToolCall … failed … touch no`)

	r.program.Env["OPENCODE_CONFIG_CONTENT"] = ""
	r.must(r.start())
	r.turn("Again", m.Reply{m.Bash("touch unasked")}, done)
	r.saw(`ToolCall … completed … touch unasked`)
}

func TestRealOpenCodeGrantLeavesDenialsAndOtherFoldersAlone(t *testing.T) {
	r := newRig(t, realagent.OpenCode)
	realagent.Agent{Home: r.launch.Dir}.WriteHome(t, "opencode.json", `{"permission": {"edit": {"*": "ask", "*.lock": "deny"}}}`)
	denied, outside := filepath.Join(r.launch.Dir, "b.lock"), filepath.Join(t.TempDir(), "c")
	r.send("Go", m.Reply{m.Write(filepath.Join(r.launch.Dir, "a"), "a")}, m.Reply{m.Write(denied, "b")}, m.Reply{m.Write(outside, "c")})
	r.answer(chat.AllowAlways, "")
	r.answer(chat.Deny, "")
	r.complete()
	for _, path := range []string{denied, outside} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s was written", path)
		}
	}
}

func TestRealRunningTurnIsReportedWithTheOptionsThatItUses(t *testing.T) {
	eachAgent(t, func(r *rig) {
		picked, resume := chat.Options{Model: "gemini-3-flash-preview", Mode: "plan"}, make(chan struct{})
		if r.program.Name == "opencode" {
			picked = chat.Options{Model: "mock/m1", Effort: "high", Mode: "plan"}
		}
		file := filepath.Join(r.launch.Dir, "a")
		r.must(os.WriteFile(file, nil, 0o600))
		r.send("Go", m.Reply{m.Say("Reading."), m.Pause(resume), m.Read(file)}, done)
		next[agent.Text](r)
		r.configure(picked)
		reported := next[agent.Configured](r)
		close(resume)
		r.complete()
		inForce, last := reported.Held.Or(reported.Options), r.model.Last()
		plans := !slices.Contains(last.Tools, "edit") && !slices.Contains(last.Tools, "run_shell_command")
		if reported.Options != picked || last.Model != filepath.Base(inForce.Model) || last.Effort != inForce.Effort || plans != (inForce.Mode == "plan") {
			r.Errorf("the turn went on with %s (%s) and %v, and %+v is reported", last.Model, last.Effort, last.Tools, reported)
		}
	})
}
