package composer

import (
	"cmp"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/palette"
)

// longestMenu is the most choices that are shown without a search box.
const longestMenu = 12

// choice is one line of a picker.
type choice struct {
	label, note string
	current     bool
	pick        func()
}

// ShowAgents lets the user pick the agent of a chat that has not begun.
func (c *Composer) ShowAgents() {
	var choices []choice
	for _, agent := range c.agents {
		label := agentWords(c.kit.Words, agent, "")
		choices = append(choices, choice{label: label, current: agent.Name == c.summary.Agent, pick: func() { c.intents.PickAgent(agent.Name) }})
	}
	c.showChoices(c.bar.agent, choices)
}

// ShowModels lets the user pick one of the agent's models.
func (c *Composer) ShowModels() {
	c.showOffered(c.bar.model, func(now chat.Options) (choices []choice) {
		for _, model := range c.offer.Models {
			choices = append(choices, choice{
				cmp.Or(model.Label, model.ID), model.Description, model.ID == now.Model, c.setter(func(o *chat.Options) { o.Model = model.ID }),
			})
		}
		return choices
	})
}

// ShowEfforts lets the user pick one of the model's efforts.
func (c *Composer) ShowEfforts() {
	c.showOffered(c.bar.effort, func(now chat.Options) (choices []choice) {
		for _, effort := range append([]string{""}, efforts(c.offer, now.Model)...) {
			choices = append(choices, choice{
				effortWords(c.kit.Words, effort), "", effort == now.Effort, c.setter(func(o *chat.Options) { o.Effort = effort }),
			})
		}
		return choices
	})
}

// ShowModes lets the user pick one of the agent's permission modes.
func (c *Composer) ShowModes() {
	c.showOffered(c.bar.mode, func(now chat.Options) (choices []choice) {
		for _, mode := range c.offer.Modes {
			name, note := modeWords(c.kit.Words, mode)
			choices = append(choices, choice{name, note, mode.ID == now.Mode, c.setter(func(o *chat.Options) { o.Mode = mode.ID })})
		}
		return choices
	})
}

// setter returns what changes one option, of the chat that is open now and no other.
func (c *Composer) setter(change func(*chat.Options)) func() {
	id := c.summary.ID
	return func() {
		if options := c.summary.Options; id == c.summary.ID {
			change(&options)
			c.Services.SetOptions(options)
		}
	}
}

// showOffered shows choices out of the offer. If there is none yet, a menu
// says that the agent is being asked, and the choices take its place.
func (c *Composer) showOffered(button *control.Button, list func(now chat.Options) []choice) {
	var show func()
	show = func() {
		now := inUse(c.summary.Record, c.offer)
		c.picker = picker{c.showChoices(button, list(now)), now, show}
	}
	if c.offer.Can != nil {
		show()
		return
	}
	c.Focus()
	waiting := control.NewMenu(c.kit, &fyne.MenuItem{Label: c.aboutAgent("composer.asking"), Disabled: true})
	waiting.ShowAbove(button)
	c.discover(func(found bool) {
		if waiting.OnTop() {
			if waiting.Dismiss(); found {
				show()
			}
		}
	})
}

// picker is the menu last shown, and the options that it ticks.
type picker struct {
	menu   *control.Menu // or nil
	ticked chat.Options
	show   func()
}

// followOptions keeps an open menu's tick true. An agent that was just started
// reports what it uses after the menu is up.
func (c *Composer) followOptions() {
	if open := c.picker; open.menu != nil && open.ticked != inUse(c.summary.Record, c.offer) && open.menu.OnTop() {
		open.menu.Dismiss()
		open.show()
	}
}

func (c *Composer) discover(done func(found bool)) {
	asked := c.summary.Record
	c.Services.Discover(func(offer chat.Offer, found bool) {
		if found = found && asked.ID == c.summary.ID && asked.Agent == c.summary.Agent; found {
			c.SetOffer(offer)
		}
		done(found)
	})
}

func (c *Composer) aboutAgent(key string) string {
	return c.kit.Words.Fill(key, i18n.Args{"Agent": c.Agent().Title})
}

// showChoices returns their menu, if that is how they are shown.
func (c *Composer) showChoices(button *control.Button, choices []choice) *control.Menu {
	c.Focus() // where the keyboard returns
	if len(choices) == 0 {
		c.kit.Tell(c.aboutAgent("composer.noChoice"))
		return nil
	}
	if len(choices) > longestMenu {
		c.searchChoices(choices)
		return nil
	}
	items, notes := make([]*fyne.MenuItem, len(choices)), map[*fyne.MenuItem]control.Note{}
	for i, choice := range choices {
		items[i] = &fyne.MenuItem{Label: oneLine(choice.label), Checked: choice.current, Action: choice.pick}
		notes[items[i]] = control.Note{Text: oneLine(choice.note)}
	}
	menu := control.NewNotedMenu(c.kit, items, notes)
	menu.ShowAbove(button)
	return menu
}

func (c *Composer) searchChoices(choices []choice) {
	entries := make([]palette.Entry, len(choices))
	for i, choice := range choices {
		entries[i] = palette.Entry{Title: oneLine(choice.label), Detail: oneLine(choice.note), Run: choice.pick}
		if choice.current {
			entries[i].Icon, entries[i].IconColor = look.IconCheck, c.kit.Colors.Accent
		}
	}
	palette.Show(c.kit, control.CanvasOf(c), c.kit.Words.Text("composer.search"), "", entries)
}
