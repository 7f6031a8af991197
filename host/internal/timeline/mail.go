package timeline

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/journal"
)

// PromoteMail takes the oldest mail into the history if its turn has come. It
// follows [Promote], so what the user wrote goes first.
func PromoteMail(tx *journal.Tx) error {
	if !tx.HasMail() || Busy(tx.Open()) {
		return nil
	}
	if record := tx.Entry().Record; !record.Listed || record.MailHold != "" {
		return nil
	}
	if mail, found := tx.TakeMail(); found {
		tx.Add("", chat.Item{Kind: chat.KindMail, State: chat.Queued, Began: time.Now(), Text: mail.Text, Mail: &mail.Envelope})
	}
	return nil
}

// Attend records that the user has written to the chat: its mail goes on, and its limits start again.
func Attend(tx *journal.Tx) {
	tx.EditRecord(func(record *chat.Record) { record.MailHold, record.Spent = "", chat.Spent{} })
}

// HoldMail keeps the chat's mail, and all that arrives later, until the user lets it go on.
func HoldMail(tx *journal.Tx) error {
	tx.EditRecord(func(record *chat.Record) { record.MailHold = chat.HeldByStop })
	return nil
}

// From returns the envelope of mail from one chat to another.
func From(sender, receiver chat.Record) chat.Envelope {
	return chat.Envelope{From: sender.ID, Name: sender.Name, Agent: sender.Agent, Task: receiver.Parent == sender.ID}
}

// returnMail puts mail that the agent never got back in the mailbox.
func returnMail(tx *journal.Tx, item chat.Item) {
	tx.Remove(item.Position)
	tx.PutMail(chat.Mail{Envelope: item.Envelope(), Text: item.Text})
}

// noteReturn says why a failure sent mail back. The envelope makes that the chat's trouble.
func noteReturn(tx *journal.Tx, item chat.Item, cause *chat.Refusal, at time.Time) {
	tx.Add("", chat.Item{Kind: chat.KindNote, State: chat.Done, Began: at, Cause: cause, Mail: item.Mail})
	markUnread(tx)
}

// withdrawMail is the part of [Withdraw] for mail. A parent whose task comes back
// is told, or it would wait for ever. After a restart the task just goes out.
func withdrawMail(tx *journal.Tx, cause *chat.Refusal) {
	verdict := chat.Failed
	switch cause.Reason {
	case chat.OrcaRestarted:
		verdict = ""
	case chat.StoppedFirst:
		_ = HoldMail(tx)
		fallthrough
	case chat.ClosedFirst:
		verdict = chat.Stopped
	default:
	}
	for _, item := range tx.Open() {
		if item.Kind != chat.KindMail || item.State != chat.Queued {
			continue
		}
		tells := verdict != "" && item.Envelope().Task && (verdict != chat.Failed || failsFirstTime(tx, item))
		returnMail(tx, item)
		if verdict == chat.Failed {
			noteReturn(tx, item, cause, time.Now())
		}
		if tells {
			report(tx, verdict, cause, "")
		}
	}
	if verdict == chat.Failed {
		holdAfterFailure(tx)
	}
}

// failsFirstTime is false when a start fails again for the same mail and no new
// one, as it may at every restart. The parent has heard of that.
func failsFirstTime(tx *journal.Tx, item chat.Item) bool {
	return tx.Claim(fmt.Sprintf("unstarted/%d/%d", item.Envelope().ID, tx.Entry().Mail))
}

// holdAfterFailure keeps the mail that waits from failing in the same way, over and over.
func holdAfterFailure(tx *journal.Tx) {
	if tx.HasMail() && tx.Entry().Record.MailHold == "" {
		tx.EditRecord(func(record *chat.Record) { record.MailHold = chat.HeldByFailure })
	}
}

// reportTurn mails a worker's parent how a turn has ended. It is part of the step
// that ends the turn, so no crash can come between the two.
func reportTurn(tx *journal.Tx, turn chat.Item) {
	if tx.Entry().Record.Parent == "" {
		return
	}
	reply := lastReply(tx, turn.Position)
	before := tx.Page(chat.Range{At: turn.Position, Before: 1}).Items
	switch mailed := len(before) == 1 && before[0].Kind == chat.KindMail; {
	case !mailed && reply == "" && turn.Turn.Verdict == chat.Completed: // a command of the user's
	case mailed && NeverStarted(turn.Cause) && !failsFirstTime(tx, before[0]):
	default:
		report(tx, turn.Turn.Verdict, turn.Cause, reply)
	}
}

func report(tx *journal.Tx, verdict chat.Verdict, cause *chat.Refusal, reply string) {
	worker := tx.Entry().Record
	if len(reply) > chat.MaxMailBytes {
		const kept = chat.MaxMailBytes/2 - 8
		reply = strings.ToValidUTF8(reply[:kept]+"\n"+chat.Gap+"\n"+reply[len(reply)-kept:], "")
	}
	envelope := From(worker, chat.Record{})
	envelope.Verdict, envelope.Cause = verdict, cause
	tx.Post(worker.Parent, chat.Mail{Envelope: envelope, Text: reply}) // a deleted parent waits for nothing
}

// lastReply returns the last thing that the agent said after a position.
func lastReply(tx *journal.Tx, after chat.Position) string {
	for end := chat.End; end > after; {
		page := tx.Page(chat.Range{At: end, Before: 20})
		for _, item := range slices.Backward(page.Items) {
			if item.Position > after && item.Kind == chat.KindReply && strings.TrimSpace(item.Text) != "" {
				return item.Text
			}
		}
		end = page.From
	}
	return ""
}

// beganWithMail reports whether an agent's title for the chat would be made from mail.
func beganWithMail(tx *journal.Tx) bool {
	first := tx.Page(chat.Range{After: 1}).Items
	return len(first) == 1 && first[0].Kind == chat.KindMail
}
