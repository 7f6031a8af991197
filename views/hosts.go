package views

import (
	"slices"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/look"
	"orca/views/internal/palette"
)

const (
	connectKey     = "reach.connectTo"
	retryKey       = "reach.retry"
	runHereKey     = "reach.runHere"
	closeWindowKey = "reach.closeWindow"
)

func (w *Window) hostCommands() []command {
	lost := w.link.State == Lost
	return []command{
		{key: connectKey, icon: look.IconHost, run: w.askForHost, divided: true},
		onlyIf(lost, command{key: retryKey, icon: look.IconHistory, run: w.hosts.Retry}),
		onlyIf(lost && w.link.Served, command{key: runHereKey, icon: iconResume, run: w.runHere}),
		onlyIf(w.link.Machine != "", command{key: closeWindowKey, icon: look.IconClose, chords: chords(modShift, fyne.KeyW), run: w.hosts.Close}),
	}
}

// needsHost is true of the File and Chat menus but for a few commands, so that a new one is off until it is known to work.
func needsHost(menuKey, key string) bool {
	switch menuKey {
	case fileMenuKey:
		return !slices.Contains([]string{connectKey, retryKey, runHereKey, closeWindowKey, settingsKey, settingsFileKey, quitKey}, key)
	case chatMenuKey:
		return key != revealKey && key != parentKey
	default:
		return false
	}
}

// asReached turns off the commands of a menu that can't work while the host is out of reach.
func (w *Window) asReached(menuKey string, commands []command) []command {
	for i, c := range commands {
		if !w.reached() && needsHost(menuKey, c.key) {
			commands[i].off, commands[i].whyOff = true, w.whyUnreached()
		}
	}
	return commands
}

func (w *Window) askForHost() {
	words := w.kit.Words
	question := palette.ShowHosts(w.kit, w.window.Canvas(), func(name string, done func(string)) {
		w.hosts.Connect(name, func(refusal *chat.Refusal) {
			if refusal == nil {
				done("")
			} else {
				done(words.Refusal(refusal))
			}
		})
	})
	w.hosts.Known(func(known KnownHosts) {
		var hosts []palette.Host
		listed := map[string]bool{}
		add := func(names []string, source string, forgettable bool) {
			for _, name := range names {
				host := palette.Host{Name: name, Source: source}
				if forgettable {
					host.Forget = func() { w.hosts.Forget(name) }
				}
				if !listed[name] {
					hosts, listed[name] = append(hosts, host), true
				}
			}
		}
		add(known.Recent, words.Text("reach.recent"), true)
		add(known.Settings, "settings.json", false)
		add(known.SSH, words.Text("reach.fromSSH"), false)
		question.Offer(hosts)
	})
}
