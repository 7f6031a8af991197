package torture

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/i18n"
	"orca/internal/settings"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestClaudeKilledWithItsHostInMidCommandContinues(t *testing.T) {
	model := mockmodel.Start(t)
	claude := realagent.Claude(t, model.URL)
	w := &world{Orca: headless.New(t), t: t}
	w.must(os.WriteFile(filepath.Join(w.Profile, settings.FileName), claude.Settings(), 0o600))
	model.Script(
		mockmodel.Reply{mockmodel.Say("I will take a nap."), mockmodel.Bash("touch asleep && sleep 600")},
		mockmodel.Reply{mockmodel.Say("Awake again.")},
	)
	w.Serve()
	id := w.Do("chat", "new", "--agent", "claude")
	if asked := w.Run("chat", "send", id, "Remember the word narwhal", "--wait"); asked.Exit != 4 || !strings.Contains(asked.Stderr, "sleep 600") {
		t.Fatalf("got %+v, want a card", asked)
	}
	w.Do("chat", "answer", id, "allow")
	w.Await("the command to run", func() bool { return slices.Contains(w.Survivors(0), "sleep 600") })

	w.Kill()
	if left := w.Survivors(headless.Patience); left != nil {
		t.Fatalf("with no host, these run on: %q", left)
	}
	w.Serve()
	var after struct {
		chat.Summary
		Items []chat.Item `json:"items"`
	}
	w.must(json.Unmarshal([]byte(w.Do("chat", "show", id, "--json")), &after))
	failed := slices.ContainsFunc(after.Items, func(item chat.Item) bool { return item.Kind == chat.KindTool && item.State == chat.Errored })
	if after.Status != chat.Idle || after.Verdict != chat.Interrupted || !failed {
		t.Fatalf("at the next start the chat is %+v", after)
	}

	if reply := w.Do("chat", "continue", id, "--wait"); reply != "Awake again." {
		t.Errorf("the reply is %q", reply)
	}
	for _, remembered := range []string{"Remember the word narwhal", "I will take a nap.", i18n.New("en").Text("cli.continueMessage")} {
		if !model.Last().Mentions(remembered) {
			t.Errorf("the model wasn't told %q", remembered)
		}
	}
	if asked := len(model.Requests()); asked != 2 {
		t.Errorf("the model was asked %d times", asked)
	}
	w.Quit()
}
