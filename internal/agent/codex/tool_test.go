package codex

import (
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func TestToolsSayWhatTheyDid(t *testing.T) {
	p := newProject(t)
	write(t, p.Dir, "old.txt", "one\ntwo\n")
	write(t, p.Dir, "gone.txt", "bye\n")
	p.Model.Script(
		reply{mockmodel.Read("old.txt")},
		reply{bash(`echo "it's" '$HOME\n #'; exit 3`)},
		reply{use("apply_patch", "*** Begin Patch\n*** Add File: new.txt\n+@@ hi\n*** Delete File: gone.txt\n"+
			"*** Update File: old.txt\n*** Move to: moved.txt\n@@\n one\n-two\n+2\n*** End Patch\n")},
		reply{use("web_search", `{"type":"search","query":"orcas"}`), say("Done.")},
	)
	c := p.start(agent.Launch{Options: chat.Options{Mode: "full-access"}})
	c.converse("Work")

	calls := slices.DeleteFunc(heard.All[agent.ToolCall](c), func(call agent.ToolCall) bool { return call.State == chat.Running })
	for i := range calls {
		calls[i].Key = ""
	}
	want(t, calls, []agent.ToolCall{
		{State: chat.Done, Output: "one\ntwo\n", Tool: chat.Tool{Action: chat.Read, Name: "exec_command", Subject: p.Path("old.txt"), ExitCode: new(0)}},
		{State: chat.Errored, Output: "it's $HOME\\n #\n", Tool: chat.Tool{Action: chat.Run, Name: "exec_command", Subject: `echo "it's" '$HOME\n #'; exit 3`, ExitCode: new(3)}},
		{State: chat.Done, Tool: chat.Tool{Action: chat.Edit, Name: "apply_patch", Subject: p.Path("gone.txt"), Changes: []chat.Change{
			{Path: p.Path("gone.txt"), Patch: "@@ -1,1 +0,0 @@\n-bye\n", Removed: 1},
			{Path: p.Path("new.txt"), Patch: "@@ -0,0 +1,1 @@\n+@@ hi\n", Added: 1},
			{Path: p.Path("old.txt")},
			{Path: p.Path("moved.txt"), Patch: "@@ -1,2 +1,2 @@\n one\n-two\n+2\n", Added: 1, Removed: 1},
		}}},
		{State: chat.Done, Tool: chat.Tool{Action: chat.Search, Name: "web_search", Subject: "orcas"}},
	})
}

func TestOnlyASystemShellIsUnwrapped(t *testing.T) {
	for command, shown := range map[string]string{
		`/bin/zsh -lc 'go test ./...'`:  "go test ./...",
		`/usr/bin/bash -c ls`:           "ls",
		`/tmp/bash -c ls`:               `/tmp/bash -c ls`,
		`/bin/bash -c 'eval $0' 'rm x'`: `/bin/bash -c 'eval $0' 'rm x'`,
		`/bin/bash -c 'unclosed`:        `/bin/bash -c 'unclosed`,
	} {
		want(t, unwrapped(command), shown)
	}
}
