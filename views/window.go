// Package views is the content of Orca's window. It shows the values that it
// is given and reports what the user asks for through [Intents]; it reads no
// file and waits for nothing. Use it on the UI thread only.
package views

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/chatpane"
	"orca/views/internal/look"
	"orca/views/internal/overview"
	"orca/views/internal/preferences"
	"orca/views/internal/prompt"
	"orca/views/internal/sidebar"
	"orca/views/internal/welcome"
)

// Settings is the user's settings as they bear on the window.
type Settings struct {
	Words *i18n.Words
	Dark  bool
	Choices
}

// Window is the content, menus and keys of one window.
type Window struct {
	window  fyne.Window
	chats   Chats
	compose Compose
	desktop Desktop
	hosts   Hosts

	terminal Terminal

	settings  Settings
	state     State // its Chat is the selected one
	collapsed map[string]bool
	list      sidebar.List
	listKnown bool
	closed    []chat.ID // in this run, the latest last

	// These are made anew for each language and palette.
	language    string // as chosen; the kit's is English if that has no font
	kit         *look.Kit
	frame       *frame
	sidebar     *sidebar.Sidebar
	pane        *chatpane.Pane
	preferences *preferences.Panel // while it is open
	menuBar     []string           // what the system's menu bar says

	switching
	searching
	overseeing
	venue
	storage
	standing
	font         fontAdvice
	news         news
	needs        needs
	askingToQuit bool
	changes      reviewing
	checkpoints  Checkpoints
	takeout      takeout
	held         held
	imports      importing
	writing      writing
	now          func() time.Time
	draftChanged bool
	strayDrafted bool // by SaveLast
	sending      int  // sends not yet answered
	behind       bool
	keptUnread   chat.ID // marked so while it was open
}

// New fills a window. It stays blank until the first [Window.Apply].
func New(window fyne.Window, settings Settings, state State, intents Intents) *Window {
	w := &Window{window: window, chats: intents.Chats, compose: intents.Compose, desktop: intents.Desktop, settings: settings, now: time.Now}
	w.board = overview.NewBoard(w.chats.Cards, w.showBoard)
	w.venue = venue{worktrees: intents.Worktrees, repositories: map[string]chat.Repository{}}
	w.checkpoints = intents.Checkpoints
	w.takeout.Takeout = intents.Takeout
	w.terminal = intents.Terminal
	w.imports.intents = intents.Imports
	w.search, w.hosts = intents.Search, intents.Hosts
	w.takeState(state)
	w.startReviewing(intents.Review)
	window.SetPadded(false)
	w.build()
	w.bindKeys()
	return w
}

// SetSettings takes up changed settings.
func (w *Window) SetSettings(settings Settings) {
	agentsChanged := !slices.Equal(settings.Agents, w.settings.Agents) || !reflect.DeepEqual(settings.Entries, w.settings.Entries)
	w.settings = settings
	if agentsChanged && w.frame.welcome != nil {
		w.frame.welcome.SetAgents(settings.Agents)
	}
	if w.preferences != nil {
		w.preferences.SetValues(settings.Choices)
	}
	w.applySettings()
	w.restyle()
}

// Apply takes in an update of the list of chats, of any size, in one refresh.
func (w *Window) Apply(statuses chat.Statuses) {
	next := w.state.Chat
	if slices.Contains(statuses.Removed, next) {
		next = w.neighbour(next, statuses.Removed)
	}
	for _, id := range statuses.Removed {
		delete(w.state.Places, id)
	}
	statuses.Changed = w.veil(statuses)
	w.learnSkew(statuses.Changed)
	w.notify(statuses)
	statuses.Changed = w.readInView(statuses.Changed)
	if w.noteFolders(statuses) {
		defer w.showImport()
	}
	w.list.Apply(statuses)
	w.setTrouble(statuses.Trouble)
	first := !w.listKnown && (statuses.Trouble == nil || len(statuses.Changed) > 0)
	w.listKnown = w.listKnown || first
	w.sidebar.Changed(w.complete())
	w.board.Apply(statuses)
	w.board.Seen(w.state.Chat)
	w.showBoard()
	w.abandonCards(statuses)
	w.recoverStray()
	w.changes.desk.Apply(statuses)

	_, arrived := w.list.Chat(w.wanted)
	switch {
	case arrived:
		w.open(w.wanted)
	case first && !w.expecting:
		w.resume()
	case next != w.state.Chat:
		w.open(next)
	}
	w.showSummary(statuses.Changed)
	w.updateMenuBar()
}

// showSummary gives the chat on show its summary, if that is among those.
func (w *Window) showSummary(changed []chat.Summary) {
	if i := slices.IndexFunc(changed, func(s chat.Summary) bool { return s.ID == w.shown }); i >= 0 {
		w.pane.SetSummary(changed[i])
		w.changes.pane.SetSummary(changed[i])
		w.showVenue()
	}
}

// Tick is to be called when the window wants it, and else every few seconds. It saves a
// changed draft and moves the clock on, and draws only if something now reads differently.
func (w *Window) Tick(now time.Time) {
	w.saveDraft()
	w.sidebar.Tick(now)
	w.overview.Tick()
	w.notifyDigest()
	w.pane.Composer().Tick()
	w.tickChanges(now)
	if toast := w.frame.toast; toast != nil && toast.Over(now) {
		w.removeToast()
	}
	w.restyle()
	if w.state.Overview || w.frame.toast != nil || w.changes.pane.Chat() != "" { // these count in seconds
		w.wantTick()
	}
}

// wantTick follows every drawing, since whatever a tick saves shows as it changes.
func (w *Window) wantTick() {
	if w.desktop.WantTick != nil {
		w.desktop.WantTick()
	}
}

// saveDraft hands over the open chat's draft, if it has changed.
func (w *Window) saveDraft() {
	if w.draftChanged {
		w.draftChanged = false
		w.chats.SaveDraft(w.shown, w.pane.Draft())
	}
}

// SetBehind says whether another window is in front. What arrives meanwhile
// stays unread, even in the open chat.
func (w *Window) SetBehind(behind bool) {
	if w.behind && !behind {
		w.changes.pane.Reload()
		w.menuBar = nil // the system has one, which another window may have filled
	}
	w.behind = behind
	w.updateMenuBar()
	w.overview.SetBehind(behind)
	w.markRead()
}

// AskTrust asks whether agents may load the hooks and servers that those files
// of a folder define. It calls either answer or dismissed.
func (w *Window) AskTrust(dir string, files []string, answer func(trusted bool), dismissed func()) {
	prompt.Trust(w.kit, w.window.Canvas(), dir, files, answer, dismissed)
}

// restyle builds the widgets again for a new language or palette. It waits
// while the old ones have a dialog open or a send under way.
func (w *Window) restyle() {
	current := w.language == w.settings.Words.Language() && w.kit.Colors.Dark == w.settings.Dark &&
		w.kit.Machine == w.link.Machine
	if current || w.covered() && !w.inSettings() || w.sending > 0 || w.expecting {
		return
	}
	if w.inSettings() {
		defer w.showPreferences(w.preferences.Place())
		w.preferences.Sheet.Dismiss()
	}
	w.leave()
	w.build()
	w.showBoard()
	switch {
	case !w.listKnown:
	case w.state.Overview:
		w.showOverview()
	default:
		w.open(w.state.Chat)
	}
	w.showAbsence()
}

func (w *Window) build() {
	colors := look.Light()
	if w.settings.Dark {
		colors = look.Dark()
	}
	w.kit = w.legibleKit(colors)
	w.kit.Machine, w.kit.Text.Canvas, w.kit.Text.Drawn = w.link.Machine, w.window.Canvas(), w.wantTick
	w.kit.Post, w.kit.Tell = w.desktop.Post, w.Tell
	w.sidebar = sidebar.New(w.kit, &w.list, w.collapsed, w.sidebarIntents())
	w.sidebar.Skew = w.skew
	w.sidebar.Changed(w.complete())
	old := w.pane
	if w.pane = chatpane.New(w.kit, w.paneIntents()); old != nil {
		w.pane.Cards().Inherit(old.Cards())
	}
	w.bindComposer()
	w.buildOverview()
	w.frame = newFrame(w.kit, &w.state, w.sidebar)
	w.buildChanges()
	w.applySettings()
	w.showImport()
	w.showHost()
	w.window.Canvas().Unfocus()
	w.window.SetContent(w.frame)
	fyne.CurrentApp().Settings().SetTheme(look.Theme(colors))
}

func (w *Window) applySettings() {
	w.sidebar.SetAgents(w.settings.Agents)
	w.pane.SetAgents(w.settings.Agents)
	w.overview.Configure(w.settings.Agents, w.settings.ModEnter)
	w.pane.SetSendKey(w.settings.ModEnter)
	w.changes.pane.ModEnter = w.settings.ModEnter
	w.pane.Composer().SetQueueing(w.settings.Queueing)
	w.showBanners()
	w.updateMenuBar()
}

func (w *Window) showWelcome() {
	screen := welcome.New(w.kit, w.state.Agent, welcome.Intents{
		Probe: w.probe, Pick: func(agent string) { w.state.Agent = agent },
		Manage: w.manageAgents, OpenFolder: w.openFolder, OpenChord: w.chordOf(openFolderKey),
	})
	screen.SetAgents(w.settings.Agents)
	w.window.Canvas().Unfocus()
	w.frame.show(screen)
	w.showAbsence()
}

// checkAgents opens the welcome screen, though there may be chats.
func (w *Window) checkAgents() {
	w.cameFrom = cmp.Or(w.state.Chat, w.cameFrom)
	w.open("")
}

// leaveWelcome goes back to the chat that was open before, or else to the top one, if there is any.
func (w *Window) leaveWelcome() {
	if id := w.listedOrTop(w.cameFrom); id != "" {
		w.open(id)
	}
}

// covered reports whether a dialog or a menu is open.
func (w *Window) covered() bool { return w.window.Canvas().Overlays().Top() != nil }
