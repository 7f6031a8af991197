// Package settings reads and writes a profile's settings.json. People edit
// that file by hand, so a mistake is reported with its line and never repaired.
package settings

import "golang.org/x/text/language"

// FileName is the file's name in the profile.
const FileName = "settings.json"

// MaxSize is the length in bytes of the longest file that is read.
const MaxSize = 256 << 10

// Settings is all that the user has chosen, with defaults for the rest.
type Settings struct {
	Language string   // a tag such as "ja"; empty for the system's
	Theme    string   // system, dark or light
	SendKey  string   // enter or mod+enter
	Editor   []string // a program and its arguments; empty for the system's choice
	// Notifications is all, attention (cards and failures only) or off.
	Notifications string
	// Queueing holds what is sent during a turn as a follow-up.
	Queueing bool
	// KeepWorking has the window start a host that outlives it.
	KeepWorking bool
	// IdleAgents is the most agents that stay alive with nothing to do.
	IdleAgents int
	Agents     []Agent // the built-in ones, the file's in its order, then the demo
	// Configured names the agents that have an entry in the file.
	Configured []string
	// Hosts are the other machines that have an entry, by name.
	Hosts map[string]Host
}

// Load reads the settings of a profile, which need not have any. On a mistake
// it returns the defaults and a SettingsInvalid refusal.
func Load(profileDir string) (Settings, error) {
	file, err := read(profileDir)
	if err != nil {
		return defaults(), err
	}
	return file.settings()
}

func defaults() Settings {
	return Settings{Theme: "system", SendKey: "enter", Notifications: "all", Queueing: true, IdleAgents: 8, Agents: builtInAgents()}
}

func (f *file) settings() (Settings, error) {
	s := defaults()
	for key, value := range f.top().members() {
		switch key {
		case "language":
			s.Language = languageOf(value)
		case "theme":
			s.Theme = value.oneOf("system", "dark", "light")
		case "sendKey":
			s.SendKey = value.oneOf("enter", "mod+enter")
		case "notifications":
			s.Notifications = value.oneOf("all", "attention", "off")
		case "queueing":
			s.Queueing = value.boolean()
		case "keepWorking":
			s.KeepWorking = value.boolean()
		case "idleAgents":
			s.IdleAgents = value.count()
		case "editor":
			s.Editor = value.command()
		case "hosts":
			s.Hosts = hostsOf(value)
		case "agents":
			for name, entry := range value.members() {
				s.setAgent(name, entry)
				s.Configured = append(s.Configured, name)
			}
		}
	}
	if f.mistake != nil {
		return defaults(), f.mistake
	}
	return s, nil
}

func languageOf(value node) string {
	tag := value.text()
	if tag == "" || tag == "system" {
		return ""
	}
	if _, err := language.Parse(tag); err != nil {
		value.refuse(alternatives("system", "en", "es", "fr", "ja", "ko", "zh"))
	}
	return tag
}
