// Package realagent gives tests the agent programs that
// scripts/install-agents.sh installed, cut off from the user's own: by
// absolute path, with a scratch home, a dummy key and a mock model. Ask for one
// before starting anything that the test's cleanup must end first.
package realagent

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Agent is a program and the whole environment to run it in.
type Agent struct {
	Name string // of the built-in agent that it is
	Path string
	Args []string // that its command in the settings has
	Home string
	Env  map[string]string
}

// everyVariable is set by `make conformance`, which installs every agent.
const everyVariable = "ORCA_TEST_EVERY_AGENT"

// OnlyInConformance skips a test of an agent that `make test` doesn't install.
func OnlyInConformance(t testing.TB) {
	t.Helper()
	if os.Getenv(everyVariable) == "" {
		t.Skip("this agent runs in `make conformance`")
	}
}

// platform is this machine's name in the names of npm packages.
var platform = runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)

// pinned returns the program that a pattern finds in an agent's node_modules,
// with a scratch home. Its PATH has the system's folders, and Node.
func pinned(t testing.TB, name, pattern string) Agent {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the real agent")
	}
	root, err := ModuleRoot()
	if err != nil {
		t.Fatal(err)
	}
	prefix := filepath.Join(root, ".tools", "agents", name)
	found, _ := fs.Glob(os.DirFS(prefix), "node_modules/"+pattern) // a bad pattern finds nothing
	if len(found) == 0 {
		Missing(t, "not installed: run scripts/install-agents.sh "+name)
	}

	scratch := shortTempDir(t)
	env := map[string]string{"PATH": filepath.Join(prefix, "bin") + ":/usr/bin:/bin"}
	for variable, name := range map[string]string{"HOME": "home", "TMPDIR": "tmp", "XDG_RUNTIME_DIR": "run"} {
		env[variable] = filepath.Join(scratch, name)
		if err := os.Mkdir(env[variable], 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return Agent{Name: name, Path: filepath.Join(prefix, found[0]), Home: env["HOME"], Env: env}
}

// WriteHome writes a file at a path in the agent's home.
func (a Agent) WriteHome(t testing.TB, path, content string) {
	t.Helper()
	path = filepath.Join(a.Home, path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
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

// Settings returns a settings.json in which this program is its built-in agent.
// Orca adds its own environment to an agent's, so give it an empty one: see Isolate.
func (a Agent) Settings() []byte { return Settings(a) }

// Settings is [Agent.Settings] for several agents.
func Settings(all ...Agent) []byte {
	type entry struct {
		Command []string          `json:"command"`
		Env     map[string]string `json:"env"`
	}
	agents := map[string]entry{}
	for _, a := range all {
		agents[a.Name] = entry{append([]string{a.Path}, a.Args...), a.Env}
	}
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
