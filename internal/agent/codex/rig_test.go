package codex

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestMain(m *testing.M) { os.Exit(realagent.Isolate(m.Run)) }

type reply = mockmodel.Reply

var (
	say  = mockmodel.Say
	bash = mockmodel.Bash
	use  = mockmodel.Call
	// hang holds a reply until Codex hangs up.
	hang = mockmodel.Pause(nil)
)

// conversation is a session and the events that it has emitted.
type conversation struct {
	*session
	*heard.Log
	t *testing.T
}

func prepare(t *testing.T, launch agent.Launch) *conversation {
	c := &conversation{t: t, Log: heard.New(t)}
	c.session = newSession(launch, c.Emit)
	return c
}

// ever is await for an event that may have been taken already.
func ever[E agent.Event](c *conversation, match ...func(E) bool) E {
	c.t.Helper()
	for _, e := range heard.All[E](c) {
		if len(match) == 0 || match[0](e) {
			return e
		}
	}
	return heard.Await(c, match...)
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

func (c *conversation) say(text string) {
	c.t.Helper()
	c.Seen = nil
	must(c.t, c.Prompt(c.t.Context(), agent.Prompt{ID: uuid.NewString(), Text: text}))
}

// steer steers and returns the message's id.
func (c *conversation) steer(text string) string {
	c.t.Helper()
	id := uuid.NewString()
	must(c.t, c.Steer(c.t.Context(), agent.Prompt{ID: id, Text: text}))
	return id
}

// converse has one whole turn.
func (c *conversation) converse(text string) {
	c.t.Helper()
	c.say(text)
	c.WantEnd(chat.Completed)
}

func (c *conversation) configure(options chat.Options) {
	c.t.Helper()
	must(c.t, c.Configure(c.t.Context(), options))
}

func (c *conversation) stop() {
	c.t.Helper()
	must(c.t, c.Interrupt(c.t.Context()))
	c.WantEnd(chat.Stopped)
}

// notes returns the reasons of the notes since the last prompt.
func (c *conversation) notes() (reasons []chat.Reason) {
	for _, note := range heard.All[agent.Note](c) {
		reasons = append(reasons, note.Cause.Reason)
	}
	return reasons
}

func (c *conversation) pick(asked agent.Asked, effect chat.Effect, reason string) {
	c.t.Helper()
	heard.Pick(c.t, c.session, asked, effect, reason)
}

// project is a folder, the real Codex and the mock model that it calls.
type project struct {
	*heard.Project
	t *testing.T
}

func newProject(t *testing.T) *project {
	t.Parallel()
	return &project{heard.NewProject(t, realagent.Codex), t}
}

func (p *project) readHome(name string) string {
	data, err := os.ReadFile(filepath.Join(p.Program.Home, name))
	must(p.t, err)
	return string(data)
}

// wantTold checks the model's latest request for each text.
func (p *project) wantTold(told bool, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		if last := p.Model.Last(); last.Mentions(text) != told {
			p.t.Errorf("the model was told %q: %t. The results were %q", text, !told, last.Results)
		}
	}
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
	return c, p.Run(c.session, c.Log)
}

func (p *project) start(launch agent.Launch) *conversation {
	p.t.Helper()
	c, err := p.launch(launch)
	must(p.t, err)
	return c
}

func wantRefusal(t *testing.T, err error, reason chat.Reason) chat.Facts {
	t.Helper()
	refusal := chat.RefusalOf(err)
	if refusal == nil || refusal.Reason != reason {
		t.Fatalf("got %v, want %s", err, reason)
	}
	return refusal.Facts
}
