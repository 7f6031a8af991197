// Package realagent gives tests the agent programs that
// scripts/install-agents.sh installed, cut off from the user's own: by
// absolute path, with a scratch home, a dummy key and a mock model.
package realagent

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// Agent is a program and the whole environment to run it in.
type Agent struct {
	Path string
	Home string
	Env  map[string]string
}

// KeyVariable holds the dummy key. Without it the agent is signed out.
const KeyVariable = "ANTHROPIC_API_KEY"

// Claude returns the pinned Claude Code, set to call the model at modelURL.
// Call it before starting anything that the test's cleanup must end first.
func Claude(t testing.TB, modelURL string) Agent {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the real agent")
	}
	arch := runtime.GOARCH
	if arch == "amd64" {
		arch = "x64"
	}
	root, err := ModuleRoot()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(root, ".tools/agents/node_modules/@anthropic-ai", "claude-code-"+runtime.GOOS+"-"+arch, "claude")
	if _, err := os.Stat(path); err != nil {
		Missing(t, "Claude Code is not installed: run scripts/install-agents.sh")
	}

	scratch := shortTempDir(t)
	env := map[string]string{
		"PATH":               "/usr/bin:/bin",
		KeyVariable:          "dummy-key",
		"ANTHROPIC_BASE_URL": modelURL,

		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
		"CLAUDE_CODE_MAX_RETRIES":                  "2",
	}
	for variable, name := range map[string]string{"HOME": "home", "TMPDIR": "tmp", "XDG_RUNTIME_DIR": "run"} {
		env[variable] = filepath.Join(scratch, name)
		if err := os.Mkdir(env[variable], 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return Agent{Path: path, Home: env["HOME"], Env: env}
}

// shortTempDir leaves room for the name of a socket, which t.TempDir may not.
func shortTempDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "orca") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

// Vars returns the environment as KEY=value.
func (a Agent) Vars() []string {
	var vars []string
	for name, value := range a.Env {
		vars = append(vars, name+"="+value)
	}
	slices.Sort(vars)
	return vars
}

// Settings returns a settings.json in which this program is the agent "claude".
// Orca adds its own environment to an agent's, so give it an empty one: see Isolate.
func (a Agent) Settings() []byte {
	type entry struct {
		Command []string          `json:"command"`
		Env     map[string]string `json:"env"`
	}
	agents := map[string]entry{"claude": {[]string{a.Path}, a.Env}}
	text, _ := json.MarshalIndent(map[string]map[string]entry{"agents": agents}, "", "  ") // strings always encode
	return text
}

// Missing skips a test for want of a program, or fails it where every test
// must run: when ORCA_REQUIRE_ALL or CI is set.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("ORCA_REQUIRE_ALL") != "" || os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// ModuleRoot returns the folder of go.mod, above the test's working directory.
func ModuleRoot() (string, error) {
	dir, err := os.Getwd()
	for err == nil {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil || dir == filepath.Dir(dir) {
			return dir, missing
		}
		dir = filepath.Dir(dir)
	}
	return "", err
}
