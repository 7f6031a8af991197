package composer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
)

// meterWords is what the meter says, and what it says where room is short.
type meterWords struct {
	full, brief, short string
	high               bool // the context or a limit is nearly spent
}

// describeMeter leaves out what the agent hasn't reported. It names the
// fullest limit if that is nearly spent.
func describeMeter(words *i18n.Words, record chat.Record, now time.Time) (said meterWords) {
	var parts []string
	var cost string
	context := contextShare(record.Usage)
	if context > 0 {
		parts = append(parts, words.Fill("composer.context", i18n.Percent(context)))
		said.short, said.high = words.Fill("composer.percent", i18n.Percent(context)), context >= control.HighShare
	}
	if record.Usage.CostUSD > 0 {
		cost = words.Dollars(record.Usage.CostUSD)
		parts = append(parts, cost)
	}
	if limits := running(record.Limits, now); len(limits) > 0 {
		fullest := slices.MaxFunc(limits, func(a, b chat.Limit) int { return cmp.Compare(a.Used, b.Used) })
		if fullest.Used >= control.HighShare {
			parts = append(parts, limitWords(words, fullest))
			said.short, said.high = words.Fill("composer.percent", i18n.Percent(max(context, fullest.Used))), true
		}
	}
	said.full = strings.Join(parts, " · ")
	said.brief = strings.Trim(said.short+" · "+cost, " ·")
	said.short = cmp.Or(said.short, cost)
	return said
}

// Tick lets a limit go from the meter once it has reset.
func (c *Composer) Tick() {
	if len(c.summary.Limits) > 0 {
		c.bar.meterWords = describeMeter(c.kit.Words, c.summary.Record, c.Now())
	}
	c.updateBar()
}

// running leaves out the limits that have reset since they were reported.
func running(limits []chat.Limit, now time.Time) []chat.Limit {
	return slices.DeleteFunc(slices.Clone(limits), func(limit chat.Limit) bool { return !limit.Resets.IsZero() && !limit.Resets.After(now) })
}

func contextShare(usage chat.Usage) float64 {
	if usage.ContextSize <= 0 {
		return 0
	}
	return float64(usage.ContextUsed) / float64(usage.ContextSize)
}

func limitWords(words *i18n.Words, limit chat.Limit) string {
	args := i18n.Percent(limit.Used)
	if limit.Window < time.Minute {
		return words.Fill("composer.limit", args)
	}
	args["Window"] = words.Age(limit.Window)
	return words.Fill("composer.windowLimit", args)
}

// ShowUsage shows all that the agent has reported of its context, cost and limits.
func (c *Composer) ShowUsage() {
	words, usage := c.kit.Words, c.summary.Usage
	var items []*fyne.MenuItem
	notes := map[*fyne.MenuItem]control.Note{}
	add := func(label string, note control.Note) {
		item := &fyne.MenuItem{Label: label}
		items, notes[item] = append(items, item), note
	}
	if share := contextShare(usage); share > 0 {
		tokens := words.Fill("composer.tokens", i18n.Args{"Used": words.Number(usage.ContextUsed), "Size": words.Number(usage.ContextSize)})
		add(words.Fill("composer.context", i18n.Percent(share)), control.Note{Text: tokens, Share: share})
	}
	for _, limit := range running(c.summary.Limits, c.Now()) {
		note := control.Note{Share: limit.Used}
		if !limit.Resets.IsZero() {
			note.Text = words.Fill("composer.resets", i18n.Args{"When": words.When(limit.Resets, c.Now())})
		}
		add(limitWords(words, limit), note)
	}
	if usage.CostUSD > 0 {
		add(words.Dollars(usage.CostUSD), control.Note{Text: c.aboutAgent("composer.costNote")})
	}
	c.Focus()
	switch menu := control.NewNotedMenu(c.kit, items, notes); {
	case len(items) == 0:
		c.kit.Tell(c.aboutAgent("composer.noUsage"))
	case c.bar.shown.meter.full == "":
		menu.ShowAbove(c)
	default:
		menu.ShowAbove(c.bar.meter)
	}
}
