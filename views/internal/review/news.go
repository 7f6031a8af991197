package review

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/i18n"
)

const (
	// recheckAfter is how long a banner goes unchecked, since nothing tells of what is done in a terminal.
	recheckAfter = 3 * time.Second
	// outcomeLasts ends those checks for news that needs no action.
	outcomeLasts = time.Minute
)

// news is how a session's last command ended. It lasts only while the repository stands as it did then.
type news struct {
	outcome outcome
	trouble *chat.Refusal
	failed  attempt // zero unless the trouble is git's own

	// about is from the first reading after the command, and since from the first tick.
	about *situation
	since time.Time
	// handOverID is the client id of the message that hands the trouble to the agent.
	handOverID string
}

// outcome is what went well: the key of its words, and their one fact.
type outcome struct{ key, name string }

const committedKey, pushedKey, nothingToPushKey = "review.committed", "review.pushed", "review.nothingToPush"

// attempt has the keys of the words for its failure: to the user, and to the agent.
type attempt struct{ undone, ask string }

var (
	committing = attempt{"review.notCommitted", "review.fixCommit"}
	pushing    = attempt{"review.notPushed", "review.fixPush"}
)

// situation is what a reading says of the repository, whatever its scope.
type situation struct {
	chat.Standing
	branch, remote string
	unpushed       int
}

// check drops the news if a reading, begun after it, no longer bears it out.
func (n *news) check(l *listing, filesChanged bool) {
	now := &situation{l.Standing, l.Branch, l.Remote, l.Unpushed}
	over := n.about != nil && !reflect.DeepEqual(n.about, now)
	switch n.outcome.key {
	case committedKey:
		over = !strings.HasPrefix(l.Head, n.outcome.name)
	case pushedKey, nothingToPushKey:
		over = over || l.Unpushed > 0
	}
	if n.trouble != nil {
		switch n.trouble.Reason {
		case chat.GitUnfinished, chat.FileConflicted: // the reading itself says so, for as long as it is true
			over = true
		case chat.CommitNeedsAll, chat.RevertBlocked, chat.NothingToCommit, chat.FileUnchanged:
			over = over || n.about != nil && filesChanged
		}
	}
	if n.about = now; over {
		*n = news{}
	}
}

// watchBanners ends old good news, and has the tree read again while the pane says anything about it.
func (p *Pane) watchBanners(now time.Time) {
	s := p.session
	if s.since.IsZero() {
		s.since = now
	} else if s.outcome.key != "" && now.Sub(s.since) > outcomeLasts {
		s.news = news{}
		p.showFooter()
	}
	switch says := s.outcome.key != "" || s.trouble != nil || p.unreadable != nil || p.listing.blocked(); {
	case !says || p.asking:
		p.checked = time.Time{}
	case p.checked.IsZero():
		p.checked = now
	case now.Sub(p.checked) >= recheckAfter:
		p.stale = true
	}
}

// fail shows a refusal with its chat, and tells of it if that is out of sight.
// Git's own failures don't say what they prevented, so the attempt does.
func (d *Desk) fail(s *session, refusal *chat.Refusal, tried attempt) {
	words := d.pane.kit.Words
	lines := []string{words.Refusal(refusal)}
	if s.news = (news{trouble: refusal}); refusal.Reason == chat.GitFailed && tried.undone != "" {
		s.failed, s.handOverID, lines = tried, uuid.NewString(), slices.Insert(lines, 0, words.Text(tried.undone))
	}
	if d.pane.session != s {
		d.pane.kit.Tell(i18n.Paragraph(lines))
	}
}

// canHandOver reports whether git or a hook has said something that the agent could act on.
func (n *news) canHandOver() bool {
	return n.failed.ask != "" && strings.TrimSpace(n.trouble.Facts.Detail) != ""
}

// handOver sends that to the agent. It stays on show until the message is stored.
func (d *Desk) handOver(s *session) {
	if s.sending || !s.canHandOver() {
		return
	}
	trouble := s.trouble
	s.sending = true
	d.intents.Send(s.id, s.handOverID, d.pane.kit.Words.Text(s.failed.ask)+"\n\n"+quoted(trouble.Facts.Detail), func(refusal *chat.Refusal, withdrawn bool) {
		if s.sending = false; refusal != nil {
			d.pane.kit.Tell(d.pane.kit.Words.Refusal(refusal))
		} else if !withdrawn && s.trouble == trouble {
			s.news = news{outcome: outcome{key: "review.handedOver"}}
		}
		d.show(s)
	})
	d.show(s)
}
