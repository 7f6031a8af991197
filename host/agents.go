package host

import (
	"cmp"
	"context"

	"orca/chat"
	"orca/host/internal/launch"
	"orca/host/internal/timeline"
	"orca/internal/agent"
)

// Agents returns the agents that the settings name at present.
func (h *Host) Agents(context.Context) ([]chat.Agent, error) { return h.launcher.Agents(), nil }

// Queueing reports whether the settings have a message wait in the queue while its chat works.
func (h *Host) Queueing(context.Context) (bool, error) { return h.launcher.Settings().Queueing, nil }

// Probe asks an agent's program about itself.
func (h *Host) Probe(ctx context.Context, agent string) chat.Health {
	return h.launcher.Probe(ctx, agent)
}

func (h *Host) agent(name string) (chat.Agent, error) {
	for _, known := range h.launcher.Agents() {
		if known.Name == name {
			return known, nil
		}
	}
	return chat.Agent{}, chat.Refuse(chat.AgentUnknown, chat.Facts{Agent: name})
}

func (h *Host) title(name string) string {
	known, _ := h.agent(name) // an unknown one goes by its name
	return cmp.Or(known.Title, name)
}

// launch starts a chat's agent in its folder, and in no other.
func (h *Host) launch(ctx context.Context, record chat.Record, emit func(agent.Event)) (agent.Session, launch.Process, error) {
	trusted, err := h.trusted(ctx, record)
	if err = cmp.Or(err, h.removals.check(record)); err != nil {
		return nil, nil, err
	}
	if err := h.claimSession(ctx, record); err != nil {
		return nil, nil, err
	}
	if timeline.Adopted(record) != "" { // the history tells of any other failure
		if refusal := chat.RefusalOf(h.catchUp(ctx, record.ID, beforeStart)); refusal != nil && refusal.Reason == chat.SessionInUse {
			return nil, nil, refusal
		}
	}
	var servers []agent.Server
	if record.Workers {
		server, err := h.launcher.Tools(record.ID)
		if err != nil {
			return nil, nil, err
		}
		servers = append(servers, server)
	}
	return h.launcher.Start(ctx, record.Agent, agent.Launch{
		Dir: record.Dir, Resume: record.Session, Until: record.Until, Trusted: trusted, Options: record.Options, Servers: servers,
		Untitled: (record.Session == "" || record.StandIn) && !record.Renamed,
	}, emit)
}
