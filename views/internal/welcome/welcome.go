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
	"orca/views/internal/text"
)

const (
	columnWidth = 560
	margin      = 24
	cardGap     = 8
	openHeight  = 34
)

// Intents is what the user can ask for on the screen.
type Intents struct {
	// Probe asks an agent's program about itself, and calls found later.
	Probe      func(agent string, found func(chat.Health))
	Pick       func(agent string)
	OpenFolder func()
	OpenChord  string
}

// Screen is the welcome screen.
type Screen struct {
	widget.BaseWidget
	kit     *look.Kit
	intents Intents
	picked  string
	cards   []*card

	title, lead, heading, chord *control.Label
	again, open                 *control.Button
	footing                     *footing
	offset, overflow            float32
}

// New returns a screen on which that agent is picked, if it is known.
func New(kit *look.Kit, picked string, intents Intents) *Screen {
	words := kit.Words
	s := &Screen{kit: kit, intents: intents, picked: picked}
	s.title = control.NewLabel(kit, words.Text("welcome.title"), text.Style{Size: 24, Bold: true, Color: kit.Colors.Text})
	s.lead = control.NewLabel(kit, words.Text("welcome.lead"), text.Style{Size: look.BodySize, Color: kit.Colors.Muted})
	s.heading = control.NewLine(kit, words.Text("welcome.agents"), text.Style{Size: look.SmallSize, Bold: true, Color: kit.Colors.Muted})
	s.chord = control.NewLine(kit, intents.OpenChord, kit.Small())
	s.again = control.NewButton(kit, control.Quiet, words.Text("welcome.checkAgain"), s.check)
	s.again.Icon = iconAgain
	s.open = control.NewButton(kit, control.Primary, words.Text("welcome.openFolder"), intents.OpenFolder)
	s.open.Icon = look.IconFolder
	s.footing = &footing{}
	s.footing.ExtendBaseWidget(s.footing)
	s.ExtendBaseWidget(s)
	return s
}

const iconAgain paint.Icon = `<path d="M19.8 8.5C18.4 5.5 15.5 3.5 12 3.5C7.3 3.5 3.5 7.3 3.5 12C3.5 16.7 7.3 20.5 12 20.5C16 20.5 19.3 17.8 20.2 14.2M20.5 4V8.8H15.7"/>`

// SetAgents lists the agents and probes each.
func (s *Screen) SetAgents(agents []chat.Agent) {
	s.cards = nil
	for _, agent := range agents {
		c := newCard(s.kit, agent, func() {
			s.picked = agent.Name
			s.intents.Pick(agent.Name)
			s.changed()
		})
		c.OnFocus = func() { s.scrollTo(c) }
		s.cards = append(s.cards, c)
	}
	s.check()
}

// Agent returns the agent that was picked, or else the first not known to be unusable.
func (s *Screen) Agent() string {
	var usable string
	for _, c := range s.cards {
		if c.agent.Name == s.picked {
			return s.picked
		}
		if usable == "" && c.health.Trouble == nil {
			usable = c.agent.Name
		}
	}
	return usable
}

func (s *Screen) check() {
	for _, c := range s.cards {
		if c.checking {
			continue
		}
		c.setChecking()
		s.intents.Probe(c.agent.Name, func(health chat.Health) {
			c.setHealth(health)
			s.changed()
		})
	}
	s.changed()
}

func (s *Screen) changed() {
	for _, c := range s.cards {
		c.picked = c.agent.Name == s.Agent()
		c.Refresh()
	}
	s.Refresh()
}

// Scrolled implements fyne.Scrollable.
func (s *Screen) Scrolled(event *fyne.ScrollEvent) {
	if s.overflow > 0 {
		s.offset -= 2 * event.Scrolled.DY
		s.Refresh()
	}
}

func (s *Screen) scrollTo(c *card) {
	driver := fyne.CurrentApp().Driver()
	top := driver.AbsolutePositionForObject(c).Y - driver.AbsolutePositionForObject(s).Y
	s.offset += min(0, top-margin) + max(0, top+c.Size().Height-s.Size().Height+openHeight+2*margin)
	s.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (s *Screen) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, func() fyne.Size { return fyne.Size{} })
}

type placed struct {
	object fyne.CanvasObject
	box    text.Box
}

// column lays out everything above the Open folder button.
func (s *Screen) column(width float32) (parts []placed, height float32) {
	add := func(object fyne.CanvasObject, objectHeight, gap float32) {
		parts = append(parts, placed{object, text.Box{Y: height, Width: width, Height: objectHeight}})
		height += objectHeight + gap
	}
	add(s.title, s.title.HeightFor(width), 4)
	add(s.lead, s.lead.HeightFor(width), 16)
	again := s.again.MinSize()
	parts = append(parts, placed{s.again, text.Box{X: width - again.Width, Y: height, Width: again.Width, Height: again.Height}})
	add(s.heading, control.Height, 4)
	for _, c := range s.cards {
		add(c, c.heightFor(width), cardGap)
	}
	return parts, height - cardGap
}

// draw keeps Open folder in view, and scrolls the rest when it doesn't fit.
func (s *Screen) draw(surface *paint.Surface, size fyne.Size) {
	width := max(1, min(columnWidth, size.Width-2*margin))
	left := float32(int((size.Width - width) / 2))
	parts, height := s.column(width)
	room := size.Height - openHeight - 3*margin
	s.overflow = max(0, height-room)
	s.offset = max(0, min(s.offset, s.overflow))
	top := margin + float32(int(max(0, min(room-height, size.Height/5))))
	bottom := top + min(height, room) + margin/2

	surface.Clip(text.Box{Width: size.Width, Height: bottom}, func() {
		for _, part := range parts {
			part.box.X, part.box.Y = part.box.X+left, part.box.Y+top-s.offset
			surface.Object(part.object, part.box)
		}
	})
	if s.overflow > 0 {
		surface.Rect(text.Box{Y: bottom, Width: size.Width, Height: 1}, s.kit.Colors.Line, 0)
		surface.Object(s.footing, text.Box{Y: bottom, Width: size.Width, Height: size.Height - bottom})
	}
	open := text.Box{X: left, Y: bottom + margin/2, Width: s.open.MinSize().Width + 8, Height: openHeight}
	surface.Object(s.open, open)
	surface.Object(s.chord, text.Box{X: left + open.Width + 12, Y: open.Y, Width: s.chord.NaturalWidth(), Height: openHeight})
}

// footing takes the clicks beside Open folder, which Fyne would give to a card
// that has scrolled out of sight there.
type footing struct{ widget.BaseWidget }

func (*footing) Tapped(*fyne.PointEvent) {}

func (*footing) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&fyne.Container{})
}
