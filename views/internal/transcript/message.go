package transcript

import (
	"image/color"
	"strings"

	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// IconSteer is an arrow that turns aside.
const IconSteer paint.Icon = `<path d="M4.5 4.5V11Q4.5 15 8.5 15H19.5M14.5 10L19.5 15L14.5 20"/>`

func (t *Transcript) message(item *chat.Item) document.Block {
	colors := t.kit.Colors
	blocks := []document.Block{document.WithActions(t.written(item), t.waysBack(item)...)}
	switch {
	case item.State == chat.Queued:
		blocks = append(blocks, t.caption(look.IconClock, "transcript.queued"))
	case item.State == chat.Sent && item.Steers:
		blocks = append(blocks, t.caption(look.IconClock, "transcript.steering"))
	case item.State == chat.Accepted && item.Steers:
		blocks = append(blocks, t.caption(IconSteer, "transcript.steered"))
	case item.State == chat.NotSent:
		blocks = append(blocks, t.undelivered(item, colors.Failed, "transcript.notSent"))
	case item.State == chat.Unknown:
		blocks = append(blocks, t.undelivered(item, colors.Attention, "transcript.unconfirmed"))
	}
	return document.Stack(blocks...)
}

// written is a message's images over its text.
func (t *Transcript) written(item *chat.Item) document.Block {
	bubble, images := document.Bubble(t.kit, item.Text), item.Images
	if len(images) == 0 {
		return bubble
	}
	pictures := document.Pictures(t.gallery, images, func(index int) { t.OnShowImages(images, index) })
	if strings.TrimSpace(item.Text) == "" {
		return pictures
	}
	return document.Stack(pictures, document.Inset(bubble, document.Margins{Top: 6}))
}

// caption is a few quiet words beneath a message.
func (t *Transcript) caption(icon paint.Icon, key string) document.Block {
	muted := t.kit.Colors.Muted
	line := &document.Line{Icon: icon, IconColor: muted, Right: true, Aside: true, Words: t.small(t.kit.Words.Text(key), muted)}
	return document.Inset(line, document.Margins{Top: 2, Right: 4})
}

// undelivered says why a message may not have reached the agent, and offers
// the ways on.
func (t *Transcript) undelivered(item *chat.Item, c color.NRGBA, key string) document.Block {
	words, position, written := t.kit.Words, item.Position, chat.Content{Text: item.Text, Images: item.Images}
	again := func(label string, callback *func(chat.Position)) document.Button {
		return document.Button{Label: label, OnTap: func() {
			call(*callback, position)
			t.ToEnd()
		}}
	}
	var buttons document.Buttons
	var blocks []document.Block
	if item.Cause != nil {
		blocks = append(blocks, t.refusal(item.Cause, t.kit.Colors.Text))
		switch item.Cause.Reason {
		case chat.SessionLost:
			buttons = append(buttons, again(words.Text("transcript.startAfresh"), &t.OnStartAfresh))
		case chat.FolderMissing:
			buttons = append(buttons, again(words.Text("transcript.pickFolder"), &t.OnPickFolder))
		default:
		}
	}
	if item.State == chat.Unknown {
		blocks = append(blocks, document.Literal(words.Text("transcript.mayHaveArrived"), t.quiet()))
	}
	buttons = append(buttons, again(words.Text("transcript.retry"), &t.OnRetry))
	if item.Kind == chat.KindMessage { // mail is not the user's to edit
		buttons = append(buttons, document.Button{Label: words.Text("transcript.edit"), OnTap: func() { call(t.OnEdit, written) }})
	}
	if blocks == nil {
		blocks = append(blocks, buttons)
	} else {
		blocks = append(blocks, document.Inset(buttons, document.Margins{Top: gap}))
	}
	heading := &document.Line{Icon: look.IconWarning, IconColor: c, Words: []text.Span{{Text: words.Text(key), Style: t.tinted(c)}}}
	return document.Inset(document.Card(heading, document.Padded(document.Stack(blocks...))), document.Margins{Top: gap})
}

// refusal is a cause's words, with its particulars beneath.
func (t *Transcript) refusal(cause *chat.Refusal, c color.NRGBA) document.Block {
	blocks := []document.Block{document.Literal(t.kit.Words.Refusal(cause), t.tinted(c))}
	for _, line := range t.kit.Words.Particulars(cause) {
		blocks = append(blocks, document.Inset(document.Literal(line, t.kit.Small()), document.Margins{Top: 2}))
	}
	return document.Stack(blocks...)
}

func (t *Transcript) note(item *chat.Item) document.Block {
	colors, cause := t.kit.Colors, item.Cause
	var block document.Block
	switch {
	case cause == nil:
		block = document.Beside(look.IconInfo, colors.Muted, document.Literal(item.Text, t.quiet()))
	case item.Checkpoint != 0:
		block = t.restoreNote(item)
	case cause.Reason == chat.Compacted || cause.Reason == chat.FreshSession: // the agent's memory changes at the rule
		block = document.Ruled(document.Inset(document.Beside(look.IconHistory, colors.Muted, t.refusal(cause, colors.Muted)), document.Margins{Top: gap}))
	case cause.Code == chat.CodeNotice:
		block = document.Beside(look.IconInfo, colors.Muted, t.refusal(cause, colors.Muted))
	default:
		block = document.Beside(look.IconWarning, colors.Attention, t.refusal(cause, colors.Text))
	}
	return document.Inset(block, document.Margins{Top: 2, Bottom: 2})
}
