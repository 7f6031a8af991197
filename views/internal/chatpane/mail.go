package chatpane

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/transcript"
)

// showMail keeps the header's sign for workers, and the strip for mail that waits, up to date.
func (p *Pane) showMail() {
	words, summary := p.kit.Words, p.summary
	var sign, says string
	if summary.Workers {
		sign = words.Text("mail.workers")
	}
	if lostFocus := p.header.showCount(p.header.workers, sign); lostFocus {
		p.Focus()
	}
	if summary.Mail > 0 {
		says = words.Mailbox(summary)
		if waiting := p.history.Queue().Mail; len(waiting) > 0 {
			says += " · " + words.MailFrom(waiting[0].Envelope)
		}
	}
	if p.mailbox == nil && says == "" || p.mailbox != nil && says == p.mailbox.Label.Text() {
		return
	}
	if p.mailbox != nil && p.mailbox.Focused() >= 0 {
		p.Focus()
	}
	switch {
	case says == "":
		p.mailbox = nil
	case summary.MailHold == "":
		p.mailbox = control.NewStrip(p.kit, transcript.IconMail, says)
	default:
		p.mailbox = control.NewStrip(p.kit, transcript.IconMail, says, control.NewButton(p.kit, control.Outline, words.Text("queue.resume"), p.intents.Resume))
		p.mailbox.Ink = p.kit.Colors.Attention
	}
	p.Refresh()
}

// showWorkersMenu offers to take away what the header's sign stands for.
func (p *Pane) showWorkersMenu() {
	id := p.summary.ID
	off := fyne.NewMenuItem(p.kit.Words.Text("mail.switchOff"), func() { p.intents.SetWorkers(id, false) })
	control.NewMenu(p.kit, off).ShowAt(p, control.Below(p.header.workers))
}
