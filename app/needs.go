package app

import (
	"cmp"
	"fmt"

	native "fyne.io/fyne/v2/driver/desktop"

	"orca/app/internal/tray"
	"orca/views"
)

// showNeeds counts the chats that wait in the window's title and in the tray.
func (d *desktop) showNeeds(needs []views.Need) {
	d.needs = needs
	if d.content != nil { // or it is being made
		d.window.SetTitle(d.title())
		d.showTray()
	}
}

func (d *desktop) title() string {
	title := d.toolkit.Metadata().Name
	if host := cmp.Or(d.content.Standing(), d.machine); host != "" {
		title = host + " — " + title
	}
	if len(d.needs) > 0 {
		return fmt.Sprintf("(%d) %s", len(d.needs), title)
	}
	return title
}

// named adds to a chat's name the machine that it is on.
func (d *desktop) named(name string) string {
	if d.machine == "" {
		return name
	}
	return d.machine + " · " + name
}

// showTray covers all windows. One that can't reach its host says so, since its chats aren't counted.
func (p *program) showTray() {
	name := p.toolkit.Metadata().Name
	state := tray.State{
		Name: name, Tip: name,
		Show:     tray.Item{Label: p.words.Text("overview.showWindow"), Run: p.local.raise},
		Overview: tray.Item{Label: p.words.Text("overview.title"), Run: func() { p.bringUp("", "") }},
		Quit:     tray.Item{Label: p.words.Text("views.quit"), Run: p.askToQuit},
	}
	var lines []tray.Item
	var owners []string // of the lines
	for _, d := range p.windows {
		if standing := d.content.Standing(); standing != "" {
			state.Tip += " · " + standing
			lines, owners = append(lines, tray.Item{Label: standing, Run: func() { p.bringUp(d.machine, "") }}), append(owners, d.machine)
		}
		state.Count += len(d.needs)
		for _, need := range d.needs {
			lines, owners = append(lines, tray.Item{Label: d.named(need.Name), Run: func() { p.bringUp(d.machine, need.Chat) }}), append(owners, d.machine)
		}
	}
	if state.Count > 0 {
		state.Tip += " · " + p.words.Count("overview.countNeedsYou", state.Count)
	}
	if last := tray.MostChats - 1; len(lines) > tray.MostChats {
		lines = append(lines[:last], tray.Item{Label: p.words.Count("overview.more", len(lines)-last), Run: func() { p.bringUp(owners[last], "") }})
	}
	state.Chats = lines
	p.tray.Set(state)
}

// isDesktop is false of a toolkit that runs no system's event loop, as in tests.
func (p *program) isDesktop() bool {
	_, is := p.toolkit.(native.App)
	return is
}
