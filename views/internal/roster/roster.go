// Package roster lists the agents with their health: where each is, its
// version, and the command that installs or signs in one that can't be used.
package roster

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Config is what a roster's owner decides.
type Config struct {
	// Probe asks an agent's program about itself, and calls found later.
	Probe func(agent string, found func(chat.Health))
	// Tapped hears of a press on an agent's row.
	Tapped func(agent string)
	// Changed is called when a probe has begun or ended.
	Changed func()
	// Choice makes the rows radio buttons.
	Choice bool
	// Buttons stand beside Check again.
	Buttons []*control.Button
	// More, if set, returns a note and the buttons for an agent's open row.
	More func(chat.Agent) (note string, actions []*control.Button)
}

// Roster is a column of agents, of which one at most is open to show its details.
type Roster struct {
	Column *control.Column

	kit             *look.Kit
	config          Config
	rows            []*row
	present, absent *heading
}

const iconAgain paint.Icon = `<path d="M19.8 8.5C18.4 5.5 15.5 3.5 12 3.5C7.3 3.5 3.5 7.3 3.5 12C3.5 16.7 7.3 20.5 12 20.5C16 20.5 19.3 17.8 20.2 14.2M20.5 4V8.8H15.7"/>`

// New returns an empty roster with that margin at either side.
func New(kit *look.Kit, margin float32, config Config) *Roster {
	r := &Roster{Column: control.NewColumn(kit, margin), kit: kit, config: config}
	again := control.NewButton(kit, control.Quiet, kit.Words.Text("welcome.checkAgain"), r.check)
	again.Icon = iconAgain
	r.present = newHeading(kit, "welcome.agents", append([]*control.Button{again}, config.Buttons...))
	if kit.Machine != "" {
		r.present.label.SetText(kit.Words.Fill("reach.agentsOn", i18n.Args{"Host": kit.Machine}))
	}
	r.absent = newHeading(kit, "welcome.absent", nil)
	for _, button := range r.present.buttons {
		button.OnFocus = func() { r.Column.Reveal(r.present) }
	}
	return r
}

// SetAgents lists the agents and probes each. One that was listed keeps its row meanwhile.
func (r *Roster) SetAgents(agents []chat.Agent) {
	rows := make([]*row, len(agents))
	for i, agent := range agents {
		if rows[i] = r.row(agent.Name); rows[i] == nil {
			rows[i] = newRow(r.kit, r.config.Choice, func() { r.config.Tapped(agent.Name) }, r.Column.Reveal)
		}
		if rows[i].setAgent(agent); r.config.More != nil {
			rows[i].setMore(r.config.More(agent))
		}
	}
	r.rows = rows
	r.check()
}

func (r *Roster) row(agent string) *row {
	if i := slices.IndexFunc(r.rows, func(row *row) bool { return row.agent.Name == agent }); i >= 0 {
		return r.rows[i]
	}
	return nil
}

// Has reports whether an agent is listed.
func (r *Roster) Has(agent string) bool { return r.row(agent) != nil }

// FirstUsable returns the first agent that isn't known to be unusable, or "".
func (r *Roster) FirstUsable() string {
	if i := slices.IndexFunc(r.rows, func(row *row) bool { return row.health.Trouble == nil }); i >= 0 {
		return r.rows[i].agent.Name
	}
	return ""
}

// Open shows one agent's details, or with "" none.
func (r *Roster) Open(agent string) {
	for _, row := range r.rows {
		row.setOpen(row.agent.Name == agent)
	}
	r.Column.Refresh()
}

// Step presses the row that is that many beneath the open one. If a row has the keyboard, that goes along.
func (r *Roster) Step(rows int) {
	present, absent := r.groups()
	shown := slices.Concat(present, absent)
	to := slices.IndexFunc(shown, func(row *row) bool { return row.open }) + rows
	if to < 0 || to >= len(shown) {
		return
	}
	if slices.ContainsFunc(shown, func(row *row) bool { return row.HasFocus() || row.copy.HasFocus() }) {
		control.Focus(shown[to])
	}
	shown[to].Tapped(nil)
}

// Focus gives an agent's row the keyboard, if it is listed.
func (r *Roster) Focus(agent string) {
	if row := r.row(agent); row != nil {
		control.Focus(row)
	}
}

// Reveal scrolls to an agent.
func (r *Roster) Reveal(agent string) { r.Column.Reveal(r.row(agent)) }

func (r *Roster) check() {
	for _, row := range r.rows {
		if row.checking {
			continue
		}
		row.setChecking()
		probe := row.probes
		r.config.Probe(row.agent.Name, func(health chat.Health) {
			if row.probes == probe { // or the agent has changed since
				row.setHealth(health)
				r.arrange()
			}
		})
	}
	r.arrange()
}

// arrange puts the agents that aren't installed last, under a heading of their own.
func (r *Roster) arrange() {
	var blocks []control.Block
	list := func(title *heading, rows []*row) {
		blocks = append(blocks, title)
		for _, row := range rows {
			blocks = append(blocks, row)
		}
	}
	present, absent := r.groups()
	if list(r.present, present); len(absent) > 0 {
		list(r.absent, absent)
	}
	r.Column.SetBlocks(blocks)
	r.config.Changed()
}

// groups parts the agents that are installed from those that aren't.
func (r *Roster) groups() (present, absent []*row) {
	for _, row := range r.rows {
		if row.missing() {
			absent = append(absent, row)
		} else {
			present = append(present, row)
		}
	}
	return present, absent
}

// heading names a group of rows.
type heading struct {
	widget.BaseWidget
	kit     *look.Kit
	label   *control.Label
	buttons []*control.Button
}

func newHeading(kit *look.Kit, key string, buttons []*control.Button) *heading {
	style := text.Style{Size: look.SmallSize, Bold: true, Color: kit.Colors.Muted}
	h := &heading{kit: kit, label: control.NewLine(kit, kit.Words.Text(key), style), buttons: buttons}
	h.ExtendBaseWidget(h)
	return h
}

func (*heading) HeightFor(float32) float32 { return control.Height + 14 }

func (h *heading) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(h, h.kit.Text, h.draw, nil)
}

func (h *heading) draw(s *paint.Surface, size fyne.Size) {
	const top = 10
	left := size.Width + control.Gap
	for _, button := range h.buttons {
		left -= button.MinSize().Width + control.Gap
	}
	s.Object(h.label, text.Box{Y: top, Width: max(1, left-control.Gap), Height: control.Height})
	for _, button := range h.buttons {
		s.Object(button, text.Box{X: left, Y: top, Width: button.MinSize().Width, Height: control.Height})
		left += button.MinSize().Width + control.Gap
	}
}
