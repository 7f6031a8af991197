package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"orca/chat"
	"orca/i18n"
	"orca/internal/settings"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestProjectHooksRunOnlyWithTrust(t *testing.T) {
	model := mockmodel.Start(t)
	claude, o := realagent.Claude(t, model.URL), headless.New(t)
	project := filepath.Join(o.Root, "project")
	const hooks = `{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "touch hooked"}]}]}}`
	if os.MkdirAll(filepath.Join(project, ".claude"), 0o700) != nil ||
		os.WriteFile(filepath.Join(project, ".claude", "settings.json"), []byte(hooks), 0o600) != nil ||
		os.WriteFile(filepath.Join(o.Profile, settings.FileName), claude.Settings(), 0o600) != nil {
		t.Fatal("can't set up the project")
	}
	o.Serve()
	for _, flag := range []string{"--name=unanswered", "--trust", "--trust=false"} {
		o.Do("chat", "send", o.Do("chat", "new", "--agent", "claude", "--dir", project, flag), "hello", "--wait")
		if ran := os.Remove(filepath.Join(project, "hooked")) == nil; ran != (flag == "--trust") {
			t.Errorf("with %s the hook ran: %t", flag, ran)
		}
	}
	o.Quit()
}

func TestGoalGoesAsAMessageToAnAgentThatHasOnlyTheCommand(t *testing.T) {
	model := mockmodel.Start(t)
	claude, o := realagent.Claude(t, model.URL), headless.New(t)
	if err := os.WriteFile(filepath.Join(o.Profile, settings.FileName), claude.Settings(), 0o600); err != nil {
		t.Fatal(err)
	}
	model.Always(mockmodel.Reply{mockmodel.Pause(t.Context().Done())})
	o.Serve()
	id := o.Do("chat", "new", "--agent", "claude", "--dir", o.Root, "--name", "mine")
	if fork := o.Do("chat", "fork", id, "--json"); !strings.Contains(fork, `"name":"Fork of mine"`) {
		t.Errorf("the fork is %s", fork)
	}
	o.Do("chat", "goal", id, "set", "green tests")
	o.Await("the goal at the model", func() bool { return len(model.Requests()) > 0 && model.Last().Mentions("green tests") })
	if shown := o.Do("chat", "show", id); !strings.Contains(shown, "/goal green tests") {
		t.Errorf("the chat shows\n%s", shown)
	}
	o.Quit()
}

func TestChatThatContinuesByItselfIsNotListedAsFailed(t *testing.T) {
	in := invocation{words: i18n.New("en")}
	summary := chat.Summary{Record: chat.Record{Later: &chat.Later{At: time.Now().Add(time.Hour)}}, Status: chat.Idle, Verdict: chat.Failed}
	if got := in.status(summary); !strings.HasPrefix(got, "Continues by itself ") {
		t.Errorf("its status is %q", got)
	}
}
