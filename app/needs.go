package app

import (
	"fmt"

	native "fyne.io/fyne/v2/driver/desktop"

	"orca/app/internal/tray"
	"orca/views"
)

// showNeeds counts the chats that wait in the window's title and in the tray.
func (d *desktop) showNeeds(needs []views.Need) {
	name := d.toolkit.Metadata().Name
	state := tray.State{
		Name: name, Count: len(needs), Tip: name,
		Show:     tray.Item{Label: d.words.Text("overview.showWindow"), Run: d.raise},
		Overview: tray.Item{Label: d.words.Text("overview.title"), Run: func() { d.bringUp("") }},
		Quit:     tray.Item{Label: d.words.Text("views.quit"), Run: d.askToQuit},
	}
	title := name
	if len(needs) > 0 {
		title, state.Tip = fmt.Sprintf("(%d) %s", len(needs), name), name+" · "+d.words.Count("overview.countNeedsYou", len(needs))
	}
	for i, need := range needs {
		if i == tray.MostChats-1 && len(needs) > tray.MostChats {
			state.Chats = append(state.Chats, tray.Item{Label: d.words.Count("overview.more", len(needs)-i), Run: state.Overview.Run})
			break
		}
		state.Chats = append(state.Chats, tray.Item{Label: need.Name, Run: func() { d.bringUp(need.Chat) }})
	}
	d.window.SetTitle(title)
	d.tray.Set(state)
}

// isDesktop is false of a toolkit that runs no system's event loop, as in tests.
func (p *program) isDesktop() bool {
	_, is := p.toolkit.(native.App)
	return is
}

func (d *desktop) askToQuit() {
	if d.content.AskToQuit() {
		d.raise()
	}
}
