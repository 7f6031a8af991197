package views

import (
	"runtime"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/overview"
	"orca/views/internal/paint"
	"orca/views/internal/preferences"
)

// command is one thing that the user can ask for. The menus, the palette, the
// list of keys and the shortcuts all come from the one table of them.
type command struct {
	key   string // its name, and the key of its words unless it has a label
	label string
	icon  paint.Icon
	// chords are its shortcuts. The first is the one shown.
	chords []*desktop.CustomShortcut
	run    func()
	// whyOff is what to tell someone who asks for it all the same.
	whyOff string

	off, ticked bool
	divided     bool // from the command before it
	keysOnly    bool // too slight for the menus and the palette
	waits       bool // for a chat that is loading, which is safe where it only shows a part of that chat
}

// menu is a titled part of the table.
type menu struct {
	key      string
	commands []command
	choice   bool // its commands are the values of one setting
}

// The commands that are named elsewhere.
const (
	newChatKey      = "sidebar.newChat"
	searchKey       = "views.search"
	openFolderKey   = "views.openFolder"
	settingsKey     = "views.settings"
	sidebarKey      = "views.sidebar"
	allowKey        = "views.allow"
	denyKey         = "views.deny"
	stopKey         = "views.stop"
	quitKey         = "views.quit"
	closedKey       = "views.closed"
	keysKey         = "views.keys"
	rewindKey       = "chatpane.editEarlier"
	forkKey         = "chatpane.fork"
	revealKey       = "views.reveal"
	parentKey       = "mail.openParent"
	closeKey        = "views.close"
	nextKey         = "views.next"
	previousKey     = "views.previous"
	zoomInKey       = "views.zoomIn"
	zoomOutKey      = "views.zoomOut"
	zoomResetKey    = "views.zoomReset"
	settingsFileKey = "preferences.openFile"
	fileMenuKey     = "views.menuFile"
	chatMenuKey     = "views.menuChat"
)

func chords(modifier fyne.KeyModifier, keys ...fyne.KeyName) []*desktop.CustomShortcut {
	var all []*desktop.CustomShortcut
	for _, key := range keys {
		all = append(all, &desktop.CustomShortcut{KeyName: key, Modifier: modifier})
	}
	return all
}

const (
	mod      = fyne.KeyModifierShortcutDefault
	modShift = mod | fyne.KeyModifierShift
)

// table returns every command as things stand.
func (w *Window) table() []menu {
	words, set := w.kit.Words, w.desktop.Preferences
	return []menu{
		{key: fileMenuKey, commands: w.asReached(fileMenuKey, w.fileCommands())},
		{key: chatMenuKey, commands: w.asReached(chatMenuKey, slices.Concat(w.inChat(w.turnCommands()), w.inChat(w.composeCommands()), slices.DeleteFunc(w.chatCommands(w.state.Chat), isExport)))},
		{key: changesKey, commands: w.changesCommands()},
		{key: "views.menuGo", commands: w.goCommands()},
		{key: "views.menuView", commands: w.viewCommands()},
		w.choiceMenu("views.menuTheme", iconTheme, preferences.Themes(words), w.settings.Theme, set.SetTheme),
		w.choiceMenu("views.menuLanguage", look.IconGlobe, preferences.Languages(words), w.settings.Language, set.SetLanguage),
	}
}

func (w *Window) fileCommands() []command {
	commands := slices.Concat([]command{
		{key: newChatKey, icon: look.IconNewChat, chords: chords(mod, fyne.KeyN), run: w.newChatHere},
		{key: openFolderKey, icon: look.IconFolder, chords: chords(mod, fyne.KeyO), run: w.openFolder},
	}, w.worktreeCommands(), []command{
		{key: "views.reopen", icon: look.IconHistory, chords: chords(modShift, fyne.KeyT), run: w.reopenLast, divided: true},
		{key: closedKey, icon: look.IconHistory, run: w.showClosed},
	}, w.olderCommands(), []command{w.terminalCommand()}, w.takeoutCommands(), []command{
		{key: "overview.continueAll", icon: iconResume, run: w.continueAll, off: w.board.Count(overview.Interrupted) == 0, divided: true},
		{key: "overview.stopAll", icon: look.IconStop, run: w.stopAll, off: len(w.board.Stoppable()) == 0 && len(w.board.InBackground()) == 0},
		{key: "views.agents", icon: look.IconAgent, run: w.checkAgents, divided: true},
		{key: "welcome.manage", icon: look.IconAgent, run: w.manageAgents},
		{key: settingsKey, icon: look.IconSettings, chords: chords(mod, fyne.KeyComma), run: w.showSettings},
		{key: settingsFileKey, icon: look.IconFile, run: w.desktop.Preferences.OpenFile},
	}, w.importCommands(), w.hostCommands())
	if runtime.GOOS == "darwin" { // where Quit is the system's
		return commands
	}
	return append(commands, command{key: quitKey, icon: look.IconClose, chords: chords(mod, fyne.KeyQ), run: w.quit, divided: true})
}

func (w *Window) goCommands() []command {
	const ctrl = fyne.KeyModifierControl
	commands := []command{
		{key: searchKey, icon: look.IconSearch, chords: chords(mod, fyne.KeyK), run: w.showPalette},
		w.findCommand(),
		{key: overviewKey, icon: look.IconOverview, chords: chords(modShift, fyne.KeyO), run: w.toggleOverview, divided: true},
		{key: "views.needsYou", icon: look.IconWaiting, chords: chords(mod, fyne.KeyJ), run: w.openNeedy},
		{key: nextKey, icon: look.IconArrowDown, chords: chords(ctrl, fyne.KeyTab), run: func() { w.step(1) }},
		{key: previousKey, icon: look.IconArrowUp, chords: chords(ctrl|fyne.KeyModifierShift, fyne.KeyTab), run: func() { w.step(-1) }},
	}
	for row := 1; row <= 9; row++ {
		digit := strconv.Itoa(row)
		commands = append(commands, command{
			key: "row" + digit, label: w.kit.Words.Fill("views.row", i18n.Args{"Number": digit}), icon: look.IconChat,
			chords: chords(mod, fyne.KeyName(digit)), run: func() { w.openRow(row) }, keysOnly: true,
		})
	}
	return commands
}

func (w *Window) viewCommands() []command {
	zoom := func(direction int) func() { return func() { w.desktop.Zoom(direction) } }
	plus := slices.Concat(chords(mod, fyne.KeyPlus, fyne.KeyEqual), chords(modShift, fyne.KeyEqual))
	return []command{
		{key: sidebarKey, icon: look.IconSidebar, chords: chords(mod, fyne.KeyB), run: w.toggleSidebar, off: w.state.Chat == "" && !w.state.Overview},
		{key: zoomInKey, icon: iconZoomIn, chords: plus, run: zoom(1), divided: true},
		{key: zoomOutKey, icon: iconZoomOut, chords: chords(mod, fyne.KeyMinus), run: zoom(-1)},
		{key: zoomResetKey, icon: look.IconSearch, chords: chords(mod, fyne.Key0), run: zoom(0)},
		{key: keysKey, icon: iconKeys, chords: chords(mod, fyne.KeySlash), run: w.showKeys, divided: true},
	}
}

func (w *Window) choiceMenu(key string, icon paint.Icon, choices []preferences.Choice, current string, set func(string, Saved)) menu {
	m := menu{key: key, choice: true}
	for _, c := range choices {
		m.commands = append(m.commands, command{
			key: key + ":" + c.Value, label: c.Label, icon: icon, ticked: c.Value == current, run: func() { set(c.Value, w.tellFailure) },
		})
	}
	return m
}

// command returns the command of that name as things stand, or one that is off.
func (w *Window) command(key string) command {
	for _, m := range w.table() {
		if i := slices.IndexFunc(m.commands, func(c command) bool { return c.key == key }); i >= 0 {
			return m.commands[i]
		}
	}
	return command{off: true}
}

func (w *Window) labelOf(c command) string {
	if c.label != "" {
		return c.label
	}
	return w.kit.Words.Text(c.key)
}

// shown returns the key to show beside the command, or nil.
func (c command) shown() *desktop.CustomShortcut {
	switch {
	case c.key == stopKey: // Esc reaches Orca as a key, never as a shortcut
		return &desktop.CustomShortcut{KeyName: fyne.KeyEscape}
	case len(c.chords) == 0:
		return nil
	default:
		return c.chords[0]
	}
}

func (c command) chord(words *i18n.Words) string {
	if shown := c.shown(); shown != nil {
		return control.Chord(words, shown)
	}
	return ""
}

func (w *Window) chordOf(key string) string { return w.command(key).chord(w.kit.Words) }
