package i18n

import (
	"cmp"

	"orca/chat"
)

// MailFrom words who sent mail: "Mail from “Fix the tests”".
func (w *Words) MailFrom(envelope chat.Envelope) string {
	args := Args{"Name": cmp.Or(envelope.Name, w.Text("chatpane.unnamed"))}
	switch {
	case envelope.From == "":
		return w.Text("mail.fromScript")
	case envelope.Task:
		return w.Fill("mail.taskFrom", args)
	case envelope.Verdict != "":
		return w.Fill("mail.resultFrom", args)
	default:
		return w.Fill("mail.from", args)
	}
}

// Outcome words how a worker's turn ended. It is empty for other mail, and when all went well.
func (w *Words) Outcome(envelope chat.Envelope) string {
	switch envelope.Verdict {
	case "", chat.Completed:
		return ""
	case chat.Failed:
		return w.Text("mail.failed")
	case chat.Stopped:
		return w.Text("mail.stopped")
	default:
		return w.Text("mail.interrupted")
	}
}

// Mailbox words how much mail waits for a chat, and whether it is held.
func (w *Words) Mailbox(summary chat.Summary) string {
	if summary.MailHold != "" {
		return w.Count("mail.held", summary.Mail)
	}
	return w.Count("mail.waiting", summary.Mail)
}
