package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/internal/describe"
)

// description is an item in words, for a terminal.
type description struct {
	title []string
	prose string   // Markdown
	exact []string // blocks that are no Markdown
	// number is the position of an item that a command can name, or 0.
	number chat.Position
}

func inWords(words *i18n.Words, item chat.Item, agent string) description {
	d := description{title: []string{describe.Kind(words, item, agent), describe.State(words, item)}}
	if item.Kind == chat.KindMail {
		d.title[0] = mailTitle(words, item.Envelope())
	}
	if item.Kind == chat.KindMessage && !item.Steers || item.Kind == chat.KindSubagent || item.Kind == chat.KindTask {
		d.number = item.Position
	}
	if item.Card != nil && item.Card.Reason != "" {
		d.exact = append(d.exact, item.Card.Reason)
	}
	if tool := item.Tool; tool != nil {
		if item.Kind == chat.KindApproval { // a path alone doesn't say what would be done to it
			d.title = slices.Insert(d.title, 1, visible(describe.Tool(words, tool)))
		}
		d.title = append(d.title, describe.Caller(words, tool), describe.Exit(words, tool))
		d.exact = append(d.exact, visible(tool.Subject), visible(tool.Input))
		for _, change := range tool.Changes {
			d.exact = append(d.exact, visible("--- "+change.Path+"\n+++ "+change.Path+"\n"+strings.ReplaceAll(change.Patch, "\r\n", "\n")))
		}
	}
	d.exact = append(d.exact, item.Title, checklist(item.Steps), pictures(words, item.Images))
	if slices.Contains([]chat.Kind{chat.KindMessage, chat.KindReply, chat.KindReasoning, chat.KindPlan}, item.Kind) {
		d.prose = item.Text
	} else {
		d.exact = append(d.exact, item.Text)
	}
	if item.Card != nil {
		d.exact = append(d.exact, cardLines(item))
	}
	if item.Cause != nil {
		d.exact = append(d.exact, strings.Join(words.Explain(item.Cause), "\n"))
	}
	if d.title = append(d.title, words.Outcome(item.Envelope())); item.Envelope().Cause != nil {
		d.exact = append(d.exact, strings.Join(words.Explain(item.Mail.Cause), "\n"))
	}
	d.title, d.exact = withoutEmpty(d.title), withoutEmpty(d.exact)
	return d
}

func withoutEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func checklist(steps []chat.Step) string {
	var lines []string
	for _, step := range steps {
		box := "[ ] "
		switch step.State {
		case chat.Done:
			box = "[x] "
		case chat.Running:
			box = "[>] "
		}
		lines = append(lines, box+step.Text)
	}
	return strings.Join(lines, "\n")
}

func pictures(words *i18n.Words, images []chat.Image) string {
	var lines []string
	for _, image := range images {
		lines = append(lines, describe.Picture(words, image))
	}
	return strings.Join(lines, "\n")
}

// cardLines gives a card's questions, and its answer or else what `chat answer` takes.
func cardLines(item chat.Item) string {
	var lines []string
	answer := cmp.Or(item.Card.Answer, &chat.Answer{})
	for i, question := range item.Card.Questions {
		lines = append(lines, question.Text)
		for _, option := range question.Options {
			lines = append(lines, "○ "+strings.Join(withoutEmpty([]string{option.Label, option.Description}), ": "))
		}
		if i < len(answer.Replies) {
			lines = append(lines, "→ "+strings.Join(answer.Replies[i], ", "))
		}
	}
	for _, choice := range item.Card.Choices {
		line := strings.Join(withoutEmpty([]string{string(choice.Effect), visible(choice.Scope), string(choice.Reach), answer.Reason}), ": ")
		if item.State == chat.Pending {
			lines = append(lines, "○ "+line)
		} else if choice.ID == answer.Choice {
			lines = append(lines, "→ "+line)
		}
	}
	return strings.Join(lines, "\n")
}

// text indents all but the title, so that no agent's words can pass for another item.
func (d description) text() string {
	var text strings.Builder
	text.WriteString(oneLine(strings.Join(d.title, " · ")))
	if d.number > 0 {
		text.WriteString(" · #" + strconv.FormatInt(int64(d.number), 10))
	}
	for _, block := range append([]string{d.prose}, d.exact...) {
		for line := range strings.Lines(strings.TrimRight(plain(block), "\n")) {
			text.WriteString("\n  " + strings.TrimSuffix(line, "\n"))
		}
	}
	return text.String()
}
