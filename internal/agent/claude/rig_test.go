package claude

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/realagent"
)

func TestMain(m *testing.M) { os.Exit(realagent.Isolate(m.Run)) }

// conversation is a session and the events that it has emitted.
type conversation struct {
	agent.Session
	*heard.Log
	t *testing.T
}

func prepare(t *testing.T, launch agent.Launch) *conversation {
	c := &conversation{t: t, Log: heard.New(t)}
	c.Session = Adapter{}.Prepare(launch, c.Emit)
	return c
}

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// say sends a message and returns its id.
func (c *conversation) say(text string) string {
	c.t.Helper()
	c.Seen = nil
	id := uuid.NewString()
	must(c.t, c.Prompt(c.t.Context(), agent.Prompt{ID: id, Text: text}))
	return id
}

// talk sends a message and waits for its turn to complete.
func (c *conversation) talk(text string) agent.TurnEnded {
	c.t.Helper()
	c.say(text)
	return c.WantEnd(chat.Completed)
}

func (c *conversation) pick(asked agent.Asked, effect chat.Effect, reason string) {
	c.t.Helper()
	heard.Pick(c.t, c.Session, asked, effect, reason)
}

// project is a folder, the real Claude Code and the mock model that it calls.
type project struct {
	*heard.Project
	t *testing.T
}

func newProject(t *testing.T) *project {
	t.Parallel()
	return &project{heard.NewProject(t, realagent.Claude), t}
}

func (p *project) read(name string) string {
	data, err := os.ReadFile(p.Path(name))
	must(p.t, err)
	return string(data)
}

func write(t *testing.T, dir, name, content string) string {
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// launch starts the program and returns how its handshake went.
func (p *project) launch(launch agent.Launch) (*conversation, error) {
	launch.Dir = p.Dir
	c := prepare(p.t, launch)
	return c, p.Run(c.Session, c.Log)
}

func (p *project) start() *conversation { return p.resume("") }

func (p *project) resume(session string) *conversation {
	p.t.Helper()
	return p.startWith(agent.Launch{Resume: session})
}

func (p *project) startWith(launch agent.Launch) *conversation {
	p.t.Helper()
	launch.Trusted = true
	c, err := p.launch(launch)
	must(p.t, err)
	return c
}

func (p *project) crash() {
	p.t.Helper()
	agentProcess, err := os.FindProcess(p.Child.Identity().PID)
	must(p.t, err)
	must(p.t, agentProcess.Kill())
	<-p.Child.Exited()
}
