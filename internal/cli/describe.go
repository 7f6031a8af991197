package cli

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/i18n"
)

// description is an item in words, for a terminal or a Markdown file.
type description struct {
	title []string
	prose string   // Markdown
	exact []string // blocks that are no Markdown
	// number is the position of an item that a command can name, or 0.
	number chat.Position
}

func describe(words *i18n.Words, item chat.Item, agent string) description {
	d := description{title: []string{kindWords(words, item, agent), stateWords(words, item)}}
	if item.Kind == chat.KindMessage && !item.Steers || item.Kind == chat.KindSubagent || item.Kind == chat.KindTask {
		d.number = item.Position
	}
	if item.Card != nil && item.Card.Reason != "" {
		d.exact = append(d.exact, item.Card.Reason)
	}
	if tool := item.Tool; tool != nil {
		if item.Kind == chat.KindApproval { // a path alone doesn't say what would be done to it
			d.title = slices.Insert(d.title, 1, visible(toolWords(words, tool)))
		}
		if tool.Subagent != "" {
			d.title = append(d.title, words.Text("transcript.subagent")+" "+visible(tool.Subagent))
		}
		d.exact = append(d.exact, visible(tool.Subject), visible(tool.Input))
		for _, change := range tool.Changes {
			d.exact = append(d.exact, visible("--- "+change.Path+"\n+++ "+change.Path+"\n"+strings.ReplaceAll(change.Patch, "\r\n", "\n")))
		}
		if tool.ExitCode != nil && *tool.ExitCode != 0 {
			d.title = append(d.title, words.Fill("transcript.exit", i18n.Args{"Code": strconv.Itoa(*tool.ExitCode)}))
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
		d.exact = append(d.exact, strings.Join(explain(words, item.Cause), "\n"))
	}
	if d.title = append(d.title, words.Outcome(item.Envelope())); item.Envelope().Cause != nil {
		d.exact = append(d.exact, strings.Join(explain(words, item.Mail.Cause), "\n"))
	}
	d.title, d.exact = withoutEmpty(d.title), withoutEmpty(d.exact)
	return d
}

func withoutEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func kindWords(words *i18n.Words, item chat.Item, agent string) string {
	switch {
	case item.Kind == chat.KindMail:
		return mailTitle(words, item.Envelope())
	case item.Kind == chat.KindReply:
		return agent
	case item.Kind == chat.KindTool && item.Tool != nil:
		return toolWords(words, item.Tool)
	case item.Kind == chat.KindTurn && item.Turn != nil && !item.Open():
		return words.Verdict(item.Turn.Verdict, item.Ended.Sub(item.Began))
	}
	key, known := map[chat.Kind]string{
		chat.KindMessage: "cli.you", chat.KindReasoning: "transcript.thought", chat.KindTool: "transcript.use",
		chat.KindApproval: "card.unnamed", chat.KindQuestion: "card.question", chat.KindPlan: "card.plan",
		chat.KindChecklist: "transcript.checklist", chat.KindSubagent: "transcript.subagent", chat.KindTask: "transcript.task",
		chat.KindNote: "cli.note", chat.KindTurn: "transcript.working", chat.KindUnreadable: "transcript.unreadable",
	}[item.Kind]
	if !known {
		key = "transcript.unknownKind"
	}
	return words.Fill(key, i18n.Args{"Kind": string(item.Kind)})
}

func toolWords(words *i18n.Words, tool *chat.Tool) string {
	if key, ours := map[chat.Action]string{chat.StartWorker: "mail.startWorker", chat.SendMail: "mail.sendMail", chat.ListChats: "mail.listChats"}[tool.Action]; ours {
		return words.Text(key)
	}
	return cmp.Or(tool.Name, words.Text(cmp.Or(map[chat.Action]string{
		chat.Read: "transcript.read", chat.Search: "transcript.search", chat.Edit: "transcript.change",
		chat.Fetch: "transcript.fetch", chat.Delegate: "transcript.delegate",
	}[tool.Action], "transcript.use")))
}

// stateWords is empty for the states that go without saying.
func stateWords(words *i18n.Words, item chat.Item) string {
	key, worded := map[chat.State]string{
		chat.Queued: "transcript.queued", chat.NotSent: "transcript.notSent", chat.Unknown: "transcript.unconfirmed",
		chat.Pending: "transcript.waiting", chat.Answered: "transcript.answered", chat.Running: "transcript.running",
		chat.Errored: "transcript.failed", chat.Denied: "transcript.denied", chat.Cancelled: "transcript.cancelled",
	}[item.State]
	if !worded || item.Kind == chat.KindTurn {
		return ""
	}
	return words.Text(key)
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
		size := strconv.Itoa(image.Width) + "×" + strconv.Itoa(image.Height)
		lines = append(lines, words.Fill("cli.image", i18n.Args{"Name": oneLine(cmp.Or(image.Name, image.MediaType)), "Size": size}))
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

var (
	backticks = regexp.MustCompile("`+")
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>&#~]")
)

func escapeMarkdown(text string) string {
	return markup.ReplaceAllString(oneLine(text), `\$0`)
}

func (d description) markdown() string {
	blocks := []string{"## " + escapeMarkdown(strings.Join(d.title, " · ")), strings.TrimRight(d.prose, "\n")}
	for _, block := range d.exact {
		block = strings.TrimRight(plain(block), "\n")
		fence := "```"
		for _, run := range backticks.FindAllString(block, -1) {
			fence = max(fence, run+"`")
		}
		blocks = append(blocks, fence+"\n"+block+"\n"+fence)
	}
	return strings.Join(withoutEmpty(blocks), "\n\n")
}
