package composer

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
	"orca/views/internal/veil"
)

// doubleClick is how long after a click on Send a click on Stop, which takes
// its place, is taken for the same click.
const doubleClick = 500 * time.Millisecond

// IconAttach is a paper clip.
const IconAttach paint.Icon = `<path d="M20.5 11.5L12.2 19.8C10 22 6.5 22 4.3 19.8C2.1 17.6 2.1 14.1 4.3 11.9L12.6 3.6C14.1 2.1 16.4 2.1 17.9 3.6C19.4 5.1 19.4 7.4 17.9 8.9L9.6 17.2C8.9 17.9 7.7 17.9 6.9 17.2C6.2 16.4 6.2 15.3 6.9 14.5L14.6 6.9"/>`

// bar is the row beneath the draft.
type bar struct {
	attach, meter, send, stop  *control.Button
	agent, model, effort, mode *control.Button
	// title stands in for the agent and the model when neither can be picked.
	title *control.Label

	options     optionWords
	meterWords  meterWords
	shown       barState
	sendLabel   string
	stopLabel   string
	sendClicked time.Time
}

// barState is all that the bar depends on, so that a keystroke that changes
// none of it costs nothing.
type barState struct {
	lost                      bool // the chat's host is out of reach
	sending                   bool // for long enough to be noticed
	agent                     chat.Agent
	options                   optionWords
	meter                     meterWords
	pickable, busy, stopping  bool
	hasText, modEnter, steers bool
}

func newBar(c *Composer) bar {
	kit := c.kit
	picker := func(show func()) *control.Button { return control.NewButton(kit, control.Quiet, "", show) }
	b := bar{
		attach: control.NewIconButton(kit, IconAttach, func() {
			c.Focus()
			c.Services.PickFiles()
		}),
		agent: picker(c.ShowAgents), model: picker(c.ShowModels), effort: picker(c.ShowEfforts), mode: picker(c.ShowModes),
		meter: picker(c.ShowUsage),
		title: control.NewLine(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Muted}),
		send: control.NewButton(kit, control.Primary, "", func() {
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
	b.send.Icon, b.stop.Icon = look.IconArrowUp, look.IconStop
	return b
}

// Stoppable reports whether the open chat has work that Stop would end.
func (c *Composer) Stoppable() bool { return c.bar.shown.busy && !c.bar.shown.stopping }

// Controls says which of the composer's menus have something to show.
type Controls struct{ Agents, Models, Efforts, Modes bool }

// Controls returns them for the open chat.
func (c *Composer) Controls() Controls { return c.bar.shown.controls() }

func (s barState) controls() Controls {
	return Controls{
		Agents: s.pickable, Models: s.options.hasModels, Efforts: s.options.effort != "", Modes: s.options.mode != "",
	}
}

// describeOptions words what follows from the summary and the offer.
func (c *Composer) describeOptions() {
	c.bar.options = describeOptions(c.kit.Words, c.summary.Record, c.offer)
	c.bar.meterWords = describeMeter(c.kit.Words, c.summary.Record, c.Now())
}

func (c *Composer) updateBar() {
	b, words := &c.bar, c.kit.Words
	busy := c.summary.Status == chat.Working || c.summary.Status == chat.Waiting
	state := barState{
		agent: c.Agent(), options: b.options, meter: b.meterWords,
		pickable: c.summary.Session == "" && !busy && len(c.agents) > 1,
		busy:     busy, stopping: busy && c.summary.Stopping,
		hasText: !c.editor.Empty() || len(c.images) > 0, modEnter: c.modEnter, steers: c.steers,
		lost: veil.Lost(c.summary), sending: c.sendingSlowly(),
	}
	if state == b.shown {
		return
	}
	b.shown = state
	b.label(c.kit)
	c.editor.SetPlaceholder(placeholder(words, state))
	has := state.controls()
	for button, enabled := range map[*control.Button]bool{
		b.agent: has.Agents, b.model: has.Models, b.effort: has.Efforts, b.mode: has.Modes, b.meter: state.meter.full != "",
		b.send: state.hasText && !state.sending, b.stop: c.Stoppable(),
	} {
		if enabled = enabled && (!state.lost || button == b.meter); !enabled && button.HasFocus() {
			c.Focus()
		}
		button.SetEnabled(enabled)
	}
	c.Refresh()
}

// label names the agent on the model's button, unless it has a button of its own.
func (b *bar) label(kit *look.Kit) {
	state, words := b.shown, kit.Words
	model := state.options.model
	both := agentWords(words, state.agent, model)
	b.title.SetText(both)
	b.agent.SetLabel(agentWords(words, state.agent, ""))
	switch {
	case !state.pickable:
		b.model.SetLabel(both)
	case model == "":
		b.model.SetLabel(words.Text("composer.model"))
	default:
		b.model.SetLabel(model)
	}
	b.mode.SetLabel(state.options.mode)
	warn(b.mode, state.options.unasked, kit.Colors)
	warn(b.meter, state.meter.high, kit.Colors)
	if b.sendLabel = words.Text("composer.send"); state.sending {
		b.sendLabel = words.Text("composer.sending")
	}
	if b.stopLabel = words.Text("composer.stop"); state.stopping {
		b.stopLabel = words.Text("composer.stopping")
	}
}

func warn(button *control.Button, warns bool, colors look.Colors) {
	if warned := button.Icon != ""; warns == warned {
		return
	}
	button.Icon, button.Ink = "", color.NRGBA{}
	if warns {
		button.Icon, button.Ink = look.IconWarning, colors.Attention
	}
	button.Refresh()
}

// slot is one thing in the bar, and the width that it gets.
type slot struct {
	object fyne.CanvasObject
	width  float32
	least  float32 // at which it can still be read
}

// density is how much the bar has given up for lack of room. Each gives up more than the last.
type density int

const (
	roomy      density = iota
	briefMeter         // the meter's words
	shortMeter         // its cost
	noArrows           // the arrows, Send's label, and the ends of long labels
	stopIcon           // Stop's label
	effortIcon         // the effort's label

	// leastPicker is the width beneath which a label that is cut says too little.
	leastPicker = 76
	// leastOption is that for the effort and the mode, which some languages tell apart only by their last word.
	leastOption = 200
)

// draw takes the first density at which all fits, and then cuts the widest labels.
func (b *bar) draw(s *paint.Surface, row text.Box) {
	const overhang = 7 // of the clip's button, whose icon lines up with the draft
	var left, right []slot
	var room float32
	for d := roomy; d <= effortIcon; d++ {
		b.setDensity(d)
		left, right = b.pickers(), b.actions()
		room = row.Width + overhang - control.Height - total(right) - float32(len(right)-1)*control.Gap
		if total(left) <= room || d >= noArrows && legible(left) <= room {
			break
		}
	}
	squeeze(left, room)

	x := row.X - overhang
	place := func(slots []slot, gap float32) {
		for _, slot := range slots {
			s.Object(slot.object, text.Box{X: x, Y: row.Y, Width: slot.width, Height: row.Height})
			x += slot.width + gap
		}
	}
	place(append([]slot{natural(b.attach)}, left...), 0)
	x = row.X + row.Width - total(right) - float32(len(right)-1)*control.Gap
	place(right, control.Gap)
}

func (b *bar) setDensity(d density) {
	meter := b.shown.meter
	b.meter.SetLabel([]string{meter.full, meter.brief, meter.short}[min(d, shortMeter)])
	arrow, send, stop, effort := look.IconChevronDown, b.sendLabel, b.stopLabel, b.shown.options.effort
	if d >= noArrows {
		arrow, send = "", ""
	}
	if d >= stopIcon {
		stop = ""
	}
	if b.effort.Icon = ""; d >= effortIcon {
		b.effort.Icon, effort = look.IconThought, ""
	}
	b.send.SetLabel(send)
	b.stop.SetLabel(stop)
	b.effort.SetLabel(effort)
	for _, button := range []*control.Button{b.agent, b.model, b.effort, b.mode} {
		if button.Trailing != arrow {
			button.Trailing = arrow
			button.Refresh()
		}
	}
}

func (b *bar) pickers() (slots []slot) {
	if !b.shown.pickable && !b.shown.options.hasModels {
		slots = append(slots, slot{b.title, b.title.NaturalWidth() + control.Gap, leastPicker})
	}
	for _, button := range []*control.Button{b.agent, b.model, b.effort, b.mode} {
		if button.Disabled() {
			continue
		}
		picker := natural(button)
		if button == b.effort || button == b.mode {
			picker.least = leastOption
		}
		slots = append(slots, picker)
	}
	return slots
}

func (b *bar) actions() (slots []slot) {
	if b.shown.meter.full != "" {
		slots = append(slots, natural(b.meter))
	}
	if b.shown.hasText || !b.shown.busy {
		slots = append(slots, natural(b.send))
	}
	if b.shown.busy {
		slots = append(slots, natural(b.stop))
	}
	return slots
}

func natural(button *control.Button) slot { return slot{button, button.MinSize().Width, leastPicker} }

func total(slots []slot) (width float32) {
	for _, slot := range slots {
		width += slot.width
	}
	return width
}

// legible returns the least width in which the slots can still be read.
func legible(slots []slot) (width float32) {
	for _, slot := range slots {
		width += min(slot.width, slot.least)
	}
	return width
}

// squeeze narrows the widest slots until all fit, and leaves each legible while another can give way.
func squeeze(slots []slot, room float32) {
	for widest := room; total(slots) > max(room, legible(slots)); widest -= 2 {
		for i := range slots {
			slots[i].width = min(slots[i].width, max(widest, slots[i].least))
		}
	}
	for widest := room; total(slots) > max(room, 0); widest -= 2 {
		for i := range slots {
			slots[i].width = max(0, min(slots[i].width, widest))
		}
	}
}

func placeholder(words *i18n.Words, state barState) string {
	args := i18n.Args{"Agent": state.agent.Title, "Chord": control.Chord(words, modEnterChord)}
	switch {
	case state.busy && state.steers:
		return words.Fill("composer.placeholderSteer", args)
	case state.busy:
		return words.Text("composer.placeholderBusy")
	case state.modEnter:
		return words.Fill("composer.placeholderChord", args)
	default:
		return words.Fill("composer.placeholder", args)
	}
}
