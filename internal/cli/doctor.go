package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"orca"
	"orca/chat"
	"orca/host"
	"orca/internal/settings"
	"orca/journal"
)

// ownerLimit is how long the profile's owner has to say what it is.
const ownerLimit = 10 * time.Second

// checkup is all that `orca doctor` finds.
type checkup struct {
	Version  string         `json:"version"`
	Healthy  bool           `json:"healthy"`
	Agents   []checkedAgent `json:"agents"`
	Settings checkedFile    `json:"settings"`
	Profile  checkedProfile `json:"profile"`
	Journal  checkedJournal `json:"journal"`
}

type checkedAgent struct {
	chat.Agent
	chat.Health
	// Configured says that the settings file has an entry for it.
	Configured bool `json:"configured"`
}

type checkedFile struct {
	Path    string        `json:"path"`
	Exists  bool          `json:"exists"`
	Trouble *chat.Refusal `json:"trouble,omitempty"`
}

type checkedProfile struct {
	checkedFile
	Owner owner `json:"owner"`
}

type checkedJournal struct {
	checkedFile
	Format int   `json:"format"`
	Bytes  int64 `json:"bytes"`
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
	Agents() []chat.Agent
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
	chosen, mistake := settings.Load(in.profile)
	found = checkup{Version: orca.About().Details.Version, Profile: in.checkProfile()}
	found.Settings = checkFile(filepath.Join(in.profile, settings.FileName), chat.RefusalOf(mistake))

	var checks sync.WaitGroup
	checks.Go(func() { found.Journal = in.checkJournal(found.Profile.answers()) })
	found.Agents, err = in.checkAgents(found.Profile)
	checks.Wait()

	found.Healthy = found.Settings.Trouble == nil && found.Profile.Trouble == nil && found.Journal.Trouble == nil
	for i := range found.Agents {
		agent := &found.Agents[i]
		agent.Configured = slices.Contains(chosen.Configured, agent.Name)
		found.Healthy = found.Healthy && (!agent.Configured || agent.Trouble == nil)
	}
	return found, err
}

func checkFile(path string, trouble *chat.Refusal) checkedFile {
	_, err := os.Stat(path)
	return checkedFile{Path: path, Exists: !errors.Is(err, fs.ErrNotExist), Trouble: trouble}
}

// checkProfile asks the socket and never tries the lock, which would turn away a host that is starting.
func (in *invocation) checkProfile() checkedProfile {
	profile := checkedProfile{checkFile(in.profile, nil), noOwner}
	if _, err := os.ReadDir(in.profile); err != nil && profile.Exists {
		profile.Trouble = chat.Refuse(chat.ProfileUnusable, chat.Facts{Path: in.profile, Detail: err.Error()})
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

func (in *invocation) checkJournal(hosted bool) checkedJournal {
	path := filepath.Join(in.profile, journal.FileName)
	health := journal.Check(path)
	if health.Trouble == nil && hosted { // only the host knows that it can't write
		ctx, cancel := context.WithTimeout(in.ctx, ownerLimit)
		defer cancel()
		statuses, _ := in.client.WatchStatuses().Next(ctx) // a host that has just gone has no trouble
		health.Trouble = statuses.Trouble
	}
	return checkedJournal{checkFile(path, health.Trouble), health.Format, health.Bytes}
}

// checkAgents asks the running host if there is one, since its environment is the one that counts.
func (in *invocation) checkAgents(profile checkedProfile) ([]checkedAgent, error) {
	if profile.answers() {
		return probeAll(in.ctx, in.client), nil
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
	return probeAll(in.ctx, h), nil
}

func probeAll(ctx context.Context, from prober) []checkedAgent {
	agents := from.Agents()
	checked := make([]checkedAgent, len(agents))
	var probes sync.WaitGroup
	for i, agent := range agents {
		probes.Go(func() { checked[i] = checkedAgent{Agent: agent, Health: from.Probe(ctx, agent.Name)} })
	}
	probes.Wait()
	return checked
}
