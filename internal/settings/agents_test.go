package settings

import (
	"slices"
	"testing"
)

func TestEntriesOverrideBuiltInsAndComeBeforeTheDemoInOrder(t *testing.T) {
	want := defaults()
	demo := len(want.Agents) - 1
	want.Agents[0].Env = map[string]string{"A": "1"}
	want.Agents[demo].Title = "Tour"
	want.Agents = slices.Insert(want.Agents, demo,
		Agent{Name: "work", Title: "Work", Protocol: "codex", Command: []string{"codex"}, Install: "npm install -g @openai/codex"},
		Agent{Name: "mine", Title: "mine", Protocol: "acp", Command: []string{"my-agent", ""}},
	)
	wantSettings(t, profileWith(t, `{"agents": {
		"work": {"protocol": "codex", "title": "Work"},
		"demo": {"title": "Tour"},
		"mine": {"protocol": "acp", "command": ["my-agent", ""], "future": true},
		"claude": {"env": {"A": "1"}},
		"codex": {"protocol": "codex"},
	}}`), want)
}

func TestEveryPresetCanHaveASecondAccount(t *testing.T) {
	for _, second := range presets() {
		text := `{"agents": {"second": {"env": {"HOME": "/b"}, "like": "` + second.Name + `"}}}`
		second.Name, second.Title, second.Env = "second", "second", overlaid(second.Env, map[string]string{"HOME": "/b"})
		want := defaults()
		want.Agents = slices.Insert(want.Agents, len(presets()), second)
		wantSettings(t, profileWith(t, text), want)
	}
}

func TestEntryKeepsThePresetsOtherVariables(t *testing.T) {
	want := defaults()
	want.Agents[indexOfAgent(want.Agents, "gemini")].Env = map[string]string{"GEMINI_CLI_NO_RELAUNCH": "true", "GEMINI_PTY_INFO": "", "A": "1"}
	wantSettings(t, profileWith(t, `{"agents": {"gemini": {"env": {"GEMINI_PTY_INFO": "", "A": "1"}}}}`), want)
}

func TestOnlyPresetsThatWereNeverRunAreUntested(t *testing.T) {
	var tested []string
	for _, agent := range defaults().Agents {
		if !agent.Untested {
			tested = append(tested, agent.Name)
		}
	}
	if want := []string{"claude", "codex", "gemini", "opencode", "demo"}; !slices.Equal(tested, want) {
		t.Errorf("got %v, want %v", tested, want)
	}
}

func TestDemoWithACommandIsNoLongerCalledScripted(t *testing.T) {
	want := defaults()
	demo := &want.Agents[len(presets())]
	demo.Command, demo.Scripted = []string{"other"}, false
	wantSettings(t, profileWith(t, `{"agents": {"demo": {"command": ["other"]}}}`), want)
}
