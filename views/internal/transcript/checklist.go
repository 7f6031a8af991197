package transcript

import (
	"strconv"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

func (t *Transcript) checklist(item *chat.Item) document.Block {
	colors := t.kit.Colors
	var steps []document.Block
	for _, step := range item.Steps {
		icon, c, style := iconBox, colors.Muted, t.tinted(colors.Text)
		switch step.State {
		case chat.Done:
			icon, c, style = iconTicked, colors.Done, t.quiet()
		case chat.Running:
			icon, c = iconCurrent, colors.Accent
		default:
		}
		steps = append(steps, document.Inset(document.Beside(icon, c, document.Literal(step.Text, style)), document.Margins{Top: 2, Bottom: 2}))
	}
	heading := &document.Line{
		Icon: look.IconList, IconColor: colors.Muted,
		Words:    []text.Span{{Text: t.kit.Words.Text("transcript.checklist"), Style: t.tinted(colors.Text)}},
		Trailing: t.small(Progress(t.kit.Words, item.Steps), colors.Muted),
	}
	if steps == nil {
		return document.Card(heading)
	}
	return document.Card(heading, document.Padded(document.Stack(steps...)))
}

// Progress says how many of a checklist's steps are done.
func Progress(words *i18n.Words, steps []chat.Step) string {
	done := 0
	for _, step := range steps {
		if step.State == chat.Done {
			done++
		}
	}
	return words.Fill("transcript.stepsDone", i18n.Args{"Done": strconv.Itoa(done), "All": strconv.Itoa(len(steps))})
}

// The marks are square, since round ones read as a choice to make.
const (
	iconBox    paint.Icon = `<rect x="4" y="4" width="16" height="16" rx="3"/>`
	iconTicked            = iconBox + `<path d="M8 12.3L10.8 15L16 9.3"/>`
	// iconCurrent marks the step that was reached. It is not the mark of work, as
	// a checklist stays in the history long after its turn.
	iconCurrent paint.Icon = `<path d="M4 12H20M13.5 5.5L20 12L13.5 18.5"/>`
)
