package overview

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/card"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const headerHeight = 48

// Intents is what the user can ask for in the overview.
type Intents struct {
	Open, Stop, Continue, Review  func(chat.ID)
	StopAll, ContinueAll, NewChat func()
	Menu                          func(id chat.ID, at fyne.Position)
	// Answer is given the dock, to tell it of a refusal.
	Answer   func(dock *card.Dock, id chat.ID, position chat.Position, answer chat.Answer)
	Unsent   func(id chat.ID, words string)
	OpenLink func(*url.URL)
	OpenPath func(id chat.ID, path string, line int)
}

// Config is what a view is made with.
type Config struct {
	Intents
	Board *Board
	// Parking is the dock with which the view shares half-made answers. It must
	// be empty while the view is open.
	Parking *card.Dock
	// Says words a chat as its row in the sidebar does.
	Says func(chat.Summary) string
	Now  func() time.Time
	// HostNow is the time on the chats' host.
	HostNow func() time.Time
}

// View shows a Board, between Open and Close.
type View struct {
	widget.BaseWidget
	kit    *look.Kit
	config Config
	list   *list
	open   bool
	// complete says that the board holds every chat, so that being empty means something.
	complete, behind, modEnter bool
	titles                     map[string]string // of agents, by name

	title, tally      *control.Label
	stopAll           *control.Button
	empty, emptyMeans *control.Label
	newChat           *control.Button
	shield            *control.Shield
	drawn             outline
}

// outline is what decides the view's own drawing.
type outline struct {
	stoppable, empty bool
	overhang         float32
	tally            string
}

// New returns a view that is closed.
func New(kit *look.Kit, config Config) *View {
	words := kit.Words
	v := &View{
		kit: kit, config: config, shield: control.NewShield(),
		title: control.NewLine(kit, words.Text("overview.title"), kit.Title()), tally: control.NewLine(kit, "", kit.Small()),
		stopAll:    control.NewButton(kit, control.Outline, words.Text("overview.stopAll"), config.StopAll),
		empty:      control.NewLabel(kit, words.Text("overview.empty"), text.Style{Size: 16, Bold: true, Color: kit.Colors.Text}),
		emptyMeans: control.NewLabel(kit, words.Text("overview.emptyMeans"), text.Style{Size: look.ControlSize, Color: kit.Colors.Muted}),
		newChat:    control.NewButton(kit, control.Outline, words.Text("sidebar.newChat"), config.NewChat),
	}
	v.empty.Align, v.emptyMeans.Align, v.newChat.Icon = fyne.TextAlignCenter, fyne.TextAlignCenter, look.IconNewChat
	v.tally.Lines, v.list = 2, newList(v)
	v.ExtendBaseWidget(v)
	return v
}

// Configure gives the agents their titles, and says whether Enter breaks a line.
func (v *View) Configure(agents []chat.Agent, modEnter bool) {
	v.titles, v.modEnter = map[string]string{}, modEnter
	for _, agent := range agents {
		v.titles[agent.Name] = agent.Title
	}
	v.Tick()
}

// Open starts to show the board, from its top.
func (v *View) Open() {
	v.open = true
	v.Tick()
}

// Close parks the half-made answers, and lets go of all that was shown.
func (v *View) Close() {
	if v.open {
		v.open = false
		v.list.clear()
		for _, summary := range slices.Collect(v.config.Board.In(Stopped)) {
			v.config.Board.Seen(summary.ID)
		}
	}
}

// Typed gives add what has been typed in each card, from the top.
func (v *View) Typed(add func(id chat.ID, words string)) {
	for _, s := range v.list.slots[:v.list.rowsFrom] {
		if c := v.list.cards[s.key]; c != nil {
			c.dock.Typed(add)
		}
	}
}

// Changed shows the board after an update. Complete says that it holds every chat.
func (v *View) Changed(complete bool) {
	v.complete = complete
	v.Tick()
}

// SetBehind says whether another window is in front. Fyne doesn't tell when
// the pointer leaves the window, so this is what then lets the rows move.
func (v *View) SetBehind(behind bool) { v.behind = behind }

// Tick brings the view up to date, and draws only what now reads differently.
func (v *View) Tick() {
	if v.open {
		v.list.update()
		v.tally.SetText(Tally(v.kit.Words, v.config.Board))
		v.refreshIfStale()
	}
}

// Shows reports whether a chat's newest card, or else its row, is in view.
func (v *View) Shows(id chat.ID) bool {
	e := v.config.Board.chats[id]
	if e == nil || !v.open {
		return false
	}
	wanted := key{chat: id}
	if n := len(e.Cards); n > 0 {
		wanted.position = e.Cards[n-1]
	}
	return v.list.shows(wanted)
}

// Tally counts the chats of each section that has any, in one line.
func Tally(words *i18n.Words, board *Board) string {
	var counts []string
	for _, section := range []Section{Waiting, Working, Interrupted, Failed, Stopped, Unread, Veiled} {
		if n := board.Count(section); n > 0 {
			counts = append(counts, words.Count(sectionKeys[section].count, n))
		}
	}
	return strings.Join(counts, " · ")
}

func (v *View) state() outline {
	board := v.config.Board
	state := outline{empty: v.complete && board.unknown == 0 && len(v.list.slots) == 0 && board.Count(Waiting) == 0, overhang: v.list.overhang, tally: v.tally.Text()}
	for summary := range board.In(Waiting, Working) {
		if state.stoppable = stoppable(summary); state.stoppable {
			break
		}
	}
	return state
}

func (v *View) refreshIfStale() {
	if state := v.state(); v.open && state != v.drawn {
		if !state.stoppable && v.stopAll.HasFocus() || !state.empty && v.newChat.HasFocus() {
			control.CanvasOf(v).Unfocus()
		}
		v.Refresh()
	}
}

// Move implements fyne.CanvasObject.
func (v *View) Move(position fyne.Position) {
	if position != v.Position() {
		v.list.unsettle()
	}
	v.BaseWidget.Move(position)
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(v, v.kit.Text, v.draw, nil)
}

// draw puts a shield over what is scrolled beneath the header, since Fyne gives
// clicks to what is clipped away.
func (v *View) draw(s *paint.Surface, size fyne.Size) {
	const margin = 16
	body := text.Box{Y: headerHeight, Width: size.Width, Height: max(0, size.Height-headerHeight)}
	s.Object(v.list, body)
	v.drawn = v.state()
	if v.drawn.empty {
		v.drawEmpty(s, body)
	}
	s.Object(v.shield, text.Box{Y: headerHeight - v.drawn.overhang, Width: size.Width, Height: v.drawn.overhang})

	right := size.Width - margin
	if v.drawn.stoppable {
		width := v.stopAll.MinSize().Width
		s.Object(v.stopAll, text.Box{X: right - width, Y: (headerHeight - control.Height) / 2, Width: width, Height: control.Height})
		right -= width + control.Gap
	}
	left := margin + v.title.NaturalWidth() + 12
	if v.tally.NaturalWidth() > right-left { // the counts matter more than the title, which the sidebar has too
		left = margin
	} else {
		s.Object(v.title, text.Box{X: margin, Width: v.title.NaturalWidth(), Height: headerHeight - 1})
	}
	s.Object(v.tally, text.Box{X: left, Width: max(1, right-left), Height: headerHeight})
	s.Rect(text.Box{Y: headerHeight - 1, Width: size.Width, Height: 1}, v.kit.Colors.Line, 0)
}

func (v *View) drawEmpty(s *paint.Surface, body text.Box) {
	const disc, icon, widest = 56, 26, 360
	width := min(widest, body.Width-4*control.Gap)
	centred := func(y, width, height float32) text.Box {
		return text.Box{X: float32(int((body.Width - width) / 2)), Y: y, Width: width, Height: height}
	}
	mark := centred(body.Y+float32(int(max(0, body.Height-200)*0.4)), disc, disc)
	s.Rect(mark, v.kit.Colors.Hover, disc/2)
	s.Icon(look.IconOverview, v.kit.Colors.Muted, control.Inset(mark, (disc-icon)/2))
	title := centred(mark.Y+disc+16, width, v.empty.HeightFor(width))
	means := centred(title.Y+title.Height+4, width, v.emptyMeans.HeightFor(width))
	s.Object(v.empty, title)
	s.Object(v.emptyMeans, means)
	s.Object(v.newChat, centred(means.Y+means.Height+16, v.newChat.MinSize().Width, control.Height))
}
