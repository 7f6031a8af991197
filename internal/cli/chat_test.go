package cli

import (
	"os"
	"path/filepath"
	"testing"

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
