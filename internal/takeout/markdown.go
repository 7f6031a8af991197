package takeout

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/i18n"
	"orca/internal/chatfile"
	"orca/internal/describe"
)

const (
	dot = " · "
	// longestSubject is how many characters of a command or a path go in a call's one line.
	longestSubject = 100
)

// document is a chat in GitHub's Markdown, written item by item.
type document struct {
	out    *bufio.Writer
	words  *i18n.Words
	agents []chat.Agent

	record  chat.Record
	agent   string // its title
	speaker string // of the last heading
	working bool   // a turn has yet to end
}

func newDocument(to io.Writer, words *i18n.Words, agents []chat.Agent) *document {
	return &document{out: bufio.NewWriterSize(to, 64<<10), words: words, agents: agents}
}

func (d *document) visitor() chatfile.Visitor {
	return chatfile.Visitor{
		Record: d.begin,
		Item:   func(item chat.Item, _ json.RawMessage) error { return d.add(item) },
		Lost:   func(int, bool) error { return d.add(chat.Item{Kind: chat.KindUnreadable}) },
	}
}

func (d *document) begin(record chat.Record) error {
	d.record, d.agent = record, record.Agent
	if i := slices.IndexFunc(d.agents, func(agent chat.Agent) bool { return agent.Name == record.Agent }); i >= 0 {
		d.agent = d.agents[i].Title
	}
	d.agent = cmp.Or(d.agent, d.words.Text("refusal.theAgent"))
	facts := []string{inline(d.agent), inline(cmp.Or(record.Usage.Model, record.InForce().Model))}
	if record.Project != "" {
		facts = append(facts, code(filepath.Base(record.Project)))
	}
	if record.Worktree != nil {
		facts = append(facts, code(record.Worktree.Branch))
	}
	if !record.Created.IsZero() {
		facts = append(facts, record.Created.Local().Format(time.DateOnly))
	}
	_, _ = d.out.WriteString("# " + inline(cmp.Or(record.Name, d.words.Text("chatpane.unnamed"))) + "\n") // its error stays
	return d.write(joined(dot, facts...))
}

func (d *document) add(item chat.Item) error {
	var heading string
	switch item.Kind {
	case chat.KindTurn:
		if item.Open() { // it stands at its beginning
			d.working = true
			return nil
		}
	case chat.KindMessage, chat.KindMail:
		d.speaker = describe.Kind(d.words, item, d.agent)
		heading = "## " + inline(joined(dot, d.speaker, describe.State(d.words, item), d.words.Outcome(item.Envelope())))
	case chat.KindNote, chat.KindUnreadable:
	default:
		if d.speaker != d.agent {
			d.speaker, heading = d.agent, "## "+inline(d.agent)
		}
	}
	return d.write(heading, d.body(item), d.pictures(item.Images), d.cause(item.Cause), d.cause(item.Envelope().Cause))
}

func (d *document) close() error {
	if d.working {
		_ = d.write(aside(d.words.Text("transcript.working"))) // Flush has its error
	}
	return d.out.Flush()
}

func (d *document) write(blocks ...string) (err error) {
	for _, block := range blocks {
		if block != "" {
			_, err = fmt.Fprintf(d.out, "\n%s\n", block)
		}
	}
	return err
}

func (d *document) body(item chat.Item) string {
	kind, state := describe.Kind(d.words, item, d.agent), describe.State(d.words, item)
	switch item.Kind {
	case chat.KindMessage, chat.KindMail:
		return quoted(item.Text)
	case chat.KindReply:
		return prose(item.Text)
	case chat.KindReasoning:
		if strings.TrimSpace(item.Text) == "" {
			return ""
		}
		return folded(inHTML("", kind), prose(item.Text))
	case chat.KindTool:
		return d.call(item, inHTML("b", kind), state)
	case chat.KindApproval:
		return joined("\n\n", d.call(item, inHTML("b", kind), d.decision(item)), quoted(answerOf(item).Reason))
	case chat.KindPlan:
		return joined("\n\n", prose(item.Text), aside(d.decision(item)), quoted(answerOf(item).Reason))
	case chat.KindQuestion:
		return d.questions(item)
	case chat.KindChecklist:
		return steps(item.Steps)
	case chat.KindSubagent, chat.KindTask:
		return folded(joined(dot, inHTML("b", kind), inHTML("", item.Title), inHTML("", state)), steps(item.Steps), fenced("text", item.Text))
	case chat.KindTurn:
		return joined("\n\n", aside(kind), d.files(cmp.Or(item.Turn, &chat.Turn{}).Files))
	case chat.KindNote:
		return fenced("text", item.Text)
	default:
		return joined("\n\n", aside(kind), fenced("text", joined("\n", item.Title, item.Text)))
	}
}

// call is a tool call, made or asked for, as one line that opens to the rest.
func (d *document) call(item chat.Item, title, outcome string) string {
	tool := cmp.Or(item.Tool, &chat.Tool{})
	subject, language := describe.Visible(tool.Subject), "text"
	switch tool.Action {
	case chat.Run:
		language = "sh"
	case chat.Read, chat.Edit:
		subject = describe.Visible(d.relative(tool.Subject))
	}
	var blocks []string
	if short := shortened(subject); short != subject {
		blocks, subject = append(blocks, fenced(language, subject)), short
	}
	if item.Card != nil {
		blocks = append(blocks, quoted(item.Card.Reason))
	}
	blocks = append(blocks, fenced("json", describe.Visible(tool.Input)))
	var total chat.Change
	for _, change := range tool.Changes {
		path, patch := d.relative(change.Path), strings.ReplaceAll(change.Patch, "\r\n", "\n")
		blocks = append(blocks, fenced("diff", describe.Visible("--- "+path+"\n+++ "+path+"\n"+patch)))
		total.Added, total.Removed = total.Added+change.Added, total.Removed+change.Removed
	}
	summary := joined(dot, joined(" ", title, inHTML("code", subject)), counts(total), inHTML("", outcome),
		inHTML("", describe.Exit(d.words, tool)), inHTML("", describe.Caller(d.words, tool)))
	return folded(summary, append(blocks, fenced("text", item.Text))...)
}

// shortened returns the text itself if one line shows it exactly.
func shortened(text string) string {
	first, _, more := strings.Cut(text, "\n")
	if start := fmt.Sprintf("%.*s", longestSubject, first); more || start != first {
		return start + "…"
	}
	return describe.OneLine(text)
}

// relative keeps the reader's own folders out of the paths that Orca adds.
func (d *document) relative(path string) string {
	if rest, inside := strings.CutPrefix(path, d.record.Dir); inside && d.record.Dir != "" && len(rest) > 1 && strings.ContainsAny(rest[:1], `/\`) {
		return rest[1:]
	}
	return path
}

func counts(change chat.Change) string {
	if change.Added+change.Removed == 0 {
		return ""
	}
	return fmt.Sprintf("+%d −%d", change.Added, change.Removed)
}

func (d *document) files(changes []chat.Change) string {
	var lines []string
	for _, change := range changes {
		lines = append(lines, "- "+joined(" ", code(d.relative(change.Path)), counts(change)))
	}
	return strings.Join(lines, "\n")
}

func answerOf(item chat.Item) chat.Answer {
	if item.Card == nil || item.Card.Answer == nil {
		return chat.Answer{}
	}
	return *item.Card.Answer
}

// decision words how an approval or a plan was answered.
func (d *document) decision(item chat.Item) string {
	choice, _ := cmp.Or(item.Card, &chat.Card{}).Choice(answerOf(item).Choice)
	keys := map[chat.Effect]string{
		chat.Allow: "transcript.allowed", chat.AllowAlways: "transcript.allowedAlways", chat.AllowEdits: "transcript.allowedEdits",
		chat.Deny: "transcript.denied", chat.DenyAlways: "transcript.deniedAlways",
	}
	if choice.Reach == chat.ThisProcess {
		keys[chat.AllowAlways] = "transcript.allowedUntilRestart"
	}
	if item.Kind == chat.KindPlan {
		keys[chat.Allow], keys[chat.AllowEdits], keys[chat.Deny] = "transcript.planApproved", "transcript.planApprovedEdits", "transcript.planReturned"
	}
	if key, known := keys[choice.Effect]; known && item.State == chat.Answered {
		return joined(dot, d.words.Text(key), describe.Visible(choice.Scope))
	}
	return describe.State(d.words, item)
}

func (d *document) questions(item chat.Item) string {
	var blocks []string
	replies := answerOf(item).Replies
	for i, question := range cmp.Or(item.Card, &chat.Card{}).Questions {
		var given []string
		if i < len(replies) {
			given = slices.Clone(replies[i])
		}
		var lines []string
		for _, option := range question.Options {
			lines = append(lines, box(slices.Contains(given, option.Label), joined(": ", option.Label, option.Description)))
			given = slices.DeleteFunc(given, func(reply string) bool { return reply == option.Label })
		}
		blocks = append(blocks, emphasized("**", question.Text), strings.Join(lines, "\n"), quoted(strings.Join(given, "\n")))
	}
	if item.State != chat.Answered {
		blocks = append(blocks, aside(describe.State(d.words, item)))
	} else if len(replies) == 0 {
		blocks = append(blocks, aside(d.words.Text("transcript.skipped")))
	}
	return joined("\n\n", blocks...)
}

func steps(all []chat.Step) string {
	var lines []string
	for _, step := range all {
		lines = append(lines, box(step.State == chat.Done, step.Text))
	}
	return strings.Join(lines, "\n")
}

func box(ticked bool, text string) string {
	if ticked {
		return "- [x] " + inline(text)
	}
	return "- [ ] " + inline(text)
}

func (d *document) pictures(images []chat.Image) string {
	var lines []string
	for _, image := range images {
		lines = append(lines, aside(describe.Picture(d.words, image)))
	}
	return strings.Join(lines, "  \n")
}

func (d *document) cause(cause *chat.Refusal) string {
	if cause == nil {
		return ""
	}
	return joined("\n\n", aside(d.words.Refusal(cause)), fenced("text", strings.Join(d.words.Particulars(cause), "\n")))
}

// aside is a line in Orca's own voice.
func aside(text string) string { return emphasized("*", text) }

func emphasized(mark, text string) string {
	if text = inline(text); text == "" {
		return ""
	}
	return mark + text + mark
}
