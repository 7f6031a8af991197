package settings

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"orca/chat"
)

func agentIn(t *testing.T, dir, name string) Agent {
	t.Helper()
	loaded, err := Load(dir)
	i := indexOfAgent(loaded.Agents, name)
	if err != nil || i < 0 {
		t.Fatalf("no %s in %s (%v)", name, textIn(dir), err)
	}
	return loaded.Agents[i]
}

func TestAddedAgentNeverTakesAnothersNameAndLeavesNoTrace(t *testing.T) {
	dir := profileWith(t, starter)
	err := errors.Join(AddAgent(dir, "Codex", []string{"mine", "a b"}), AddAgent(dir, "Codex!", []string{"other"}))
	const line = `    "codex-2": {"protocol": "acp", "title": "Codex", "command": ["mine", "a b"]},` + "\n"
	if err != nil || !strings.Contains(textIn(dir), line) || agentIn(t, dir, "codex-3").Command[0] != "other" {
		t.Errorf("got %s (%v)", textIn(dir), err)
	}
	if err := errors.Join(RemoveAgent(dir, "codex-2"), RemoveAgent(dir, "codex-3")); err != nil || textIn(dir) != starter {
		t.Errorf("got %s (%v)", textIn(dir), err)
	}
}

func TestEditedAgentKeepsWhatTheFormDoesNotShow(t *testing.T) {
	dir := profileWith(t, `{"agents": {"claude": {"env": {"KEY": "1"} /* mine */, "future": 2}}}`)
	const want = `{"agents": {"claude": {"env": {"KEY": "1"} /* mine */, "future": 2, "command": ["/opt/claude"]}}}` + "\n"
	if err := EditAgent(dir, "claude", "Claude Code", []string{"/opt/claude"}); err != nil || textIn(dir) != want {
		t.Errorf("got %s (%v)", textIn(dir), err)
	}
	if err := EditAgent(dir, "removed meanwhile", "Mine", []string{"mine"}); err == nil || chat.RefusalOf(err).Reason != chat.AgentUnknown || textIn(dir) != want {
		t.Errorf("got %s (%v)", textIn(dir), err)
	}
}

func TestSecondAccountRunsTheSameProgramAndSignsInApart(t *testing.T) {
	home, dir := t.TempDir(), profileWith(t, `{"agents": {"codex": {"command": ["/opt/codex"], "env": {"KEY": "first"}}}}`)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	if err := AddAccount(dir, "codex", "Work", "here"); !errors.Is(err, ErrRelativeFolder) {
		t.Errorf("a relative folder gave %v", err)
	}
	if err := AddAccount(dir, "codex", "Codex (work)", "~/it's $work"); err != nil {
		t.Fatal(err)
	}
	got, folder := agentIn(t, dir, "codex-work"), filepath.Join(home, "it's $work")
	if _, err := os.Stat(folder); err != nil || got.Protocol != "codex" || !slices.Equal(got.Command, []string{"/opt/codex"}) || len(got.Env) != 1 {
		t.Errorf("got %+v (%v)", got, err)
	}
	if runtime.GOOS != "windows" {
		if said, err := exec.Command("/bin/sh", "-c", got.InAccount("printenv CODEX_HOME")).Output(); string(said) != folder+"\n" {
			t.Errorf("the command ran in %q (%v)", said, err)
		}
	}
}

func TestNoApostropheEndsAPowerShellString(t *testing.T) {
	if got := powerShellQuoted(`C:\l’été\it's $x`); got != `'C:\l’’été\it''s $x'` {
		t.Errorf("got %s", got)
	}
}
