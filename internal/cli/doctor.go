package cli

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"orca"
	"orca/chat"
	"orca/host"
	"orca/internal/api"
)

// ownerLimit is how long the profile's owner has to say what it is.
const ownerLimit = 10 * time.Second

// checkup is all that `orca doctor` finds.
type checkup struct {
	Version  string             `json:"version"`
	Host     *checkedHost       `json:"host,omitempty"`
	Healthy  bool               `json:"healthy"`
	Agents   []checkedAgent     `json:"agents"`
	Settings api.CheckedFile    `json:"settings"`
	Profile  checkedProfile     `json:"profile"`
	Journal  api.CheckedJournal `json:"journal"`
}

type checkedAgent struct {
	chat.Agent
	chat.Health
	// Configured says that the settings file has an entry for it.
	Configured bool `json:"configured"`
}

type checkedProfile struct {
	api.CheckedFile
	Owner owner `json:"owner"`
}

// checkedHost is the other machine that all the rest is about.
type checkedHost struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Level   int    `json:"level"`
}

// owner is the kind of process that has a profile.
type owner string

const (
	noOwner       owner = "none"
	windowOwner   owner = "window"
	headlessOwner owner = "serve"
	silentOwner   owner = "unknown"
)

// prober is a host, running or not.
type prober interface {
	Probe(ctx context.Context, agent string) chat.Health
}

func (in *invocation) doctorCommand() *cobra.Command {
	return in.command("doctor", "cli.doctor", 0, 0, func([]string) error {
		found, err := in.checkUp()
		if err != nil {
			return err
		}
		if in.result(found, found.lines(in.words)...); !found.Healthy {
			return refuse("needsFixing", "cli.needsFixing", nil)
		}
		return nil
	})
}

func (in *invocation) checkUp() (found checkup, err error) {
	found.Version = orca.About().Details.Version
	files, err := in.inspect(&found)
	if err != nil {
		return found, err
	}
	found.Settings, found.Profile, found.Journal = files.Settings, in.checkOwner(files.Profile), files.Journal
	if found.Journal.Trouble == nil && found.Profile.answers() { // only the host knows that it can't write
		ctx, cancel := context.WithTimeout(in.ctx, ownerLimit)
		defer cancel()
		statuses, _ := in.client.WatchStatuses().Next(ctx) // a host that has just gone has no trouble
		found.Journal.Trouble = statuses.Trouble
	}
	found.Agents, err = in.checkAgents(found.Profile)

	found.Healthy = found.Settings.Trouble == nil && found.Profile.Trouble == nil && found.Journal.Trouble == nil
	for i := range found.Agents {
		agent := &found.Agents[i]
		agent.Configured = slices.Contains(files.Configured, agent.Name)
		found.Healthy = found.Healthy && (!agent.Configured || agent.Trouble == nil)
	}
	return found, err
}

// inspect checks the files of the host's machine, and notes in found if that is another.
func (in *invocation) inspect(found *checkup) (api.Inspection, error) {
	if in.far == nil {
		return api.Inspect(in.profile), nil
	}
	version, err := in.client.Version(in.ctx)
	if err != nil {
		return api.Inspection{}, err
	}
	found.Host = &checkedHost{in.far.Name(), version.Orca, version.Level}
	return in.client.Inspect(in.ctx)
}

// checkOwner asks the socket and never tries the lock, which would turn away a host that is starting.
func (in *invocation) checkOwner(folder api.CheckedFile) checkedProfile {
	profile := checkedProfile{folder, noOwner}
	if folder.Trouble != nil {
		return profile
	}
	ctx, cancel := context.WithTimeout(in.ctx, ownerLimit)
	defer cancel()
	switch version, err := in.client.Version(ctx); {
	case refused(err, chat.HostAbsent):
	case ctx.Err() != nil:
		profile.Owner, profile.Trouble = silentOwner, chat.Refuse(chat.HostLost, chat.Facts{})
	case err != nil:
		profile.Owner, profile.Trouble = silentOwner, chat.RefusalOf(err)
	case version.Window:
		profile.Owner = windowOwner
	default:
		profile.Owner = headlessOwner
	}
	return profile
}

func (p checkedProfile) answers() bool { return p.Owner == windowOwner || p.Owner == headlessOwner }

// checkAgents asks the running host if there is one, since its environment is the one that counts.
func (in *invocation) checkAgents(profile checkedProfile) ([]checkedAgent, error) {
	if profile.answers() || in.far != nil {
		agents, err := in.client.Agents(in.ctx)
		return probeAll(in.ctx, agents, in.client), err
	}
	dir := in.profile
	if _, err := os.ReadDir(dir); err != nil { // probes run in the profile, which isn't ours to make
		if dir, err = os.MkdirTemp("", "orca-doctor"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
	}
	h := host.OpenReadOnly(dir)
	defer h.Close() // it has written nothing
	agents, err := h.Agents(in.ctx)
	return probeAll(in.ctx, agents, h), err
}

func probeAll(ctx context.Context, agents []chat.Agent, from prober) []checkedAgent {
	checked := make([]checkedAgent, len(agents))
	var probes sync.WaitGroup
	for i, agent := range agents {
		probes.Go(func() { checked[i] = checkedAgent{Agent: agent, Health: from.Probe(ctx, agent.Name)} })
	}
	probes.Wait()
	return checked
}
