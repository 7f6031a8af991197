package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/settings"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestMain(m *testing.M) { os.Exit(realagent.Isolate(m.Run)) }

func TestUntestedPresetsAreMarked(t *testing.T) {
	untested := map[string]bool{}
	for _, agent := range New(t.TempDir()).Agents() {
		untested[agent.Name] = agent.Untested
	}
	if !untested["goose"] || untested["codex"] {
		t.Errorf("the untested agents are %v", untested)
	}
}

func TestProbeTellsCodexAccountsApart(t *testing.T) {
	codex := realagent.Codex(t, mockmodel.Start(t).URL)
	ownKey, err := os.ReadFile(filepath.Join(codex.Home, realagent.CodexConfig))
	if err != nil {
		t.Fatal(err)
	}
	needsLogin := strings.Replace(string(ownKey), `env_key = "`+realagent.CodexKeyVariable+`"`, "requires_openai_auth = true", 1)
	codex.WriteHome(t, "out/config.toml", needsLogin)
	codex.WriteHome(t, "in/config.toml", needsLogin)
	codex.WriteHome(t, "in/auth.json", `{"OPENAI_API_KEY":"dummy-key"}`)

	for home, want := range map[string]struct {
		signedIn bool
		trouble  chat.Reason
	}{".codex": {}, "in": {signedIn: true}, "out": {trouble: chat.AgentSignedOut}, "missing": {trouble: chat.AgentStartFailed}} {
		profile := t.TempDir()
		codex.Env["CODEX_HOME"] = filepath.Join(codex.Home, home)
		if err := os.WriteFile(filepath.Join(profile, settings.FileName), codex.Settings(), 0o600); err != nil {
			t.Fatal(err)
		}
		health := New(profile).Probe(t.Context(), codex.Name)
		var trouble chat.Reason
		if health.Trouble != nil {
			trouble = health.Trouble.Reason
		}
		if health.Version != "0.169.0" || health.SignedIn != want.signedIn || trouble != want.trouble {
			t.Errorf("with the home %q: %+v, %v", home, health, health.Trouble)
		}
	}
}
