package claude

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestCallsEndWithTheirOutput(t *testing.T) {
	p := newProject(t)
	file := write(t, p.Dir, "a.txt", "one\n")
	p.Model.Script(
		model.Reply{model.Bash("echo out; echo err >&2")},
		model.Reply{model.Bash("echo bad; exit 3")},
		model.Reply{model.Read(file)},
		model.Reply{model.Edit(file, "absent", "two")},
		model.Reply{model.Bash("seq 200000")},
	)
	c := p.start()
	c.say("go")
	finished := func() agent.ToolCall {
		return heard.Await(c, func(e agent.ToolCall) bool { return e.State != chat.Running })
	}

	running := heard.Await[agent.ToolCall](c)
	tool := chat.Tool{Action: chat.Run, Name: "Bash", Subject: "echo out; echo err >&2"}
	want(t, running, agent.ToolCall{Key: running.Key, State: chat.Running, Tool: tool})
	want(t, finished(), agent.ToolCall{Key: running.Key, State: chat.Done, Tool: tool, Output: "out\nerr"})

	c.pick(heard.Await[agent.Asked](c), chat.Allow, "")
	failed := finished()
	tool.Subject, tool.ExitCode = "echo bad; exit 3", new(3)
	want(t, failed, agent.ToolCall{Key: failed.Key, State: chat.Errored, Tool: tool, Output: "bad"})

	want(t, finished().Tool, chat.Tool{Action: chat.Read, Name: "Read", Subject: file})
	missed := finished()
	want(t, missed.State, chat.Errored)
	want(t, missed.Output, "String to replace not found in file.\nString: absent")
	want(t, strings.Count(finished().Output, "\n")+1, 200_000)
	c.WantEnd(chat.Completed)
}

func TestOutputThatIsCutShortSaysWhereTheRestIs(t *testing.T) {
	unreadable := t.TempDir()
	want(t, outcome{Stdout: new("start"), Saved: unreadable}.wholeStdout(), "start\n"+chat.Gap+"\n"+unreadable)
}
