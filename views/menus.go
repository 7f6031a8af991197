package views

import (
	"fmt"
	"runtime"
	"slices"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
)

// hasMenuBar says whether the system has a menu bar of its own. Elsewhere Fyne
// would draw one across the window, so the menus hang from a button instead.
const hasMenuBar = runtime.GOOS == "darwin"

func (w *Window) menuItems(commands []command) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, c := range commands {
		if c.keysOnly {
			continue
		}
		if c.divided && len(items) > 0 {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		item := &fyne.MenuItem{Label: w.labelOf(c), Action: c.run, Disabled: c.off, Checked: c.ticked}
		// A menu bar would take Esc from the popups that it closes.
		if shown := c.shown(); shown != nil && (shown.Modifier != 0 || !hasMenuBar) {
			item.Shortcut = shown
		}
		items = append(items, item)
	}
	return items
}

func (w *Window) submenu(m menu) *fyne.MenuItem {
	return &fyne.MenuItem{Label: w.kit.Words.Text(m.key), ChildMenu: fyne.NewMenu("", w.menuItems(m.commands)...)}
}

func (w *Window) submenus() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, m := range w.table() {
		items = append(items, w.submenu(m))
	}
	return items
}

func (w *Window) popUp(at fyne.Position, items []*fyne.MenuItem) {
	control.NewMenu(w.kit, items...).ShowAt(w.frame, at)
}

// showMore shows the open chat's menu, with the way back to a hidden sidebar.
func (w *Window) showMore(at fyne.Position) {
	toggle := w.command(sidebarKey)
	toggle.divided = true
	w.popUp(at, w.menuItems(append(w.chatCommands(w.shown), toggle, w.changesCommand())))
}

// mainMenu returns the table as a menu bar. Its items outlive the moment, so
// they look their command up when they are picked.
func (w *Window) mainMenu() (bar *fyne.MainMenu, says []string) {
	bar = fyne.NewMainMenu()
	for _, m := range w.table() {
		for i, c := range m.commands {
			m.commands[i].run = func() { w.press(c.key) }
			says = append(says, fmt.Sprint(w.labelOf(c), c.off, c.ticked))
		}
		if m.choice {
			last := bar.Items[len(bar.Items)-1]
			last.Items = append(last.Items, w.submenu(m))
		} else {
			bar.Items = append(bar.Items, fyne.NewMenu(w.kit.Words.Text(m.key), w.menuItems(m.commands)...))
		}
	}
	return bar, says
}

func (w *Window) updateMenuBar() {
	if !hasMenuBar || w.behind {
		return
	}
	if bar, says := w.mainMenu(); !slices.Equal(says, w.menuBar) {
		w.menuBar = says
		w.window.SetMainMenu(bar)
	}
}
