package host

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing/synctest"
	"time"

	"orca/chat"
	"orca/host/internal/launch"
	"orca/internal/agent"
	"orca/internal/locate"
	"orca/internal/process"
	"orca/internal/settings"
	"orca/internal/testrig/repository"
)

const puppetAgent = "puppet"

// puppets is a launcher of agents that do only what a test tells them to.
type puppets struct {
	mu       sync.Mutex
	started  []*puppet
	settings settings.Settings
	// onRead is run by the next read of the settings.
	onRead atomic.Pointer[func()]
	// How the next ones behave.
	refusal      error
	mute         bool // never finishes its handshake
	able         bool // has every optional method
	abilities    agent.Abilities
	projectFiles []string
}

func newPuppets() *puppets {
	return &puppets{settings: settings.Settings{Queueing: true, IdleAgents: 8}}
}

func (ps *puppets) Settings() settings.Settings {
	if run := ps.onRead.Swap(nil); run != nil {
		(*run)()
	}
	return ps.settings
}

func (*puppets) Environment() locate.Environment { return locate.Of(repository.Vars()) }

func (*puppets) Agents() []chat.Agent {
	return []chat.Agent{{Name: puppetAgent, Title: "Puppet"}, {Name: "other", Title: "Other"}}
}

func (*puppets) Probe(context.Context, string) chat.Health { return chat.Health{} }

func (ps *puppets) ProjectFiles(string, string) []string { return ps.projectFiles }

func (ps *puppets) Start(_ context.Context, _ string, how agent.Launch, emit func(agent.Event)) (agent.Session, launch.Process, error) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.refusal != nil {
		return nil, nil, ps.refusal
	}
	p := &puppet{number: len(ps.started), launch: how, emit: emit, mute: ps.mute, abilities: ps.abilities, closed: make(chan struct{})}
	p.closeOutput = sync.OnceFunc(func() { close(p.closed) })
	ps.started = append(ps.started, p)
	if ps.able {
		return ablePuppet{p}, p, nil
	}
	return p, p, nil
}

func (*puppets) Run(command process.Command) (launch.Job, error) { return launch.New("").Run(command) }

func (*puppets) Archive(string) (agent.Archive, error) { return nil, nil }

func (*puppets) Tools(id chat.ID) (agent.Server, error) {
	return agent.Server{Name: agent.OwnServer, Command: []string{string(id)}}, nil
}

func (ps *puppets) Leased(lease []byte) launch.Remains {
	number, err := strconv.Atoi(string(lease))
	if err != nil { // of a real process
		return launch.New("").Leased(lease)
	}
	if number >= len(ps.all()) { // of a stored profile
		return &puppet{closeOutput: func() {}}
	}
	p := ps.all()[number]
	p.set(func() { p.orphaned = false })
	return p
}

func (ps *puppets) all() []*puppet {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return slices.Clone(ps.started)
}

func (ps *puppets) last() *puppet {
	all := ps.all()
	return all[len(all)-1]
}

func (ps *puppets) count() (started, alive int) {
	for _, p := range ps.all() {
		started++
		if !p.Gone(context.Background()) {
			alive++
		}
	}
	return started, alive
}

// orphanAll puts the processes out of the present host's reach.
func (ps *puppets) orphanAll() {
	for _, p := range ps.all() {
		p.set(func() { p.orphaned = true })
		p.closeOutput()
	}
}

func (ps *puppets) releaseAll() {
	for _, p := range ps.all() {
		p.exit()
	}
}

// puppet is both the session and the process of one start.
type puppet struct {
	number      int
	launch      agent.Launch
	emit        func(agent.Event)
	mute        bool
	abilities   agent.Abilities
	closed      chan struct{}
	closeOutput func()

	mu       sync.Mutex
	calls    []string
	prompts  []agent.Prompt // steers too
	exited   bool
	stubborn bool // survives being ended
	orphaned bool
	panics   bool // when it is told anything
	endTakes time.Duration
	ends     int
}

func (p *puppet) set(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *puppet) do(events ...agent.Event) {
	for _, event := range events {
		p.emit(event)
	}
	synctest.Wait()
}

func (p *puppet) begin() { p.do(agent.Identified{Session: "session"}, agent.Accepted{}) }

func (p *puppet) finish(verdict chat.Verdict) { p.do(agent.TurnEnded{Verdict: verdict}) }

func (p *puppet) ask() {
	card := chat.Card{Choices: []chat.Choice{{ID: "yes", Effect: chat.Allow}, {ID: "no", Effect: chat.Deny}}}
	p.do(agent.Asked{Key: "card", Kind: chat.KindApproval, Card: card, Tool: &chat.Tool{Action: chat.Run, Subject: "go test"}})
}

func (p *puppet) refuseToExit() { p.set(func() { p.stubborn = true }) }

// yield has a stubborn process give in to the next attempt.
func (p *puppet) yield() { p.set(func() { p.stubborn = false }) }

func (p *puppet) takeToEnd(d time.Duration) { p.set(func() { p.endTakes = d }) }

func (p *puppet) timesEnded() (ends int) {
	p.set(func() { ends = p.ends })
	return ends
}

func (p *puppet) exit() {
	p.set(func() { p.exited = true })
	p.closeOutput()
	synctest.Wait()
}

func (p *puppet) heard() (calls []string) {
	p.set(func() { calls = slices.Clone(p.calls) })
	return calls
}

func (p *puppet) hear(call string) error {
	p.set(func() {
		if p.panics {
			panic("a bug")
		}
		p.calls = append(p.calls, call)
	})
	return nil
}

func (p *puppet) take(how string, prompt agent.Prompt) error {
	p.set(func() { p.prompts = append(p.prompts, prompt) })
	return p.hear(how + prompt.Text)
}

func (p *puppet) lastPrompt() (prompt agent.Prompt) {
	p.set(func() {
		if len(p.prompts) > 0 {
			prompt = p.prompts[len(p.prompts)-1]
		}
	})
	return prompt
}

func (p *puppet) Serve(io.Writer, io.Reader) error {
	<-p.closed
	return nil
}

func (p *puppet) Handshake(ctx context.Context) error {
	if !p.mute {
		return nil
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-p.closed:
		return io.EOF
	}
}

func (p *puppet) Answer(_ context.Context, key string, answer chat.Answer) error {
	return p.hear(key + " " + answer.Choice)
}

func (p *puppet) End(ctx context.Context) bool {
	var takes time.Duration
	p.set(func() { takes, p.ends = p.endTakes, p.ends+1 })
	time.Sleep(takes)
	p.set(func() { p.exited = p.exited || !p.stubborn && !p.orphaned })
	if p.Gone(ctx) {
		p.closeOutput()
	}
	return p.Gone(ctx)
}

func (p *puppet) Gone(context.Context) (gone bool) {
	p.set(func() { gone = p.exited })
	return gone
}

func (p *puppet) Prompt(_ context.Context, prompt agent.Prompt) error { return p.take("", prompt) }
func (p *puppet) Interrupt(context.Context) error                     { return p.hear("interrupt") }
func (p *puppet) Abilities() agent.Abilities                          { return p.abilities }
func (p *puppet) Lease() []byte                                       { return []byte(strconv.Itoa(p.number)) }
func (*puppet) Invocation() (args, env []string)                      { return nil, nil }
func (*puppet) Stdin() io.Writer                                      { return nil }
func (*puppet) Stdout() io.Reader                                     { return nil }
func (*puppet) Farewell() string                                      { return "exit status 1" }

type ablePuppet struct{ *puppet }

func (p ablePuppet) Steer(_ context.Context, prompt agent.Prompt) error {
	return p.take("steer ", prompt)
}
func (p ablePuppet) StopTask(_ context.Context, key string) error { return p.hear("stop " + key) }

func (p ablePuppet) Configure(_ context.Context, options chat.Options) error {
	return p.hear(fmt.Sprint("configure ", options))
}

func (p ablePuppet) SetGoal(_ context.Context, goal *chat.Goal) error {
	if goal == nil {
		return p.hear("no goal")
	}
	return p.hear(fmt.Sprint("goal ", goal.State, " ", goal.Objective))
}
