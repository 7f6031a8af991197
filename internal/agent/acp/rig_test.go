package acp

import (
	"context"
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/process"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

// rig is a chat with a real agent, whose model is the mock.
type rig struct {
	*testing.T
	model   *mockmodel.Server
	program realagent.Agent
	launch  agent.Launch

	child   *process.Child
	session agent.Session
	events  chan agent.Event
	seen    []agent.Event // since the last message
	offer   chat.Offer
	options chat.Options
}

type program func(testing.TB, string) realagent.Agent

func newRig(t *testing.T, pinned program) *rig {
	model := mockmodel.Start(t)
	return &rig{T: t, model: model, program: pinned(t, model.URL), launch: agent.Launch{Dir: t.TempDir(), Trusted: true}}
}

// eachAgent runs a test against both real agents.
func eachAgent(t *testing.T, test func(*rig)) {
	for name, pinned := range map[string]program{"gemini": realagent.Gemini, "opencode": realagent.OpenCode} {
		t.Run(name, func(t *testing.T) { test(newRig(t, pinned)) })
	}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) command(args, env []string) process.Command {
	return process.Command{Path: r.program.Path, Args: slices.Concat(r.program.Args, args), Env: append(r.program.Vars(), env...), Dir: r.launch.Dir}
}

// start replaces the agent's process, which resumes if there is something to.
func (r *rig) start() error {
	if r.child != nil {
		r.child.End(r.Context())
	}
	events := make(chan agent.Event, 1<<12)
	session := Adapter{}.Prepare(r.launch, func(event agent.Event) { events <- event })
	child, err := process.Start(r.command(session.Invocation()))
	r.must(err)
	served := make(chan struct{})
	go func() {
		defer close(served)
		defer close(events)
		_ = session.Serve(child.Stdin(), child.Stdout()) // an early end fails the next wait
	}()
	r.Cleanup(func() {
		child.End(context.Background())
		<-served
	})
	r.child, r.session, r.events = child, session, events
	return session.Handshake(r.Context())
}

func (r *rig) send(text string, replies ...mockmodel.Reply) {
	r.Helper()
	if r.child == nil {
		r.must(r.start())
	}
	r.model.Script(replies...)
	r.seen = nil
	r.must(r.session.Prompt(r.Context(), agent.Prompt{ID: "id", Text: text}))
}

// turn sends a message whose turn must complete with nothing asked.
func (r *rig) turn(text string, replies ...mockmodel.Reply) {
	r.Helper()
	r.send(text, replies...)
	r.complete()
}

func (r *rig) complete() {
	r.Helper()
	if end := next[agent.TurnEnded](r); end.Verdict != chat.Completed {
		r.Fatalf("the turn ended as %s (%v)", end.Verdict, end.Cause)
	}
}

func (r *rig) fail() *chat.Refusal {
	r.Helper()
	end := next[agent.TurnEnded](r)
	if end.Verdict != chat.Failed {
		r.Fatalf("the turn ended as %s", end.Verdict)
	}
	return end.Cause
}

// answer waits for a card, and picks its choice with that effect.
func (r *rig) answer(effect chat.Effect, reason string) (agent.Asked, chat.Choice) {
	r.Helper()
	asked := next[agent.Asked](r)
	choice, _ := asked.Card.Choice(withEffect(asked.Card.Choices, effect))
	r.must(r.session.Answer(r.Context(), asked.Key, chat.Answer{Choice: choice.ID, Reason: reason}))
	return asked, choice
}

func (r *rig) configure(options chat.Options) {
	r.Helper()
	r.launch.Options = options
	r.must(r.session.(agent.Configurer).Configure(r.Context(), options))
}

// next reads on to the next event of that type. It passes no card and no turn's end.
func next[T agent.Event](r *rig) T {
	r.Helper()
	for event := range r.events {
		r.Log(brief(event))
		r.seen = append(r.seen, event)
		if wanted, ok := event.(T); ok {
			return wanted
		}
		switch event := event.(type) {
		case agent.Identified:
			r.launch.Resume = event.Session
		case agent.Offered:
			r.offer = event.Offer
		case agent.Configured:
			r.options = event.Or(r.options)
		case agent.Asked, agent.TurnEnded:
			r.Fatalf("unexpected: %s", brief(event))
		}
	}
	r.Fatalf("the agent exited: %s", r.child.Farewell())
	panic("unreachable")
}

// saw wants an event since the last message whose brief has these parts.
func (r *rig) saw(parts string) {
	r.Helper()
	if !slices.ContainsFunc(r.seen, func(event agent.Event) bool { return holds(brief(event), parts) }) {
		r.Errorf("no event has: %s", parts)
	}
}

func (r *rig) told(text string) {
	r.Helper()
	if last := r.model.Last(); !slices.Contains(last.Texts, text) {
		r.Errorf("the model was not told %q, but:\n%.3000s", text, strings.Join(last.Texts, "\n--\n"))
	}
}
