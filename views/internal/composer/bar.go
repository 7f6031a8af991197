package composer

import (
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// doubleClick is how long after a click on Send a click on Stop, which takes
// its place, is taken for the same click.
const doubleClick = 500 * time.Millisecond

// bar is the row beneath the draft.
type bar struct {
	picker       *control.Button
	agent, usage *control.Label
	send, stop   *control.Button

	shown       barState
	sendClicked time.Time
}

// barState is all that the bar depends on, so that a keystroke that changes
// none of it costs nothing.
type barState struct {
	agent                    chat.Agent
	usage                    chat.Usage
	pickable, busy, stopping bool
	hasText, modEnter        bool
}

func newBar(c *Composer) bar {
	kit := c.kit
	b := bar{
		picker: control.NewButton(kit, control.Quiet, "", c.showAgents),
		agent:  control.NewLine(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Muted}),
		usage:  control.NewLine(kit, "", kit.Small()),
		send: control.NewButton(kit, control.Primary, kit.Words.Text("composer.send"), func() {
			c.bar.sendClicked = c.Now()
			c.Focus()
			c.send()
		}),
		stop: control.NewButton(kit, control.Outline, "", func() {
			c.Focus()
			if c.Now().Sub(c.bar.sendClicked) >= doubleClick {
				c.intents.Stop()
			}
		}),
	}
	b.picker.Trailing, b.send.Icon, b.stop.Icon = look.IconChevronDown, look.IconArrowUp, look.IconStop
	return b
}

// Stoppable reports whether the open chat has work that Stop would end.
func (c *Composer) Stoppable() bool { return c.bar.shown.busy && !c.bar.shown.stopping }

func (c *Composer) updateBar() {
	busy := c.summary.Status == chat.Working || c.summary.Status == chat.Waiting
	state := barState{
		agent: c.Agent(), usage: c.summary.Usage,
		pickable: c.summary.Session == "" && !busy && len(c.agents) > 1,
		busy:     busy, stopping: busy && c.summary.Stopping,
		hasText: !c.editor.Empty() || len(c.images) > 0, modEnter: c.modEnter,
	}
	b, words := &c.bar, c.kit.Words
	if state == b.shown {
		return
	}
	b.shown = state

	agent := agentWords(words, state.agent, state.usage.Model)
	b.picker.SetLabel(agent)
	b.agent.SetText(agent)
	b.usage.SetText(usageWords(words, state.usage))
	b.picker.SetEnabled(state.pickable)
	b.send.SetEnabled(state.hasText)
	b.stop.SetEnabled(c.Stoppable())
	if state.stopping {
		b.stop.SetLabel(words.Text("composer.stopping"))
	} else {
		b.stop.SetLabel(words.Text("composer.stop"))
	}
	c.editor.SetPlaceholder(placeholder(words, state))
	c.Refresh()
	for _, button := range []*control.Button{b.picker, b.send, b.stop} {
		if button.Disabled() && button.HasFocus() {
			c.Focus()
		}
	}
}

func (c *Composer) showAgents() {
	items := make([]*fyne.MenuItem, len(c.agents))
	for i, agent := range c.agents {
		items[i] = fyne.NewMenuItem(agentWords(c.kit.Words, agent, ""), func() { c.intents.PickAgent(agent.Name) })
		items[i].Checked = agent.Name == c.summary.Agent
	}
	c.Focus() // where the keyboard returns when the menu closes
	control.NewMenu(c.kit, items...).ShowAbove(c.bar.picker)
}

// draw fills the row from the right. The usage goes first when room is short.
func (b *bar) draw(s *paint.Surface, row text.Box) {
	const overhang = 8 // of a quiet button, whose label lines up with the draft
	var buttons []*control.Button
	if b.shown.hasText || !b.shown.busy {
		buttons = append(buttons, b.send)
	}
	if b.shown.busy {
		buttons = append(buttons, b.stop)
	}
	right := row.X + row.Width + control.Gap
	for _, button := range buttons {
		right -= button.MinSize().Width + control.Gap
	}
	room := max(0, right-row.X-2*control.Gap)

	if b.shown.pickable {
		s.Object(b.picker, text.Box{X: row.X - overhang, Y: row.Y, Width: min(b.picker.MinSize().Width, room+overhang), Height: row.Height})
		room -= b.picker.MinSize().Width
	} else {
		s.Object(b.agent, text.Box{X: row.X, Y: row.Y, Width: min(b.agent.NaturalWidth(), room), Height: row.Height})
		room -= b.agent.NaturalWidth() + control.Gap
	}
	if width := b.usage.NaturalWidth(); width > 0 && width <= room {
		s.Object(b.usage, text.Box{X: right - 2*control.Gap - width, Y: row.Y, Width: width, Height: row.Height})
	}
	for _, button := range buttons {
		s.Object(button, text.Box{X: right, Y: row.Y, Width: button.MinSize().Width, Height: row.Height})
		right += button.MinSize().Width + control.Gap
	}
}

func placeholder(words *i18n.Words, state barState) string {
	args := i18n.Args{"Agent": state.agent.Title, "Chord": control.Chord(modEnterChord)}
	switch {
	case state.busy:
		return words.Text("composer.placeholderBusy")
	case state.modEnter:
		return words.Fill("composer.placeholderChord", args)
	default:
		return words.Fill("composer.placeholder", args)
	}
}

func agentWords(words *i18n.Words, agent chat.Agent, model string) string {
	switch {
	case agent.Scripted:
		return agent.Title + " · " + words.Text("composer.scripted")
	case model != "":
		return agent.Title + " · " + model
	default:
		return agent.Title
	}
}

// usageWords leaves out what the agent hasn't reported, and rounds nothing down to zero.
func usageWords(words *i18n.Words, usage chat.Usage) string {
	var parts []string
	if usage.ContextSize > 0 && usage.ContextUsed > 0 {
		percent := max(1, int(100*float64(usage.ContextUsed)/float64(usage.ContextSize)+0.5))
		parts = append(parts, words.Fill("composer.context", i18n.Args{"Percent": strconv.Itoa(percent)}))
	}
	if usage.CostUSD > 0 {
		dollars, cents, _ := strings.Cut(strconv.FormatFloat(max(usage.CostUSD, 0.01), 'f', 2, 64), ".")
		cost := words.Fill("composer.cost", i18n.Args{"Dollars": dollars, "Cents": cents})
		if usage.CostUSD < 0.01 {
			cost = "< " + cost
		}
		parts = append(parts, cost)
	}
	return strings.Join(parts, " · ")
}
