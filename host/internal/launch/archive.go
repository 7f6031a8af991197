package launch

import (
	"context"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/locate"
)

// Archive returns the conversations that an agent's account keeps, or nil if the
// agent keeps none that can be read.
func (l *Launcher) Archive(name string) (agent.Archive, error) {
	entry, adapter, err := l.settings().find(name)
	if _, keeps := adapter.(agent.Archivist); err != nil || !keeps || entry.Scripted {
		return nil, err
	}
	p, err := l.program(name)
	if err != nil {
		return nil, err
	}
	return p.archive(l.profile), nil
}

// archive runs the program, where it needs to, in dir.
func (p program) archive(dir string) agent.Archive {
	archivist, keeps := p.adapter.(agent.Archivist)
	if !keeps || p.entry.Scripted {
		return nil
	}
	return archivist.Archive(agent.Account{
		Getenv: locate.Of(p.command.Env).Get,
		Visit: func(ctx context.Context, session agent.Session, use func() error) error {
			if trouble := p.visit(ctx, dir, session, use); trouble != nil {
				return trouble
			}
			return nil
		},
	})
}

// checkFree refuses to resume a conversation that another process has open, since the
// two would part ways. A copy of it does no harm.
func (p program) checkFree(how agent.Launch) error {
	if archive := p.archive(how.Dir); archive != nil && how.Resume != "" && how.Until == "" && archive.Holders(how.Resume) > 0 {
		return chat.Refuse(chat.SessionInUse, chat.Facts{})
	}
	return nil
}
