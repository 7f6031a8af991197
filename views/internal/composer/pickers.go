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
	id, label, note string
	current         bool
	pick            func()
}

// ShowAgents lets the user pick the agent of a chat that has not begun. It
// marks those that turn out not to be installed.
func (c *Composer) ShowAgents() {
	c.listAgents()
	for _, agent := range c.agents {
		if missing, probed := c.missing[agent.Name]; probed && !missing {
			continue
		}
		c.Services.Probe(agent.Name, func(health chat.Health) {
			was, is := c.missing[agent.Name], health.Trouble != nil && health.Trouble.Reason == chat.AgentMissing
			if c.missing[agent.Name] = is; was != is {
				c.picker.renew()
			}
		})
	}
}

func (c *Composer) listAgents() {
	var choices []choice
	for _, agent := range c.agents {
		label := agentWords(c.kit.Words, agent, "")
		if c.missing[agent.Name] {
			label += " · " + c.kit.Words.Text("composer.missing")
		}
		choices = append(choices, choice{label: label, current: agent.Name == c.summary.Agent, pick: func() { c.intents.PickAgent(agent.Name) }})
	}
	c.picker = picker{c.showChoices(c.bar.agent, choices), inUse(c.summary.Record, c.offer), c.listAgents}
}

// ShowModels lets the user pick one of the agent's models.
func (c *Composer) ShowModels() { c.showOffered(c.bar.model, c.modelChoices) }

// ShowEfforts lets the user pick one of the model's efforts.
func (c *Composer) ShowEfforts() { c.showOffered(c.bar.effort, c.effortChoices) }

// ShowModes lets the user pick one of the agent's permission modes.
func (c *Composer) ShowModes() { c.showOffered(c.bar.mode, c.modeChoices) }

func (c *Composer) modelChoices(now chat.Options) (choices []choice) {
	for _, model := range c.offer.Models {
		choices = append(choices, choice{
			model.ID, cmp.Or(model.Label, model.ID), model.Description, model.ID == now.Model, c.setter(func(o *chat.Options) { o.Model = model.ID }),
		})
	}
	return choices
}

func (c *Composer) effortChoices(now chat.Options) (choices []choice) {
	offered := efforts(c.offer, now.Model)
	if len(offered) == 0 {
		return nil
	}
	for _, effort := range append([]string{""}, offered...) {
		choices = append(choices, choice{
			effort, effortWords(c.kit.Words, effort), "", effort == now.Effort, c.setter(func(o *chat.Options) { o.Effort = effort }),
		})
	}
	return choices
}

func (c *Composer) modeChoices(now chat.Options) (choices []choice) {
	for _, mode := range c.offer.Modes {
		name, note := c.kit.Words.Mode(mode)
		choices = append(choices, choice{mode.ID, name, note, mode.ID == now.Mode, c.setter(func(o *chat.Options) { o.Mode = mode.ID })})
	}
	return choices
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

// showOffered shows choices out of the offer.
func (c *Composer) showOffered(button *control.Button, list func(now chat.Options) []choice) {
	var show func()
	show = func() {
		now := inUse(c.summary.Record, c.offer)
		c.picker = picker{c.showChoices(button, list(now)), now, show}
	}
	c.withOffer(button, show)
}

// withOffer goes on once the offer is known. Until then a menu says that the
// agent is being asked, and closing it calls the rest off.
func (c *Composer) withOffer(button *control.Button, next func()) {
	if c.offer.Can != nil {
		next()
		return
	}
	c.Focus()
	waiting := control.NewMenu(c.kit, &fyne.MenuItem{Label: c.aboutAgent("composer.asking"), Disabled: true})
	waiting.ShowAbove(button)
	c.discover(func(found bool) {
		if waiting.OnTop() {
			if waiting.Dismiss(); found {
				next()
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
	if c.picker.ticked != inUse(c.summary.Record, c.offer) {
		c.picker.renew()
	}
}

func (p picker) renew() {
	if p.menu != nil && p.menu.OnTop() {
		p.menu.Dismiss()
		p.show()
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
	menu.StartAtTick()
	return menu
}

func (c *Composer) searchChoices(choices []choice) {
	entries := make([]palette.Entry, len(choices))
	for i, choice := range choices {
		entries[i] = palette.Entry{Title: oneLine(choice.label), Detail: oneLine(choice.note), Run: choice.pick, Current: choice.current}
		if choice.current {
			entries[i].Icon, entries[i].IconColor = look.IconCheck, c.kit.Colors.Accent
		}
	}
	palette.Show(c.kit, control.CanvasOf(c), c.kit.Words.Text("composer.search"), "", entries)
}
