package app

import (
	"cmp"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2/theme"

	"orca/chat"
	"orca/i18n"
	"orca/internal/settings"
	"orca/views"
)

// configuration is the settings file as last read.
type configuration struct {
	chosen  settings.Settings
	mistake *chat.Refusal
	words   *i18n.Words
	stamp   fileStamp
}

// fileStamp changes when the settings file does. It is zero when there is none.
type fileStamp struct{ modified, size int64 }

func stampOf(profileDir string) fileStamp {
	info, err := os.Stat(filepath.Join(profileDir, settings.FileName))
	if err != nil {
		return fileStamp{}
	}
	return fileStamp{info.ModTime().UnixNano(), info.Size()}
}

func (p *program) configure() configuration {
	stamp := stampOf(p.dir)
	chosen, err := settings.Load(p.dir)
	return configuration{chosen, chat.RefusalOf(err), i18n.New(chosen.Language), stamp}
}

// reconfigure runs in the settings lane.
func (p *program) reconfigure() {
	read := p.configure()
	agents, err := p.local.host.Agents(p.running)
	p.ui.post(func() {
		if p.configuration = read; err == nil {
			p.local.agents = agents
		}
		p.showSettings()
	})
}

// readHostSettings takes up what another machine's own settings decide.
func (d *desktop) readHostSettings() {
	d.lanes.run(settingsLane, func() {
		agents, unlisted := d.host.Agents(d.shown)
		queueing, unread := d.host.Queueing(d.shown)
		if unlisted == nil && unread == nil {
			d.ui.post(func() {
				d.agents, d.steers = agents, !queueing
				d.content.SetSettings(d.viewSettings())
			})
		}
	})
}

func (p *program) showSettings() {
	for _, d := range p.windows {
		d.content.SetSettings(d.viewSettings())
	}
}

func (d *desktop) viewSettings() views.Settings {
	systemDark := d.toolkit.Settings().ThemeVariant() != theme.VariantLight
	language := ""
	if d.chosen.Language != "" {
		language = d.words.Language()
	}
	entries, configured, queueing := map[string]views.AgentEntry{}, d.chosen.Agents, d.chosen.Queueing
	if d.machine != "" { // which has settings of its own
		configured, queueing = nil, !d.steers
	}
	for _, agent := range configured {
		_, account := agent.Account()
		entries[agent.Name] = views.AgentEntry{
			Command: agent.Command, Account: account, InTerminal: agent.InTerminal(),
			BuiltIn: agent.BuiltIn(), TakesAccounts: agent.TakesAccounts(),
		}
	}
	return views.Settings{
		Words: d.words, Dark: d.chosen.Theme == "dark" || d.chosen.Theme == "system" && systemDark,
		Choices: views.Choices{
			Language: cmp.Or(language, "system"), Theme: d.chosen.Theme, Notifications: d.chosen.Notifications,
			ModEnter: d.chosen.SendKey == "mod+enter", Queueing: queueing, KeepWorking: d.chosen.KeepWorking, Editor: d.chosen.Editor,
			Agents: d.agents, Entries: entries, Mistake: d.mistake,
		},
	}
}
