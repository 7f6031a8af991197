// Package describe gives a chat its name, mark and line of words, the same wherever it is listed.
package describe

import (
	"cmp"
	"image/color"
	"strings"
	"time"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/hostpath"
	"orca/views/internal/limit"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/veil"
)

// QuietAfter is how long a working chat sends nothing before it is called quiet.
const QuietAfter = 2 * time.Minute

// IconStopped is the mark of a chat that was stopped, or is stopping.
const IconStopped = look.IconIdle + `<path d="M9.7 9.7H14.3V14.3H9.7Z"/>`

// Name returns what a chat is called.
func Name(words *i18n.Words, record chat.Record) string {
	if record.Name == "" {
		return words.Text("sidebar.newChat")
	}
	return record.Name
}

// Mark returns the shape and colour of a chat's state. There is no shape
// while a start has yet to settle its status.
func Mark(colors look.Colors, s chat.Summary) (paint.Icon, color.NRGBA) {
	switch resets, _ := limit.Reached(s); {
	case s.Status == "":
		return veil.Mark(s), colors.Muted
	case s.Stopping:
		return IconStopped, colors.Accent
	case s.Status == chat.Waiting:
		return look.IconWaiting, colors.Attention
	case s.Status == chat.Working:
		return look.IconWorking, colors.Accent
	case s.Later != nil:
		return look.IconClock, colors.Accent
	case !resets.IsZero():
		return look.IconClock, colors.Attention
	case s.Trouble != nil || s.Verdict == chat.Failed || s.Verdict == chat.Interrupted:
		return look.IconFailed, colors.Failed
	case s.Verdict == chat.Unconfirmed:
		return look.IconWarning, colors.Failed
	case s.Verdict == chat.Stopped:
		return IconStopped, colors.Muted
	case s.Verdict == chat.Completed && s.Unread:
		return look.IconDone, colors.Done
	default:
		return look.IconIdle, colors.Muted
	}
}

// Branch returns the branch that a chat was last known to be on, or "".
func Branch(summary chat.Summary) string {
	switch {
	case summary.Checkout != nil:
		return summary.Checkout.Branch
	case summary.Worktree != nil:
		return summary.Worktree.Branch
	default:
		return ""
	}
}

// BranchLead returns the branch of a chat in a worktree, to stand before more words.
func BranchLead(summary chat.Summary) string {
	if summary.Worktree == nil {
		return ""
	}
	return cmp.Or(Branch(summary), hostpath.Base(summary.Worktree.Root)) + " · "
}

// Place tells a chat from its namesakes: its project, and its branch if that is known.
func Place(summary chat.Summary) string {
	if summary.Project == "" && summary.Dir == "" {
		return ""
	}
	place := hostpath.Base(cmp.Or(summary.Project, summary.Dir))
	if branch := Branch(summary); branch != "" {
		place += " · " + branch
	}
	return place
}

// State returns what a chat is doing, asking or last said, given its agent's title and the time on its host.
func State(words *i18n.Words, summary chat.Summary, agent string, now time.Time) string {
	switch {
	case veil.Covers(summary):
		return veil.Says(words, summary)
	case summary.Status == "":
		return summary.Preview
	case summary.Stopping:
		return words.Text("sidebar.stopping")
	case summary.Status == chat.Waiting:
		return asking(words, summary.Doing)
	case summary.Status == chat.Working:
		if quiet := now.Sub(summary.Active); !summary.Active.IsZero() && quiet >= QuietAfter {
			return agent + " · " + BranchLead(summary) + words.Count("sidebar.quiet", int(quiet/time.Minute))
		}
		return agent + " · " + BranchLead(summary) + Doing(words, summary.Doing)
	case summary.Doing == nil:
		return cmp.Or(ended(words, summary, now), summary.Preview, agent)
	case summary.Trouble == nil && summary.Verdict == chat.Completed && !summary.Paused:
		return background(words, summary.Doing)
	default:
		return strings.TrimSuffix(background(words, summary.Doing)+" · "+ended(words, summary, now), " · ")
	}
}

// ended says how an idle chat came to rest, unless its last reply says it better.
func ended(words *i18n.Words, summary chat.Summary, now time.Time) string {
	switch awaited := limit.Says(words, summary, now); {
	case awaited != "":
		return awaited
	case summary.Trouble != nil:
		return words.Refusal(summary.Trouble)
	case summary.HoldsMail():
		return words.Mailbox(summary)
	case summary.Verdict != "" && summary.Verdict != chat.Completed:
		ended := words.Verdict(summary.Verdict, summary.Took)
		if summary.FollowUps > 0 {
			ended += " · " + words.Count("queue.count", summary.FollowUps)
		}
		return ended
	case summary.Paused && summary.FollowUps > 0:
		return words.Text("queue.paused") + " · " + words.Count("queue.count", summary.FollowUps)
	case summary.Preview == "" && summary.Verdict == chat.Completed:
		return words.Verdict(summary.Verdict, summary.Took)
	default:
		return ""
	}
}

func background(words *i18n.Words, work *chat.Doing) string {
	if work.Subject == "" {
		return words.Text("sidebar.backgroundWork")
	}
	return words.Fill("sidebar.background", subject(work))
}

func asking(words *i18n.Words, card *chat.Doing) string {
	switch {
	case card != nil && card.Kind == chat.KindPlan:
		return words.Text("sidebar.wantsPlan")
	case card == nil || card.Subject == "":
		return words.Text("sidebar.waiting")
	case card.Kind == chat.KindQuestion:
		return card.Subject
	}
	keys := map[chat.Action]string{
		chat.Run: "sidebar.wantsRun", chat.Edit: "sidebar.wantsEdit", chat.Read: "sidebar.wantsRead", chat.Fetch: "sidebar.wantsFetch",
	}
	return words.Fill(cmp.Or(keys[card.Action], "sidebar.wantsOther"), subject(card))
}

// Doing says what a working chat is at.
func Doing(words *i18n.Words, work *chat.Doing) string {
	if work == nil || work.Subject == "" {
		return words.Text("sidebar.working")
	}
	keys := map[chat.Action]string{
		chat.Run: "sidebar.running", chat.Edit: "sidebar.editing", chat.Read: "sidebar.reading",
		chat.Fetch: "sidebar.fetching", chat.Search: "sidebar.searching",
	}
	if key, worded := keys[work.Action]; worded {
		return words.Fill(key, subject(work))
	}
	if work.Action == chat.StartWorker || work.Action == chat.SendMail { // its subject is another chat's business
		return words.Text("sidebar.working")
	}
	return work.Subject
}

func subject(work *chat.Doing) i18n.Args {
	if work.Action == chat.Read || work.Action == chat.Edit {
		return i18n.Args{"Subject": hostpath.Base(work.Subject)}
	}
	return i18n.Args{"Subject": work.Subject}
}
