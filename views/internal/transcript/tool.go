package transcript

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// tool keeps a subagent's call to one line that opens, since the subagent's own row lists it too.
func (t *Transcript) tool(item *chat.Item) document.Block {
	tool := toolOf(item)
	if tool.Subagent == "" {
		return t.toolRow(item, tool)
	}
	line := t.line(look.IconAgent, Brief(tool.Subagent), t.subject(tool))
	if tool.Action == chat.Run {
		t.asCommand(line)
	}
	line.Trailing = t.approved(item, t.outcome(item))
	return t.opening(item, line, true, func() document.Block {
		if card := t.approvals.byCall[item.Position]; card != nil && saysMore(card) {
			return document.Stack(t.toolRow(item, tool), t.cardInFull(card))
		}
		return t.toolRow(item, tool)
	})
}

// asCommand sets a line's subject, if it has one, as code with nothing invisible in it.
func (t *Transcript) asCommand(line *document.Line) {
	if last := &line.Words[len(line.Words)-1]; len(line.Words) > 1 {
		line.Words[0].Text += "  "
		last.Text, last.Style = document.Revealed(strings.TrimSpace(last.Text)), t.kit.Code()
	}
}

func (t *Transcript) toolRow(item *chat.Item, tool chat.Tool) document.Block {
	switch {
	case tool.Action == chat.Run:
		return t.command(item, tool)
	case len(tool.Changes) > 0:
		return t.edit(item, tool)
	default:
		return t.call(item, tool)
	}
}

// call is a line that opens to its input and output. A failure shows why
// without being opened.
func (t *Transcript) call(item *chat.Item, tool chat.Tool) document.Block {
	icon, key := look.IconTool, "transcript.use"
	switch tool.Action {
	case chat.Read:
		icon, key = look.IconFile, "transcript.read"
	case chat.Search:
		icon, key = look.IconSearch, "transcript.search"
	case chat.Edit:
		icon, key = look.IconPencil, "transcript.change"
	case chat.Fetch:
		icon, key = look.IconGlobe, "transcript.fetch"
	case chat.Delegate:
		icon, key = look.IconAgent, "transcript.delegate"
	case chat.StartWorker:
		icon, key, tool.Name = IconWorkers, "mail.startWorker", ""
	case chat.SendMail:
		icon, key, tool.Name = IconMail, "mail.sendMail", ""
	case chat.ListChats:
		icon, key, tool.Name = look.IconChat, "mail.listChats", ""
	default:
	}
	line := t.line(icon, t.kit.Words.Text(key), t.subject(tool))
	if icon == look.IconTool && tool.Name != "" {
		line = t.line(icon, Brief(tool.Name), tool.Subject)
	}
	line.Trailing = t.approved(item, t.outcome(item))
	if item.State == chat.Errored && item.Text != "" && !t.open(item) {
		line.After, line.OnTap = chevron(false), t.flip(item)
		return document.Stack(line, hanging(document.Panel(t.output(item)), 4))
	}
	subject := t.subject(tool)
	long := len(subject) > 2*fitsHeading || Brief(subject) != subject
	return t.opening(item, line, item.Text != "" || tool.Input != "" || long, func() document.Block {
		var parts []document.Block
		if long {
			parts = append(parts, document.Literal(subject, t.kit.Code()))
		}
		if tool.Input != "" {
			parts = append(parts, document.Code(tool.Input, "json"))
		}
		if item.Text != "" {
			parts = append(parts, document.Terminal(trimEnd(item.Text)))
		}
		return document.Panel(parts...)
	})
}

// subject returns what a call is about, with a path as seen from the folder.
func (t *Transcript) subject(tool chat.Tool) string {
	if (tool.Action == chat.Read || tool.Action == chat.Edit) && len(tool.Subject) <= text.MaxParagraph {
		return cmp.Or(document.Relative(tool.Subject, t.dir), tool.Name)
	}
	return cmp.Or(tool.Subject, tool.Name)
}

// fitsHeading is the longest command that a narrow window's heading shows whole.
const fitsHeading = 40

func (t *Transcript) command(item *chat.Item, tool chat.Tool) document.Block {
	colors, command := t.kit.Colors, cmp.Or(tool.Subject, tool.Name)
	heading := &document.Line{
		Icon: look.IconTerminal, IconColor: colors.Muted, Trailing: t.outcome(item),
		Words: []text.Span{{Text: document.Revealed(Brief(command)), Style: t.kit.Code()}},
	}
	if tool.ExitCode != nil && (item.State == chat.Done || item.State == chat.Errored) {
		c := colors.Muted
		if *tool.ExitCode != 0 || item.State == chat.Errored {
			c = colors.Failed
		}
		heading.Trailing = t.small(t.kit.Words.Fill("transcript.exit", i18n.Args{"Code": strconv.Itoa(*tool.ExitCode)}), c)
	}
	heading.Trailing = t.approved(item, heading.Trailing)
	long := len(command) > fitsHeading || Brief(command) != command
	if long || item.Clipped || isLong(item.Text) {
		heading.After, heading.OnTap = chevron(t.open(item)), t.flip(item)
	}
	var parts []document.Block
	if long && t.open(item) {
		parts = append(parts, document.Padded(document.Literal(command, t.kit.Code())))
	}
	if trimEnd(item.Text) != "" {
		parts = append(parts, document.Padded(t.output(item)))
	}
	return document.Card(heading, parts...)
}

// edit is a card for each changed file. One that was not made, or not yet,
// shows its diff only when asked.
func (t *Transcript) edit(item *chat.Item, tool chat.Tool) document.Block {
	made := item.State == chat.Done
	var cards []document.Block
	for i, change := range tool.Changes {
		heading := t.fileLine(change)
		if outcome := t.outcome(item); outcome != nil {
			heading.Trailing = outcome
		}
		heading.Trailing = t.approved(item, heading.Trailing)
		var parts []document.Block
		if !made {
			heading.After, heading.OnTap, heading.Hint = chevron(t.open(item)), t.flip(item), ""
		}
		if change.Patch != "" && (made || t.open(item)) {
			parts = append(parts, t.diff(item, change))
		}
		if item.State == chat.Errored && item.Text != "" && i == len(tool.Changes)-1 {
			parts = append(parts, document.Padded(t.output(item)))
		}
		card := document.Card(heading, parts...)
		if i > 0 {
			card = document.Apart(card, gap)
		}
		cards = append(cards, card)
	}
	return document.Stack(cards...)
}

// running reports whether an item is known to be at work. What a crash left
// open is not.
func (t *Transcript) running(item *chat.Item) bool {
	return item.State == chat.Running && t.status.Status != ""
}

// outcome words any state but success.
func (t *Transcript) outcome(item *chat.Item) []text.Span {
	words, colors := t.kit.Words, t.kit.Colors
	switch {
	case t.running(item) && t.status.Status == chat.Waiting && item.Kind == chat.KindTool:
		return t.small(words.Text("transcript.unfinished"), colors.Muted) // it may be the one that awaits approval
	case t.running(item):
		return t.small(words.Text("transcript.running"), colors.Accent)
	case item.State == chat.Running:
		return t.small(words.Text("transcript.unfinished"), colors.Muted)
	case item.State == chat.Errored:
		return t.small(words.Text("transcript.failed"), colors.Failed)
	case item.State == chat.Denied:
		return t.small(words.Text("transcript.denied"), colors.Attention)
	case item.State == chat.Cancelled:
		return t.small(words.Text("transcript.cancelled"), colors.Muted)
	case item.State == chat.Done || item.State == "":
		return nil
	default: // a newer host's
		return t.small(words.Text("reach.unknownState"), colors.Muted)
	}
}

func (t *Transcript) small(words string, c color.NRGBA) []text.Span {
	return []text.Span{{Text: words, Style: text.Style{Size: look.SmallSize, Color: c}}}
}

// runLine counts a run's calls.
func (t *Transcript) runLine(run []*chat.Item) *document.Line {
	words := t.kit.Words
	files, searches := map[string]bool{}, 0
	var trailing []text.Span
	var subagents []string
	for _, item := range run {
		if delegated(item) && !slices.Contains(subagents, item.Tool.Subagent) {
			subagents = append(subagents, item.Tool.Subagent)
		}
		if item.Tool.Action == chat.Read {
			files[item.Tool.Subject] = true
		} else {
			searches++
		}
		if item.State == chat.Running {
			trailing = t.outcome(item)
		}
	}
	var what string
	switch {
	case subagents != nil:
		what = words.Count("transcript.subagentCalls", len(run)) + "  ·  " + Brief(strings.Join(subagents, ", "))
	case searches == 0:
		what = words.Count("transcript.readFiles", len(files))
	case len(files) == 0:
		what = words.Count("transcript.searched", searches)
	default:
		what = words.Fill("transcript.readAndSearched", i18n.Args{
			"Read": words.Count("transcript.readFiles", len(files)), "Searched": words.Count("transcript.alsoSearched", searches),
		})
	}
	line := t.line(chevron(t.runOpen(run)), what, "")
	line.OnTap, line.Trailing = t.flipRun(run), trailing
	return line
}
