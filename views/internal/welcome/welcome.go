// Package welcome is the screen that stands where no chat is open: the agents
// and their health, and the way to a first chat.
package welcome

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/roster"
	"orca/views/internal/text"
)

const (
	columnWidth = 680
	margin      = 24
	openHeight  = 34
)

// Intents is what the user can ask for on the screen.
type Intents struct {
	// Probe asks an agent's program about itself, and calls found later.
	Probe      func(agent string, found func(chat.Health))
	Pick       func(agent string)
	Manage     func()
	OpenFolder func()
	OpenChord  string
}

// Screen is the welcome screen.
type Screen struct {
	widget.BaseWidget
	kit     *look.Kit
	picked  string
	intents Intents

	title, lead, chord *control.Label
	roster             *roster.Roster
	open, manage       *control.Button
}

// New returns a screen on which that agent is picked, if it is known.
func New(kit *look.Kit, picked string, intents Intents) *Screen {
	words := kit.Words
	s := &Screen{kit: kit, picked: picked, intents: intents}
	s.title = control.NewLabel(kit, words.Text("welcome.title"), text.Style{Size: 24, Bold: true, Color: kit.Colors.Text})
	s.lead = control.NewLabel(kit, words.Text("welcome.lead"), text.Style{Size: look.BodySize, Color: kit.Colors.Muted})
	s.chord = control.NewLine(kit, intents.OpenChord, kit.Small())
	s.open = control.NewButton(kit, control.Primary, words.Text("welcome.openFolder"), intents.OpenFolder)
	s.open.Icon = look.IconFolder
	s.manage = control.NewButton(kit, control.Quiet, words.Text("welcome.manage"), intents.Manage)
	s.manage.Icon = look.IconSettings
	s.roster = roster.New(kit, margin, roster.Config{Probe: intents.Probe, Changed: s.changed, Choice: true, Tapped: s.pick})
	s.ExtendBaseWidget(s)
	return s
}

// SetAgents lists the agents and probes each.
func (s *Screen) SetAgents(agents []chat.Agent) { s.roster.SetAgents(agents) }

// Agent returns the agent that was picked, or else the first not known to be unusable.
func (s *Screen) Agent() string {
	if s.roster.Has(s.picked) {
		return s.picked
	}
	return s.roster.FirstUsable()
}

// Key takes a key that no control used: Up and Down pick an agent, and Enter opens a folder.
func (s *Screen) Key(name fyne.KeyName) {
	switch {
	case control.IsEnter(name):
		s.intents.OpenFolder()
	case name == fyne.KeyUp:
		s.roster.Step(-1)
	case name == fyne.KeyDown:
		s.roster.Step(1)
	}
}

func (s *Screen) pick(agent string) {
	s.picked = agent
	s.intents.Pick(agent)
	s.changed()
	s.roster.Reveal(agent)
}

func (s *Screen) changed() {
	s.roster.Open(s.Agent())
	s.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (s *Screen) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, nil)
}

// draw keeps the title and Open folder in view, and scrolls the agents between
// them. The top depends on the window alone, so that no pick moves it.
func (s *Screen) draw(surface *paint.Surface, size fyne.Size) {
	const usualHeight = 720
	width := max(1, min(columnWidth, size.Width-2*margin))
	left := float32(int((size.Width - width) / 2))
	title := text.Box{X: left, Y: max(margin, float32(int((size.Height-usualHeight)/2))), Width: width, Height: s.title.HeightFor(width)}
	lead := text.Box{X: left, Y: title.Y + title.Height + 2, Width: width, Height: s.lead.HeightFor(width)}
	list := text.Box{X: left - margin, Y: lead.Y + lead.Height + 4, Width: width + 2*margin}
	wanted := s.roster.Column.HeightFor(list.Width)
	list.Height = max(1, min(wanted, size.Height-list.Y-openHeight-margin-margin/2))

	surface.Object(s.roster.Column, list)
	surface.Object(s.title, title)
	surface.Object(s.lead, lead)
	if wanted > list.Height {
		surface.Rect(text.Box{X: left, Y: list.Y + list.Height, Width: width, Height: 1}, s.kit.Colors.Line, 0)
	}
	open := text.Box{X: left, Y: list.Y + list.Height + margin/2, Width: s.open.MinSize().Width + 8, Height: openHeight}
	surface.Object(s.open, open)
	manage := text.Box{Y: open.Y, Width: max(1, min(s.manage.MinSize().Width, width-open.Width-control.Gap)), Height: openHeight}
	manage.X = left + width - manage.Width
	if chord := (text.Box{X: left + open.Width + 12, Y: open.Y, Width: s.chord.NaturalWidth(), Height: openHeight}); chord.X+chord.Width < manage.X {
		surface.Object(s.chord, chord)
	}
	surface.Object(s.manage, manage)
}
