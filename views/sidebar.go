package views

import (
	"slices"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/sidebar"
)

func (w *Window) sidebarIntents() sidebar.Intents {
	intents := sidebar.Intents{
		NewChat:  sidebar.Action{Run: func() { w.trigger(newChatKey) }, Chord: w.chordOf(newChatKey)},
		Search:   sidebar.Action{Run: w.showPalette, Chord: w.chordOf(searchKey)},
		Overview: sidebar.Action{Run: w.showOverview},
		Closed:   sidebar.Action{Run: func() { w.trigger(closedKey) }},
		Settings: sidebar.Action{Run: w.showSettings},
		Host:     sidebar.Action{Run: w.askForHost},
		Open:     w.open,
		NewChatIn: func(dir string) {
			if !w.unreached() {
				w.NewChat(dir)
			}
		},
		ChatMenu: func(id chat.ID, at fyne.Position) { w.popUp(at, w.menuItems(w.chatCommands(id))) },
	}
	if !hasMenuBar {
		intents.Menu = func(button fyne.CanvasObject) { control.NewMenu(w.kit, w.submenus()...).ShowAbove(button) }
	}
	return intents
}

func (w *Window) toggleSidebar() {
	w.state.SidebarHidden = !w.state.SidebarHidden
	w.frame.Refresh()
	w.focusChat()
}

// step opens the chat that many rows away, round the ends.
func (w *Window) step(rows int) {
	if ids := slices.Collect(w.sidebar.Rows()); len(ids) > 0 {
		i := slices.Index(ids, w.state.Chat)
		if i < 0 && rows < 0 {
			i = 0
		}
		w.open(ids[(i+rows+len(ids))%len(ids)])
	}
}

// openRow opens the chat in that row, counted from 1.
func (w *Window) openRow(number int) {
	for id := range w.sidebar.Rows() {
		if number--; number == 0 {
			w.open(id)
			return
		}
	}
}
