package claude

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/process"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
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
	i := slices.IndexFunc(asked.Card.Choices, func(choice chat.Choice) bool { return choice.Effect == effect })
	if i < 0 {
		c.t.Fatalf("no %s among %+v", effect, asked.Card.Choices)
	}
	must(c.t, c.Answer(c.t.Context(), asked.Key, chat.Answer{Choice: asked.Card.Choices[i].ID, Reason: reason}))
}

// prose folds the events into the replies and reasoning that a reader is left with.
func (c *conversation) prose() (lines []string) {
	var keys []string
	texts := map[string]string{}
	put := func(key string, kind chat.Kind, text string) {
		if texts[key] == "" {
			keys, texts[key] = append(keys, key), string(kind)+": "
		}
		texts[key] += text
	}
	for _, event := range c.Seen {
		switch e := event.(type) {
		case agent.Text:
			put(e.Key, e.Kind, e.Delta)
		case agent.TextEnded:
			put(e.Key, e.Kind, "")
			texts[e.Key] = string(e.Kind) + ": " + e.Whole
		case agent.Withdrawn:
			delete(texts, e.Key)
		}
	}
	for _, key := range keys {
		if texts[key] != "" {
			lines = append(lines, texts[key])
		}
	}
	return lines
}

// project is a folder, the real Claude Code and the mock model that it calls.
type project struct {
	t       *testing.T
	dir     string
	model   *mockmodel.Server
	program realagent.Agent
	child   *process.Child // the latest
}

func newProject(t *testing.T) *project {
	t.Parallel()
	model := mockmodel.Start(t)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return &project{t: t, dir: dir, model: model, program: realagent.Claude(t, model.URL)}
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) exists(name string) bool {
	_, err := os.Stat(p.path(name))
	return err == nil
}

func (p *project) read(name string) string {
	data, err := os.ReadFile(p.path(name))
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
	launch.Dir = p.dir
	c := prepare(p.t, launch)
	args, env := c.Invocation()
	child, err := process.Start(process.Command{Path: p.program.Path, Args: args, Env: append(p.program.Vars(), env...), Dir: p.dir})
	must(p.t, err)
	p.child = child
	go func() {
		defer close(c.Events)
		if err := c.Serve(child.Stdin(), child.Stdout()); err != nil {
			p.t.Error(err)
		}
	}()
	p.t.Cleanup(func() {
		child.End(p.t.Context())
		for range c.Events { // waits for Serve
		}
		if _, stderr, _ := strings.Cut(child.Farewell(), "\n"); p.t.Failed() {
			p.t.Log(stderr)
		}
	})
	ctx, cancel := context.WithTimeout(p.t.Context(), heard.Patience)
	defer cancel()
	return c, c.Handshake(ctx)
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
	agentProcess, err := os.FindProcess(p.child.Identity().PID)
	must(p.t, err)
	must(p.t, agentProcess.Kill())
	<-p.child.Exited()
}

func (p *project) stop() {
	p.t.Helper()
	if !p.child.End(p.t.Context()) {
		p.t.Fatal("the agent is still running")
	}
}
