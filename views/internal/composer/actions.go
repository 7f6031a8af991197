package composer

import (
	"regexp"
	"slices"
	"strings"

	"orca/chat"
	"orca/i18n"
)

// commandShape matches a message that begins with what looks like a command.
// A second slash or a dot makes it a path.
var commandShape = regexp.MustCompile(`^/(\pL[\pL\pN_:-]*)(?:\s+|$)`)

// Action is a slash command that the window carries out, unless the agent has one of that name.
type Action struct {
	Name, Description string
	Run               func()
}

// action is an Action that may use the words after its name.
type action struct {
	chat.Command
	run func(call)
}

// call is a draft that names an action.
type call struct{ draft, rest string }

// actions returns those whose names the agent leaves free.
func (c *Composer) actions() []action {
	own := func(name, key string, run func(call)) action {
		return action{chat.Command{Name: name, Description: c.kit.Words.Text(key)}, run}
	}
	plain := func(run func()) func(call) {
		return func(called call) {
			c.leave(called, called.rest)
			run()
		}
	}
	all := []action{
		own("plan", "composer.startPlanning", c.plan),
		own("model", "composer.pickModel", c.picking(c.modelChoices, c.ShowModels)),
		own("effort", "composer.pickEffort", c.picking(c.effortChoices, c.ShowEfforts)),
		own("permissions", "composer.pickMode", c.picking(c.modeChoices, c.ShowModes)),
		own("status", "composer.usage", plain(c.ShowUsage)),
		own("usage", "composer.usage", plain(c.ShowUsage)),
	}
	for _, a := range c.Services.Actions {
		all = append(all, action{chat.Command{Name: a.Name, Description: a.Description}, plain(a.Run)})
	}
	return slices.DeleteFunc(all, func(a action) bool {
		return slices.ContainsFunc(c.offer.Commands, func(offered chat.Command) bool { return offered.Name == a.Name })
	})
}

// actionIn returns what carries out the action that a draft names, or nil.
func (c *Composer) actionIn(draft string) func() {
	match := commandShape.FindStringSubmatch(draft)
	if match == nil {
		return nil
	}
	if _, _, offered := c.offer.Invoked(draft); offered {
		return nil
	}
	for _, a := range c.actions() {
		if a.Name == match[1] {
			return func() { a.run(call{draft, draft[len(match[0]):]}) }
		}
	}
	return nil
}

// leave replaces a call with the words that it had no use for.
func (c *Composer) leave(called call, rest string) {
	if c.Content().Text == called.draft {
		c.fill(rest)
		c.changed()
	}
}

// plan leaves the draft whole unless it can switch, so that no second Enter sends the rest unplanned.
func (c *Composer) plan(called call) {
	c.withOffer(c.bar.mode, func() {
		i := slices.IndexFunc(c.offer.Modes, func(mode chat.Mode) bool { return mode.Access == chat.Plans })
		if i < 0 {
			c.kit.Tell(c.aboutAgent("composer.noPlanning"))
			return
		}
		c.setter(func(o *chat.Options) { o.Mode = c.offer.Modes[i].ID })()
		c.leave(called, called.rest)
	})
}

// picking returns an action that picks the choice that it is given, or else shows them all.
func (c *Composer) picking(list func(chat.Options) []choice, show func()) func(call) {
	return func(called call) {
		c.withOffer(c.bar.model, func() {
			wanted := strings.TrimSpace(called.rest)
			for _, choice := range list(inUse(c.summary.Record, c.offer)) {
				if wanted != "" && (strings.EqualFold(wanted, choice.id) || strings.EqualFold(wanted, choice.label)) {
					choice.pick()
					c.leave(called, "")
					return
				}
			}
			c.leave(called, called.rest)
			show()
		})
	}
}

// cautionFor returns what to say of a draft that looks like a command and would go as text.
func (c *Composer) cautionFor(draft string) string {
	match := commandShape.FindStringSubmatch(draft)
	if match == nil || c.actionIn(draft) != nil {
		return ""
	}
	_, completes := c.completion.list.Chosen()
	if _, _, offered := c.offer.Invoked(draft); offered || completes && c.completion.word.kind == commandWord {
		return ""
	}
	args := i18n.Args{"Command": "/" + match[1], "Agent": c.Agent().Title}
	if !c.commandsKnown() {
		return c.kit.Words.Fill("composer.maybeCommand", args)
	}
	return c.kit.Words.Fill("composer.noCommand", args)
}

func (c *Composer) updateCaution() {
	if said := c.cautionFor(c.editor.Start(longestWord)); said != c.caution.Text() {
		c.caution.SetText(said)
		c.intents.Resized()
		c.Refresh()
	}
}

func (c *Composer) cautionHeight(width float32) float32 {
	const gap = 6
	if c.caution.Text() == "" {
		return 0
	}
	return c.caution.HeightFor(width) + gap
}
