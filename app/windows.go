package app

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"orca/chat"
	"orca/internal/remote"
	"orca/views"
)

const (
	hostsFile  = "hosts.json"
	mostRecent = 10
	// sweepTime is within what all windows close when the desktop quits a program that way, as macOS does.
	sweepTime = time.Second
)

// machines is the content of hosts.json.
type machines struct {
	Recent []string `json:"recent,omitempty"` // that have answered, the latest first
	Open   []string `json:"open,omitempty"`
}

func recallMachines(profileDir string) (m machines) {
	if err := readJSON(filepath.Join(profileDir, hostsFile), &m); err != nil {
		slog.Warn("read "+hostsFile, "error", err)
	}
	m.Open = slices.DeleteFunc(m.Open, func(name string) bool { return remote.Check(name) != nil })
	return m
}

func (p *program) setMachines(now machines) {
	if slices.Equal(now.Recent, p.machines.Recent) && slices.Equal(now.Open, p.machines.Open) {
		return
	}
	p.machines = now
	p.chores.run(windowLane, func() {
		if err := writeJSON(filepath.Join(p.dir, hostsFile), now); err != nil {
			slog.Warn("write "+hostsFile, "error", err)
		}
	})
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
}

func (p *program) noteRecent(machine string) {
	recent := append([]string{machine}, without(p.machines.Recent, machine)...)
	p.setMachines(machines{recent[:min(len(recent), mostRecent)], p.machines.Open})
}

func (p *program) noteOpen(machine string) {
	if !slices.Contains(p.machines.Open, machine) {
		p.setMachines(machines{p.machines.Recent, append(slices.Clone(p.machines.Open), machine)})
	}
}

// folderOf is where the window of a machine keeps its files. The hash tells
// apart the names that a file system wouldn't.
func folderOf(profileDir, machine string) string {
	return filepath.Join(profileDir, "hosts", fmt.Sprintf("%.40s-%.4x", url.QueryEscape(machine), sha256.Sum256([]byte(machine))))
}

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
		RunHere: func(done views.Done) { d.runHere(done) },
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
