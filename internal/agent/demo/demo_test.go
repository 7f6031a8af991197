package demo

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/i18n"
	"orca/internal/agent"
	"orca/internal/agent/acp"
	"orca/internal/process"
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, Argument) {
		os.Exit(Main())
	}
	m.Run()
}

// visit is a chat with the demo agent, in a child process behind the real adapter.
type visit struct {
	t          *testing.T
	dir, state string
	language   string
	pace       string

	child   *process.Child
	session agent.Session
	events  chan agent.Event
	resume  string
	options chat.Options
	offer   chat.Offer
	usage   chat.Usage
	said    strings.Builder // in the latest turn
	calls   []agent.ToolCall
	steps   []chat.Step
}

func newVisit(t *testing.T, files map[string]string) *visit {
	t.Parallel()
	v := &visit{t: t, dir: t.TempDir(), state: filepath.Join(t.TempDir(), "demo"), language: "en", pace: "0s"}
	for name, content := range files {
		writeFile(t, filepath.Join(v.dir, name), content)
	}
	return v
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func (v *visit) start() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	env := []string{StateVariable + "=" + v.state, LanguageVariable + "=" + v.language, PaceVariable + "=" + v.pace, "GORACE=atexit_sleep_ms=0"}
	child, err := process.Start(process.Command{Path: program, Args: []string{Argument}, Env: env, Dir: v.dir})
	if err != nil {
		return err
	}
	v.t.Cleanup(func() { child.End(context.Background()) })
	events := make(chan agent.Event, 1<<14)
	session := acp.Adapter{}.Prepare(agent.Launch{Dir: v.dir, Resume: v.resume, Options: v.options}, func(event agent.Event) { events <- event })
	go func() {
		defer close(events)
		_ = session.Serve(child.Stdin(), child.Stdout()) // an early end fails the next wait
	}()
	v.child, v.session, v.events = child, session, events
	return session.Handshake(v.t.Context())
}

func (v *visit) must(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v *visit) send(text string) {
	v.t.Helper()
	if v.child == nil {
		v.must(v.start())
	}
	v.said.Reset()
	v.must(v.session.Prompt(v.t.Context(), agent.Prompt{ID: "id", Text: text}))
}

func (v *visit) quit() {
	v.child.End(v.t.Context())
	v.child = nil
}

// await reads on to the next event of that type, within the turn.
func await[T agent.Event](v *visit) T {
	v.t.Helper()
	for event := range v.events {
		switch event := event.(type) {
		case agent.Identified:
			v.resume = event.Session
		case agent.Text:
			v.said.WriteString(event.Delta)
		case agent.ToolCall:
			v.calls = append(v.calls, event)
		case agent.Offered:
			v.offer = event.Offer
		case agent.Used:
			v.usage = event.Usage
		case agent.Checklist:
			v.steps = event.Steps
		}
		if wanted, ok := event.(T); ok {
			return wanted
		}
		if end, over := event.(agent.TurnEnded); over {
			v.t.Fatalf("the turn ended first: %+v, having said %q", end, &v.said)
		}
	}
	v.t.Fatalf("the agent exited: %s", v.child.Farewell())
	panic("unreachable")
}

func (v *visit) answer(card agent.Asked, choice string) {
	v.t.Helper()
	v.must(v.session.Answer(v.t.Context(), card.Key, chat.Answer{Choice: choice}))
	v.wantEnd(chat.Completed)
}

func (v *visit) wantEnd(verdict chat.Verdict) {
	v.t.Helper()
	if end := await[agent.TurnEnded](v); end.Verdict != verdict {
		v.t.Fatalf("the turn ended as %+v, want %s", end, verdict)
	}
}

func (v *visit) wantSaid(parts ...string) {
	v.t.Helper()
	for _, part := range parts {
		if !strings.Contains(v.said.String(), part) {
			v.t.Errorf("%q is not in:\n%s", part, &v.said)
		}
	}
}

// wantFile takes "" for no file.
func (v *visit) wantFile(name, want string) {
	v.t.Helper()
	if got, err := os.ReadFile(filepath.Join(v.dir, name)); string(got) != want || (err == nil) != (want != "") {
		v.t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

const (
	notesFile = "orca-demo-notes.md"
	heading   = "# Notes from Orca’s demo agent\n\n"
)

func TestTourDescribesTheRealFolderAndWritesOnceAllowed(t *testing.T) {
	v := newVisit(t, map[string]string{
		"main.go": "package main\n", "sub/big.go": "package sub\nfunc f() {\n}\n" + strings.Repeat("/", 2020), "README.md": "hi",
		".env": "KEY=1", "node_modules/x/a.js": "x",
	})
	v.send("Hello\nthere")
	card := await[agent.Asked](v)
	v.wantSaid("offline and scripted", "**3 files**", "| Go | 2 | 2 KB |", "1. `sub/big.go`", "```go\nfunc f() {\n}\n```")
	v.wantFile(notesFile, "")
	if change := card.Tool.Changes[0]; change.Path != filepath.Join(v.dir, notesFile) || !strings.HasSuffix(change.Patch, "+- Hello there\n") {
		t.Errorf("the card shows %+v", change)
	}

	v.answer(card, "allow")
	v.wantFile(notesFile, heading+"- Hello there\n")
	v.wantSaid("Things to try")
	if last := v.calls[len(v.calls)-1]; last.State != chat.Done || last.Tool.Changes[0].Added != 3 {
		t.Errorf("the edit ended as %+v", last)
	}
	if len(v.steps) != 3 || v.steps[2].State != chat.Done {
		t.Errorf("the checklist ended as %v", v.steps)
	}
}

func TestDenialWritesNothing(t *testing.T) {
	v := newVisit(t, nil)
	v.send("Hello")
	v.answer(await[agent.Asked](v), "deny")
	v.wantSaid("no files here yet", "I wrote nothing")
	v.wantFile(notesFile, "")
	if last := v.calls[len(v.calls)-1]; last.State != chat.Denied {
		t.Errorf("the edit ended as %+v", last)
	}
}

func TestUsersOwnFileIsOnlyAddedTo(t *testing.T) {
	v := newVisit(t, map[string]string{notesFile: "mine"})
	v.send("one")
	v.answer(await[agent.Asked](v), "allow")
	v.wantFile(notesFile, "mine\n- one\n")

	v.send("two")
	card := await[agent.Asked](v)
	writeFile(t, filepath.Join(v.dir, notesFile), "edited meanwhile")
	v.answer(card, "allow")
	v.wantSaid("couldn’t add the note")
	v.wantFile(notesFile, "edited meanwhile")
}

func TestLinkIsNeverWrittenThrough(t *testing.T) {
	v := newVisit(t, map[string]string{"precious": "mine"})
	if err := os.Symlink("precious", filepath.Join(v.dir, notesFile)); err != nil {
		t.Skip(err)
	}
	v.send("one")
	v.answer(await[agent.Asked](v), "allow")
	v.wantFile("precious", "mine")
	v.wantFile("orca-demo-notes-2.md", heading+"- one\n")
}

func TestStopWorksAtEveryStageAndTheChatGoesOn(t *testing.T) {
	stages := map[string]func(*visit){
		"at once":   func(*visit) {},
		"streaming": func(v *visit) { await[agent.Text](v) },
		"in a tool": func(v *visit) { await[agent.ToolCall](v) },
		"at a card": func(v *visit) { await[agent.Asked](v) },
	}
	for name, reach := range stages {
		t.Run(name, func(t *testing.T) {
			v := newVisit(t, nil)
			v.pace = "1ms"
			v.send("Hello")
			reach(v)
			v.must(v.session.Interrupt(t.Context()))
			v.wantEnd(chat.Stopped)
			v.wantFile(notesFile, "")

			v.send("help")
			v.wantEnd(chat.Completed)
		})
	}
}

func TestStopDoesNotWaitForTheLongReply(t *testing.T) {
	v := newVisit(t, nil)
	v.pace = "1h"
	v.send("`Long`")
	await[agent.Text](v)
	v.must(v.session.Interrupt(t.Context()))
	v.wantEnd(chat.Stopped)
	v.wantSaid("Here comes")
}

func TestNewProcessResumesTheSession(t *testing.T) {
	v := newVisit(t, nil)
	v.send("one")
	await[agent.Asked](v)
	v.quit()

	v.send("two")
	v.answer(await[agent.Asked](v), "allow")
	v.wantSaid("message 2 of our chat")
	v.wantFile(notesFile, heading+"- two\n")
	v.quit()

	v.must(os.RemoveAll(v.state))
	if refusal := chat.RefusalOf(v.start()); refusal == nil || refusal.Reason != chat.SessionLost {
		t.Errorf("without its state: got %v", refusal)
	}
}

func TestMessagePastTheSDKsLineLimitIsAnswered(t *testing.T) {
	v := newVisit(t, nil)
	v.send(strings.Repeat("\x00", 1<<21) + "tail") // six bytes each in JSON
	v.answer(await[agent.Asked](v), "allow")
	v.wantFile(notesFile, heading+"- …\n")
}

func TestTourIsInTheUsersLanguage(t *testing.T) {
	v := newVisit(t, map[string]string{"a.py": "pass"})
	v.language = "ja"
	words := i18n.New("ja")
	v.send("こんにちは")
	card := await[agent.Asked](v)
	v.answer(card, "deny")
	v.wantSaid(words.Text("demo.hello"), words.Count("demo.files", 1), words.Text("demo.try"))
	if label := card.Card.Choices[0].Label; label != "許可" {
		t.Errorf("the first button says %q", label)
	}
}
