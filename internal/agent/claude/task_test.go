package claude

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	gopsutil "github.com/shirou/gopsutil/v3/process"

	"orca/chat"
	"orca/internal/agent"
	model "orca/internal/testrig/mockmodel"
)

func TestSubagentOutlivesItsTurnAndStartsAnother(t *testing.T) {
	p := newProject(t)
	file := write(t, p.dir, "a.txt", "one\n")
	turnOver := make(chan struct{})
	p.model.Script(
		model.Reply{model.Call("Agent", `{"description":"Rewrite it","prompt":"Rewrite a.txt","subagent_type":"general-purpose"}`)},
		model.Reply{model.Say("Launched.")},
		model.Reply{model.Say("It reported.")},
	)
	p.model.ScriptSubagent(
		model.Reply{model.Pause(turnOver), model.Read(file)},
		model.Reply{model.Write(file, "two\n")},
		model.Reply{model.Say("Rewritten.")},
	)
	c := p.start()
	c.say("delegate")
	c.wantEnd(chat.Completed)
	task := last[agent.Task](c)
	want(t, task, agent.Task{Key: task.Key, Kind: chat.KindSubagent, State: chat.Running, Title: "Rewrite it"})

	close(turnOver)
	asked := await[agent.Asked](c)
	want(t, asked.Card.Background, true)
	want(t, len(all[agent.TurnStarted](c)), 1)
	c.pick(asked, chat.Allow, "")

	await[agent.TurnStarted](c)
	c.wantEnd(chat.Completed)
	task.State, task.Text = chat.Done, "Rewritten."
	want(t, last[agent.Task](c), task)
	want(t, c.prose(), []string{"reply: Launched.", "reply: It reported."})
	edit := agent.ToolCall{Key: last[agent.ToolCall](c).Key, State: chat.Done, Tool: *asked.Tool}
	want(t, all[agent.ToolCall](c), []agent.ToolCall{edit})
}

func TestBackgroundCommandEndsWithItsAgent(t *testing.T) {
	p := newProject(t)
	p.model.Script(model.Reply{model.Call("Bash",
		`{"command":"trap '' TERM; echo $$ >pid; exec sleep 600","description":"Serve","run_in_background":true}`)})
	c := p.start()
	c.say("serve")
	c.pick(await[agent.Asked](c), chat.Allow, "")
	c.wantEnd(chat.Completed)
	task := last[agent.Task](c)
	want(t, task, agent.Task{Key: task.Key, Kind: chat.KindTask, State: chat.Running, Title: "Serve"})

	command := p.awaitProcess("pid")
	agentProcess, err := os.FindProcess(p.child.Identity().PID)
	must(t, err)
	must(t, agentProcess.Kill()) // a crash, which leaves its commands running
	<-p.child.Exited()
	want(t, running(command), true)
	p.stop()
	want(t, running(command), false)
}

func (p *project) awaitProcess(pidFile string) *gopsutil.Process {
	for range time.Tick(10 * time.Millisecond) {
		text, _ := os.ReadFile(p.path(pidFile))
		if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
			return &gopsutil.Process{Pid: int32(pid)}
		}
		if p.child.Identity().Gone(p.t.Context()) {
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
	want(t, all[agent.Task](f.settled()), nil)
	f.print(`{"type":"system","subtype":"task_updated","task_id":"a","patch":{"is_backgrounded":true}}`,
		`{"type":"system","subtype":"task_notification","task_id":"a","status":"failed","summary":"Exit code 2"}`)
	key := last[agent.Task](f.settled()).Key
	want(t, all[agent.Task](f.conversation), []agent.Task{
		{Key: key, Kind: chat.KindTask, State: chat.Running, Title: "Slow"},
		{Key: key, Kind: chat.KindTask, State: chat.Errored, Title: "Slow", Text: "Exit code 2"},
	})
}
