package claude

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	gopsutil "github.com/shirou/gopsutil/v3/process"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestSubagentOutlivesItsTurnAndStartsAnother(t *testing.T) {
	p := newProject(t)
	file := write(t, p.Dir, "a.txt", "one\n")
	turnOver := make(chan struct{})
	p.Model.Script(
		model.Reply{model.Call("Agent", `{"description":"Rewrite it","prompt":"Rewrite a.txt","subagent_type":"general-purpose"}`)},
		model.Reply{model.Say("Launched.")},
		model.Reply{model.Say("It reported.")},
	)
	p.Model.ScriptSubagent(
		model.Reply{model.Pause(turnOver), model.Read(file)},
		model.Reply{model.Write(file, "two\n")},
		model.Reply{model.Say("Rewritten.")},
	)
	c := p.start()
	c.say("delegate")
	c.WantEnd(chat.Completed)
	task := heard.Last[agent.Task](c)
	want(t, task, agent.Task{Key: task.Key, Kind: chat.KindSubagent, State: chat.Running, Title: "Rewrite it"})

	close(turnOver)
	asked := heard.Await[agent.Asked](c)
	want(t, asked.Card.Background, true)
	want(t, len(heard.All[agent.TurnStarted](c)), 1)
	c.pick(asked, chat.Allow, "")

	heard.Await[agent.TurnStarted](c)
	c.WantEnd(chat.Completed)
	task.State, task.Text = chat.Done, "Rewritten."
	task.Steps = []chat.Step{{Text: "Read " + file, State: chat.Done}, {Text: "Write " + file, State: chat.Done}}
	want(t, heard.Last[agent.Task](c), task)
	want(t, c.Prose(), []string{"reply: Launched.", "reply: It reported."})
	edit := agent.ToolCall{Key: heard.Last[agent.ToolCall](c).Key, State: chat.Done, Tool: *asked.Tool}
	want(t, heard.All[agent.ToolCall](c), []agent.ToolCall{edit})
}

func (c *conversation) stopTask(key string) agent.Task {
	c.t.Helper()
	must(c.t, c.Session.(agent.TaskStopper).StopTask(c.t.Context(), key))
	return heard.Await(c, func(e agent.Task) bool { return e.Key == key && e.State != chat.Running })
}

func TestTasksShowWhatTheyDoAndStopOneByOne(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{
		model.Call("Bash", `{"command":"echo listening; echo $$ >pid; exec sleep 600","description":"Serve","run_in_background":true}`),
	}, model.Reply{model.Say("Serving.")}, model.Reply{
		model.Call("Agent", `{"description":"Wait","prompt":"Wait","subagent_type":"general-purpose"}`),
	})
	p.Model.ScriptSubagent(model.Reply{model.Say("Waiting."), model.Bash("tail -f /dev/null")})
	c := p.startWith(agent.Launch{Options: chat.Options{Mode: "acceptEdits"}})
	c.say("serve")
	c.pick(heard.Await[agent.Asked](c), chat.Allow, "")
	c.WantEnd(chat.Completed)
	printed := func(e agent.Task) bool { return e.Text == "listening\n" }
	if !slices.ContainsFunc(heard.All[agent.Task](c), printed) {
		heard.Await(c, printed)
	}
	server, command := heard.Last[agent.Task](c), p.awaitProcess("pid")

	c.say("delegate")
	subagent := heard.Await(c, func(e agent.Task) bool { return len(e.Steps) > 0 })
	want(t, subagent.Steps, []chat.Step{{Text: "Bash tail -f /dev/null", State: chat.Running}})
	subagent = c.stopTask(subagent.Key)
	want(t, []chat.State{subagent.State, subagent.Steps[0].State}, []chat.State{chat.Cancelled, chat.Cancelled})
	want(t, running(command), true)

	server = c.stopTask(server.Key)
	want(t, server.State, chat.Cancelled)
	want(t, server.Text, "listening\n")
}

func TestRunningCommandShowsItsOutputAsItComes(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{model.Bash("for n in 1 2; do echo line $n; until [ -e $n ]; do sleep 0.1; done; done")})
	c := p.start()
	c.say("go")
	c.pick(heard.Await[agent.Asked](c), chat.Allow, "")
	for _, n := range []string{"1", "2"} {
		text := heard.Await[agent.Text](c)
		want(t, text, agent.Text{Key: heard.Last[agent.ToolCall](c).Key, Kind: chat.KindTool, Delta: "line " + n + "\n"})
		write(t, p.Dir, n, "")
	}
	c.WantEnd(chat.Completed)
	want(t, heard.Last[agent.ToolCall](c).Output, "line 1\nline 2")
	want(t, heard.All[agent.Task](c), nil)
}

func TestOutputTooLongToFollowIsShownByItsEnd(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"t","name":"Bash"}]}}`,
		`{"type":"system","subtype":"task_started","task_id":"a","tool_use_id":"t","task_type":"local_bash"}`)
	f.answer(`{"output":"first"}`)
	f.answer(`{"output":"last","truncated":true}`)
	want(t, heard.Last[agent.ToolCall](f.settled()).Output, chat.Gap+"\nlast")

	f.print(`{"type":"system","subtype":"task_updated","task_id":"a","patch":{"is_backgrounded":true}}`)
	waiting := wire.Lenient[controlFrame](<-f.input)
	f.print(`{"type":"system","subtype":"task_notification","task_id":"a","status":"failed","summary":"Exit code 2"}`)
	f.answer(`{"output":"very last\n"}`)
	f.print(answerTo(waiting.ID, `{"output":"stale"}`))
	want(t, heard.Last[agent.Task](f.settled()).Text, "very last\nExit code 2")
}

func TestBackgroundCommandEndsWithItsAgent(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{model.Call("Bash",
		`{"command":"trap '' TERM; echo $$ >pid; exec sleep 600","description":"Serve","run_in_background":true}`)})
	c := p.start()
	c.say("serve")
	c.pick(heard.Await[agent.Asked](c), chat.Allow, "")
	c.WantEnd(chat.Completed)
	task := heard.Last[agent.Task](c)
	want(t, task, agent.Task{Key: task.Key, Kind: chat.KindTask, State: chat.Running, Title: "Serve"})

	command := p.awaitProcess("pid")
	p.crash() // which leaves its commands running
	want(t, running(command), true)
	p.Stop()
	want(t, running(command), false)
}

func (p *project) awaitProcess(pidFile string) *gopsutil.Process {
	for range time.Tick(10 * time.Millisecond) {
		text, _ := os.ReadFile(p.Path(pidFile))
		if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
			return &gopsutil.Process{Pid: int32(pid)}
		}
		if p.Child.Identity().Gone(p.t.Context()) {
			break
		}
	}
	p.t.Fatal("the command never ran")
	return nil
}

func running(p *gopsutil.Process) bool {
	status, err := p.Status()
	return err == nil && status[0] != gopsutil.Zombie
}

func TestSlowCommandIsATaskOnlyOnceInTheBackground(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"system","subtype":"task_started","task_id":"a","task_type":"local_bash","description":"Slow"}`)
	want(t, heard.All[agent.Task](f.settled()), nil)
	f.print(`{"type":"system","subtype":"task_updated","task_id":"a","patch":{"is_backgrounded":true}}`,
		`{"type":"system","subtype":"task_notification","task_id":"a","status":"failed","summary":"Exit code 2"}`)
	key := heard.Last[agent.Task](f.settled()).Key
	want(t, heard.All[agent.Task](f.conversation), []agent.Task{
		{Key: key, Kind: chat.KindTask, State: chat.Running, Title: "Slow"},
		{Key: key, Kind: chat.KindTask, State: chat.Errored, Title: "Slow", Text: "Exit code 2"},
	})
}
