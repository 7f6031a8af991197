package cli

import (
	"strings"
	"time"

	"orca/chat"
	"orca/i18n"
)

// standing words a chat's options, what it has used, its limits and what it will do by itself.
func standing(words *i18n.Words, record chat.Record) []string {
	options, usage := record.InForce().Or(chat.Options{Model: record.Usage.Model}), record.Usage
	facts := []string{options.Model, options.Effort, options.Mode}
	if usage.ContextUsed > 0 && usage.ContextSize > 0 {
		facts = append(facts, words.Fill("cli.context", i18n.Percent(float64(usage.ContextUsed)/float64(usage.ContextSize))))
	}
	if usage.CostUSD > 0 {
		facts = append(facts, words.Dollars(usage.CostUSD))
	}
	if record.Workers {
		facts = append(facts, words.Text("mail.workers"))
	}
	lines := []string{oneLine(strings.Join(withoutEmpty(facts), " · ")), pendingWords(words, record.Pending())}
	for _, limit := range record.Limits {
		lines = append(lines, limitWords(words, limit))
	}
	lines = append(lines, goalWords(words, record.Goal))
	if later := record.Later; later != nil {
		lines = append(lines, words.Fill("cli.later", i18n.Args{"Time": words.Moment(later.At), "Text": oneLine(later.Text)}))
	}
	return withoutEmpty(lines)
}

// pendingWords is empty unless some options wait for the next turn.
func pendingWords(words *i18n.Words, pending chat.Options) string {
	if pending == (chat.Options{}) {
		return ""
	}
	named := withoutEmpty([]string{pending.Model, pending.Effort, pending.Mode})
	return words.Fill("cli.pending", i18n.Args{"Options": oneLine(strings.Join(named, " · "))})
}

// limitWords is empty for a limit that has reset since it was reported.
func limitWords(words *i18n.Words, limit chat.Limit) string {
	parts := []string{words.Fill("cli.limit", i18n.Percent(limit.Used))}
	if limit.Window > 0 {
		parts[0] += " (" + words.Age(limit.Window) + ")"
	}
	if !limit.Resets.IsZero() {
		if limit.Resets.Before(time.Now()) {
			return ""
		}
		parts = append(parts, words.Fill("refusal.resets", i18n.Args{"Time": words.Moment(limit.Resets)}))
	}
	return strings.Join(parts, " · ")
}
