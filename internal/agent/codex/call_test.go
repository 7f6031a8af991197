package codex

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

// ticking prints until the file that it makes, "NAME.on", is removed.
func ticking(name string, wait time.Duration) mockmodel.Step {
	return use("exec_command", fmt.Sprintf(`{"cmd":"echo $$ >%s.on; while [ -e %[1]s.on ]; do echo tick; sleep 0.1; done","login":false,"yield_time_ms":%d}`, name, wait.Milliseconds()))
}

func (c *conversation) awaitTick(key string) {
	c.t.Helper()
	heard.Await(c, func(text agent.Text) bool {
		return text.Key == key && text.Kind == chat.KindTool && strings.Contains(text.Delta, "tick")
	})
}

func (c *conversation) awaitTask(state chat.State) agent.Task {
	c.t.Helper()
	return heard.Await(c, func(task agent.Task) bool { return task.State == state })
}

// awaitExit waits for the process of a ticking command to be gone.
func (p *project) awaitExit(name string) {
	p.t.Helper()
	text, err := os.ReadFile(p.Path(name + ".on"))
	must(p.t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	must(p.t, err)
	command, err := os.FindProcess(pid)
	must(p.t, err)
	for deadline := time.Now().Add(heard.Patience); command.Signal(syscall.Signal(0)) == nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s runs on", name)
		}
	}
}

func TestCommandThatOutlivesItsTurnIsATask(t *testing.T) {
	p := newProject(t)
	p.Model.Script(reply{ticking("server", 0)}, reply{say("Serving.")}, reply{ticking("watcher", 0)}, reply{say("Watching.")}, reply{ticking("build", heard.Patience)})
	c := p.start(agent.Launch{Options: chat.Options{Mode: "full-access"}})
	c.converse("Serve")
	server := heard.Last[agent.Task](c)
	if server.Kind != chat.KindTask || server.State != chat.Running || !strings.Contains(server.Title, "server.on") {
		t.Errorf("the task is %+v", server)
	}
	c.converse("Watch")
	watcher := heard.Last[agent.Task](c)

	c.say("Build")
	c.awaitTick(heard.Await[agent.ToolCall](c).Key)
	c.stop()
	p.awaitExit("build")
	c.awaitTick(server.Key)

	must(t, c.StopTask(t.Context(), server.Key))
	want(t, c.awaitTask(chat.Cancelled).Key, server.Key)
	p.awaitExit("server")

	c.awaitTick(watcher.Key)
	must(t, os.Remove(p.Path("watcher.on")))
	want(t, c.awaitTask(chat.Done).Key, watcher.Key)
}
