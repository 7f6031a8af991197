package transcript

import (
	"strconv"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

func (t *Transcript) reasoning(item *chat.Item) document.Block {
	words := t.kit.Words
	what := words.Text("transcript.thought")
	switch {
	case t.running(item):
		what = words.Text("transcript.thinking")
	case !item.Began.IsZero() && !item.Ended.IsZero():
		what = words.Fill("transcript.thoughtFor", i18n.Args{"Took": words.Duration(item.Ended.Sub(item.Began))})
	}
	return t.opening(item, t.line(look.IconThought, what, ""), item.Text != "", func() document.Block {
		return t.markdown(item, t.quiet())
	})
}

// task is a subagent or a background task.
func (t *Transcript) task(item *chat.Item) document.Block {
	line := t.line(look.IconAgent, t.kit.Words.Text("transcript.subagent"), item.Title)
	if item.Kind == chat.KindTask {
		line = t.line(look.IconTerminal, t.kit.Words.Text("transcript.task"), item.Title)
	}
	if line.Trailing = t.outcome(item); item.State == chat.Done {
		line.Trailing = t.small(t.kit.Words.Text("transcript.done"), t.kit.Colors.Muted)
	}
	if !t.open(item) && item.Text != "" && (item.State == chat.Errored || t.running(item)) {
		line.After, line.OnTap = chevron(false), t.flip(item)
		latest := strings.TrimSpace(lastLines(item.Text, 1))
		return document.Stack(line, hanging(&document.Line{Words: t.small(document.Printed(latest), t.kit.Colors.Muted)}, 0))
	}
	return t.opening(item, line, item.Text != "", func() document.Block {
		if item.Kind == chat.KindTask {
			return document.Panel(document.Terminal(trimEnd(item.Text)))
		}
		return t.markdown(item, t.tinted(t.kit.Colors.Text))
	})
}

func (t *Transcript) checklist(item *chat.Item) document.Block {
	colors := t.kit.Colors
	var steps []document.Block
	done := 0
	for _, step := range item.Steps {
		icon, c, style := look.IconIdle, colors.Muted, t.tinted(colors.Text)
		switch step.State {
		case chat.Done:
			icon, c, style = look.IconDone, colors.Done, t.quiet()
			done++
		case chat.Running:
			icon, c = iconCurrent, colors.Accent
		default:
		}
		steps = append(steps, document.Inset(document.Beside(icon, c, document.Literal(step.Text, style)), document.Margins{Top: 2, Bottom: 2}))
	}
	heading := &document.Line{
		Icon: look.IconList, IconColor: colors.Muted,
		Words: []text.Span{{Text: t.kit.Words.Text("transcript.checklist"), Style: t.tinted(colors.Text)}},
		Trailing: t.small(t.kit.Words.Fill("transcript.stepsDone",
			i18n.Args{"Done": strconv.Itoa(done), "All": strconv.Itoa(len(steps))}), colors.Muted),
	}
	if steps == nil {
		return document.Card(heading)
	}
	return document.Card(heading, document.Padded(document.Stack(steps...)))
}

// iconCurrent marks the step that was reached. It is not the mark of work, as
// a checklist stays in the history long after its turn.
const iconCurrent = look.IconIdle + `<circle cx="12" cy="12" r="3.5" fill="currentColor"/>`
