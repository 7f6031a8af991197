package transcript

import (
	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// IconMail is an envelope, and IconWorkers one node above two.
const (
	IconMail    paint.Icon = `<rect x="2.5" y="5" width="19" height="14" rx="2.5" ry="2.5"/><path d="M3.5 7L12 13.2L20.5 7"/>`
	IconWorkers paint.Icon = `<circle cx="12" cy="5" r="2.5"/><circle cx="5" cy="19" r="2.5"/><circle cx="19" cy="19" r="2.5"/><path d="M12 7.5V12M5 16.5V14.5Q5 12 7.5 12H16.5Q19 12 19 14.5V16.5"/>`
)

// mail is a card, and never the user's bubble. All that the sender wrote stays inside its frame.
func (t *Transcript) mail(item *chat.Item) document.Block {
	words, colors, envelope := t.kit.Words, t.kit.Colors, item.Envelope()
	heading := &document.Line{Icon: IconMail, IconColor: colors.Accent, Words: []text.Span{{Text: words.MailFrom(envelope), Style: t.tinted(colors.Text)}}}
	if envelope.From != "" {
		heading.After, heading.Hint = look.IconChevronRight, words.Text("mail.openSender")
		heading.OnTap = func() { call(t.OnOpenChat, envelope.From) }
	}
	if outcome := words.Outcome(envelope); outcome != "" {
		ink := colors.Failed
		if envelope.Verdict == chat.Stopped {
			ink = colors.Muted
		}
		heading.Trailing = t.small(outcome, ink)
	}
	var parts []document.Block
	switch {
	case item.Text != "":
		parts = append(parts, document.Padded(t.markdown(item, t.kit.Body())))
	case envelope.Cause == nil:
		parts = append(parts, document.Padded(document.Literal(words.Text("mail.noReply"), t.quiet())))
	}
	if envelope.Cause != nil {
		parts = append(parts, document.Padded(t.refusal(envelope.Cause, colors.Text)))
	}
	card := document.Card(heading, parts...)
	if item.State != chat.Unknown {
		return card
	}
	return document.Stack(card, t.undelivered(item, colors.Attention, "transcript.unconfirmed"))
}
