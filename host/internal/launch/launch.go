// Package launch finds the program of each agent that the settings name, and
// starts it with the adapter for its protocol.
package launch

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/acp"
	"orca/internal/agent/claude"
	"orca/internal/agent/codex"
	"orca/internal/agent/demo"
	"orca/internal/locate"
	"orca/internal/process"
	"orca/internal/settings"
)

const probeLimit = 20 * time.Second

var adapters = map[string]agent.Adapter{"claude": claude.Adapter{}, "codex": codex.Adapter{}, "acp": acp.Adapter{}}

// Launcher starts the agents of one profile. It reads the settings at each
// use, so an edit holds from the next start. It is safe for concurrent use.
type Launcher struct {
	profile string
	login   func() locate.Environment
}

// New returns the launcher of the profile in dir.
func New(dir string) *Launcher {
	return &Launcher{profile: dir, login: sync.OnceValue(func() locate.Environment { return locate.Login(context.Background()) })}
}

// Settings returns the settings, or the defaults if they have a mistake.
func (l *Launcher) Settings() settings.Settings { return l.settings().Settings }

// Environment returns that of the user's terminal. The first call may take seconds.
func (l *Launcher) Environment() locate.Environment { return l.login() }

// Agents lists the agents.
func (l *Launcher) Agents() []chat.Agent {
	var agents []chat.Agent
	for _, entry := range l.settings().Agents {
		agents = append(agents, chat.Agent{Name: entry.Name, Title: entry.Title, Scripted: entry.Scripted, Untested: entry.Untested})
	}
	return agents
}

// ProjectFiles is the agent's [agent.Adapter.ProjectFiles].
func (l *Launcher) ProjectFiles(name, dir string) []string {
	entry, adapter, err := l.settings().find(name)
	if err != nil || entry.Scripted {
		return nil
	}
	return adapter.ProjectFiles(dir)
}

// Probe finds an agent's program and asks it about itself.
func (l *Launcher) Probe(ctx context.Context, name string) chat.Health {
	p, err := l.program(name)
	if err != nil {
		return chat.Health{Trouble: chat.RefusalOf(err)}
	}
	if p.entry.Scripted {
		return chat.Health{Path: p.command.Path}
	}
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	health := p.adapter.Probe(ctx, func(ctx context.Context, args ...string) ([]byte, error) {
		return process.Output(ctx, p.with(l.profile, args, nil)) // in no project, whose hooks could run
	})
	if health.Trouble == nil {
		p.examine(ctx, l.profile, &health)
	}
	health.Path = p.command.Path
	if health.Trouble != nil {
		health.Trouble.Facts.Agent = p.entry.Title
		health.Trouble.Facts.Command = p.entry.InAccount(health.Trouble.Facts.Command)
	}
	return health
}

// Start starts an agent's process. The caller serves the session and ends the process.
func (l *Launcher) Start(ctx context.Context, name string, how agent.Launch, emit func(agent.Event)) (agent.Session, Process, error) {
	p, err := l.program(name)
	if err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(ctx.Err(), p.checkFree(how)); err != nil {
		return nil, nil, err
	}
	session := p.adapter.Prepare(how, emit)
	args, env := session.Invocation()
	started, err := process.Start(p.with(how.Dir, args, env))
	if err != nil {
		return nil, nil, chat.Refuse(chat.AgentStartFailed, chat.Facts{Path: p.command.Path, Detail: err.Error()})
	}
	return session, child{started}, nil
}

// Tools returns the MCP server that acts for a chat: this very program. All that it
// needs is in its arguments, since agents pass on little of their environment.
func (l *Launcher) Tools(id chat.ID) (agent.Server, error) {
	self, err := os.Executable()
	profile, unresolved := filepath.Abs(l.profile)
	command := []string{self, agent.ServerArgument, "--chat", string(id), "--profile", profile}
	return agent.Server{Name: agent.OwnServer, Command: command}, errors.Join(err, unresolved)
}

// program is an agent whose program has been found.
type program struct {
	entry   settings.Agent
	adapter agent.Adapter
	command process.Command
}

func (p program) with(dir string, args, env []string) process.Command {
	return process.Command{Path: p.command.Path, Args: slices.Concat(p.command.Args, args), Env: slices.Concat(p.command.Env, env), Dir: dir}
}

// examine adds to a health what only the program's protocol can tell.
func (p program) examine(ctx context.Context, dir string, health *chat.Health) {
	session := p.adapter.Prepare(agent.Launch{Dir: dir}, func(agent.Event) {})
	if checker, able := session.(agent.SignInChecker); able && !health.SignedIn {
		health.Trouble = p.visit(ctx, dir, session, func() (err error) {
			health.SignedIn, err = checker.CheckSignIn(ctx)
			return err
		})
	} else if greeter, able := session.(agent.Greeter); able && health.Version == "" && ctx.Err() == nil { // one that used up the time does run
		health.Trouble = p.visit(ctx, dir, session, func() error { return greeter.Greet(ctx) })
	}
}

// visit runs the program for as long as check takes, and returns its trouble.
func (p program) visit(ctx context.Context, dir string, session agent.Session, check func() error) *chat.Refusal {
	args, env := session.Invocation()
	started, err := process.Start(p.with(dir, args, env))
	if err != nil {
		return chat.Refuse(chat.AgentStartFailed, chat.Facts{Path: p.command.Path, Detail: err.Error()})
	}
	go func() { _ = session.Serve(started.Stdin(), started.Stdout()) }() // its end fails the check
	err = check()
	started.End(context.WithoutCancel(ctx))
	switch refusal, refused := errors.AsType[*chat.Refusal](err); {
	case err == nil || refused:
		return refusal
	case ctx.Err() != nil:
		return chat.Refuse(chat.AgentStartSlow, chat.Facts{})
	default:
		return chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: started.Farewell()})
	}
}

func (l *Launcher) program(name string) (program, error) {
	current := l.settings()
	entry, adapter, err := current.find(name)
	if err != nil {
		return program{}, err
	}
	p := program{entry: entry, adapter: adapter}
	if len(entry.Command) == 0 {
		p.command, err = l.demoCommand(current.Language)
		return p, err
	}
	env := l.login().With(entry.Env)
	path, looked := env.Find(entry.Command[0])
	if path == "" {
		return p, chat.Refuse(chat.AgentMissing, chat.Facts{Agent: entry.Title, Path: entry.Command[0], Looked: looked, Home: env.Home(), Command: entry.Install})
	}
	p.command = process.Command{Path: path, Args: entry.Command[1:], Env: env.Vars()}
	return p, nil
}

func (l *Launcher) demoCommand(language string) (process.Command, error) {
	self, err := os.Executable()
	env := append(os.Environ(), demo.StateVariable+"="+filepath.Join(l.profile, "demo"), demo.LanguageVariable+"="+language)
	return process.Command{Path: self, Args: []string{demo.Argument}, Env: env}, err
}

// loaded is the settings, and the mistake that made them the defaults, if any.
type loaded struct {
	settings.Settings
	mistake error
}

func (l *Launcher) settings() loaded {
	current, mistake := settings.Load(l.profile)
	return loaded{current, mistake}
}

func (s loaded) find(name string) (settings.Agent, agent.Adapter, error) {
	i := slices.IndexFunc(s.Agents, func(entry settings.Agent) bool { return entry.Name == name })
	switch {
	case i < 0 && s.mistake != nil: // the likelier cause
		return settings.Agent{}, nil, s.mistake
	case i < 0:
		return settings.Agent{}, nil, chat.Refuse(chat.AgentUnknown, chat.Facts{Agent: name})
	}
	entry := s.Agents[i]
	if adapters[entry.Protocol] == nil {
		return entry, nil, chat.Refuse(chat.AgentUnsupported, chat.Facts{Agent: entry.Title, Name: entry.Protocol})
	}
	return entry, adapters[entry.Protocol], nil
}
