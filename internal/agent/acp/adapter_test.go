package acp

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/realagent"
)

func TestProjectFilesAreSoughtUpToTheHomeFolder(t *testing.T) {
	home := realagent.Agent{Home: t.TempDir()}
	t.Setenv("HOME", home.Home)
	t.Setenv("USERPROFILE", home.Home)
	for _, path := range []string{".gemini/settings.json", "project/opencode.json", "project/sub/.gemini/.env", "project/sub/README.md"} {
		home.WriteHome(t, path, "")
	}
	got := Adapter{}.ProjectFiles(filepath.Join(home.Home, "project", "sub"))
	if want := []string{".gemini", filepath.Join("..", "opencode.json")}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUntrustedLaunchLeavesProjectFilesOut(t *testing.T) {
	for trusted, want := range map[bool][]string{
		true:  {"GEMINI_CLI_TRUST_WORKSPACE=true"},
		false: {"GEMINI_CLI_TRUST_WORKSPACE=false", "OPENCODE_DISABLE_PROJECT_CONFIG=1"},
	} {
		if _, env := (Adapter{}).Prepare(agent.Launch{Trusted: trusted}, nil).Invocation(); !slices.Equal(env, want) {
			t.Errorf("got %v, want %v", env, want)
		}
	}
}

func TestProbeFindsAVersionAndNeverTrouble(t *testing.T) {
	for _, test := range []struct {
		output string
		err    error
		want   string
	}{{"my-agent v1.18.3\n", nil, "1.18.3"}, {"usage", nil, ""}, {"node 20.1.0: bad flag", io.EOF, ""}} {
		got := Adapter{}.Probe(t.Context(), func(context.Context, ...string) ([]byte, error) { return []byte(test.output), test.err })
		if got != (chat.Health{Version: test.want}) {
			t.Errorf("%q: got %+v", test.output, got)
		}
	}
}
