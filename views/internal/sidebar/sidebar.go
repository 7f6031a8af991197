// Package sidebar lists the chats by project, with what each is doing. Only
// the rows in view are worded and drawn.
package sidebar

import (
	"iter"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Action is a fixed button of the sidebar.
type Action struct {
	Chord string // shown beside the label, where there is room
	Run   func()
}

// Intents is what the user can ask for in the sidebar.
type Intents struct {
	NewChat, Search, Closed, Settings Action
	Overview, Host                    Action
	// Menu shows the window's menus above a button. It is nil where the
	// system has a menu bar.
	Menu      func(button fyne.CanvasObject)
	Open      func(chat.ID)
	NewChatIn func(project string)
	ChatMenu  func(id chat.ID, at fyne.Position)
}

// Sidebar shows a List.
type Sidebar struct {
	widget.BaseWidget
	// Skew is by how much the clock of the chats' host is ahead of this one.
	Skew time.Duration

	kit       *look.Kit
	intents   Intents
	list      *List
	collapsed map[string]bool
	titles    map[string]string // of agents, by name
	complete  bool              // the list is known to hold every chat
	selected  chat.ID
	now       time.Time
	shown     []shownRow
	drawn     int // the list's version at the last drawing
	// lines are those of this drawing, and oldLines those of the one before.
	lines, oldLines map[lineKey]*text.Paragraph

	newChat, search, closed *actionRow
	overview, host          *actionRow
	corner                  []*control.Button // from the right

	offset   float32
	pointer  *fyne.Position // nil when it is elsewhere
	hovered  hit
	dragging bool    // the scrollbar
	slipped  float64 // how far the pointer has moved with its button down
	cursor   spot
	focused  bool
}

type shownRow struct {
	entry *entry
	row   row
}

// New returns a sidebar that shows list, and keeps the projects that are
// collapsed in that set. Both outlive it.
func New(kit *look.Kit, list *List, collapsed map[string]bool, intents Intents) *Sidebar {
	s := &Sidebar{kit: kit, intents: intents, list: list, collapsed: collapsed, now: time.Now()}
	list.hold(false)
	s.newChat = newActionRow(kit, look.IconNewChat, "sidebar.newChat", kit.Colors.Text, intents.NewChat)
	s.search = newActionRow(kit, look.IconSearch, "sidebar.search", kit.Colors.Text, intents.Search)
	s.overview = newActionRow(kit, look.IconOverview, "overview.title", kit.Colors.Text, intents.Overview)
	s.closed = newActionRow(kit, look.IconHistory, "sidebar.closed", kit.Colors.Muted, intents.Closed)
	s.host = newActionRow(kit, "", "", kit.Colors.Muted, intents.Host)
	s.corner = []*control.Button{control.NewIconButton(kit, look.IconSettings, intents.Settings.Run)}
	if intents.Menu != nil {
		menu := control.NewIconButton(kit, iconMenu, nil)
		menu.OnTapped = func() { intents.Menu(menu) }
		s.corner = append(s.corner, menu)
	}
	s.ExtendBaseWidget(s)
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Sidebar) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, func() fyne.Size { return fyne.NewSize(0, listTop+footerHeight) })
}

// Changed shows the list after an update, unless that is all out of view. Complete
// says that it holds every chat, so that being empty means that there are none.
func (s *Sidebar) Changed(complete bool) {
	moved := complete != s.complete || s.drawn != s.list.version
	s.complete, s.now = complete, time.Now().Add(s.Skew)
	if moved || s.stale() {
		s.Refresh()
	}
}

// stale reports whether a row in view now reads differently.
func (s *Sidebar) stale() bool {
	return slices.ContainsFunc(s.shown, func(shown shownRow) bool { return shown.row != s.rowOf(shown.entry.Summary) })
}

// SetAgents gives the agents their titles.
func (s *Sidebar) SetAgents(agents []chat.Agent) {
	s.titles = map[string]string{}
	for _, agent := range agents {
		s.titles[agent.Name] = agent.Title
	}
	s.Refresh()
}

// Tick moves the clock that ages count by. It redraws only if a row in view
// now reads differently.
func (s *Sidebar) Tick(now time.Time) {
	const step = 5 * time.Second // a row counts in minutes at the finest
	if now = now.Add(s.Skew); now.Sub(s.now).Abs() < step {
		return
	}
	if s.now = now; s.Visible() && s.stale() {
		s.Refresh()
	}
}

// Select marks the open chat, or none, and brings its row into view.
func (s *Sidebar) Select(id chat.ID) {
	s.selected = id
	s.list.admit(id)
	if e := s.list.chats[id]; e != nil {
		delete(s.collapsed, e.group.project)
		s.cursor = spot{e.group, e}
		s.scrollTo(s.cursor)
	}
	s.Refresh()
}

// Rows yields the chats of the groups that are not collapsed, from the top down.
func (s *Sidebar) Rows() iter.Seq[chat.ID] {
	return func(yield func(chat.ID) bool) {
		for at := range s.spots(0) {
			if at.entry != nil && !yield(at.entry.ID) {
				return
			}
		}
	}
}

// SetOverview says how many chats need the user, and whether the overview is open.
func (s *Sidebar) SetOverview(count int, open bool) {
	if row := s.overview; count != row.count || open != row.selected {
		row.count, row.selected = count, open
		row.Refresh()
	}
}
