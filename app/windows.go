package app

import (
	"log/slog"
	"maps"
	"os"
	"slices"
	"time"

	"orca/chat"
	"orca/internal/remote"
	"orca/views"
)

// sweepTime is within what all windows close when the desktop quits a program that way, as macOS does.
const sweepTime = time.Second

// hosts joins a window to its link and to the other windows.
func (d *desktop) hosts() views.Hosts {
	return views.Hosts{
		Known: func(found func(views.KnownHosts)) {
			known := views.KnownHosts{Recent: d.machines.Recent, Settings: slices.Sorted(maps.Keys(d.chosen.Hosts))}
			go func() { // the home folder may be a dead mount
				known.SSH = remote.Aliases()
				d.ui.post(func() { found(known) })
			}()
		},
		Connect: func(machine string, done views.Done) {
			refusal := chat.RefusalOf(remote.Check(machine))
			if d.ui.post(func() { done(refusal) }); refusal == nil {
				d.connect(machine)
			}
		},
		Forget:  func(machine string) { d.setMachines(machines{without(d.machines.Recent, machine), d.machines.Open}) },
		Retry:   func() { d.link.retry() },
		RunHere: d.runHere,
		Close:   d.close,
	}
}

func (p *program) windowOf(machine string) *desktop {
	for _, d := range p.windows {
		if d.machine == machine {
			return d
		}
	}
	return nil
}

// connect raises the window of a machine, or opens it. The machine's lane has a
// window's files read only after the last one has written them.
func (p *program) connect(machine string) {
	if d := p.windowOf(machine); d != nil {
		if d.raise(); d.link.lost() != nil {
			d.link.retry()
		}
		return
	}
	link, err := p.linkTo(machine)
	if err != nil {
		p.local.raise()
		p.local.content.Tell(p.words.Refusal(chat.RefusalOf(err)))
		return
	}
	p.chores.run(lane(machine), func() {
		folder := folderOf(p.dir, machine)
		if err := os.MkdirAll(folder, 0o700); err != nil { // each write then says so too
			slog.Warn("make a host's folder", "error", err)
		}
		d := p.newDesktop(machine, folder, link)
		p.ui.post(func() {
			if p.windowOf(machine) != nil { // it was asked for twice
				d.endShown()
				return
			}
			p.noteOpen(machine)
			d.open()
			d.raise()
		})
	})
}

// close is the user's closing of one window. The last on show quits. The local
// one only hides, since its chats go on for as long as the program does.
func (d *desktop) close() {
	switch others := slices.ContainsFunc(d.windows, func(other *desktop) bool { return other != d && other.visible }); {
	case !others:
		d.askToQuit()
	case d == d.local && time.Since(d.askedAt) < sweepTime: // a sweep must not hide its own question
	case d == d.local:
		d.visible = false
		d.findFront()
		d.window.Hide()
	default:
		d.windows = slices.DeleteFunc(slices.Clone(d.windows), func(other *desktop) bool { return other == d })
		d.closedAt[d.machine] = time.Now()
		d.setMachines(machines{d.machines.Recent, without(d.machines.Open, d.machine)})
		d.leave()
		d.withdrawAll()
		d.showTray()
		d.window.Close()
	}
}

// askToQuit asks in the local window, the only one whose chats can end with the program.
func (p *program) askToQuit() {
	for machine, closed := range p.closedAt {
		if time.Since(closed) < sweepTime {
			p.noteOpen(machine)
		}
	}
	if p.own.Load() == nil {
		p.quit()
	} else if p.local.content.AskToQuit() {
		p.askedAt = time.Now()
		p.local.raise()
	}
}

// quitAll is a window's wish to quit, about which only the local one has asked.
func (d *desktop) quitAll() {
	if d == d.local {
		d.quit()
	} else {
		d.askToQuit()
	}
}

// findFront tells each window whether it is in front. Fyne says only whether any is.
func (p *program) findFront() {
	several := len(p.windows) > 1 && p.focused != nil
	for _, d := range p.windows {
		behind := p.behind || !d.visible || several && !p.focused(d.window)
		if behind == d.behind {
			continue
		}
		d.behind = behind
		if d.content.SetBehind(behind); behind {
			continue
		}
		if bar := d.window.MainMenu(); several && bar != nil { // macOS has one for all windows
			d.window.SetMainMenu(bar)
		}
		if d.machine != "" {
			d.readHostSettings()
		}
	}
}
