package review

import (
	"strings"

	"orca/chat"
)

// ticks are the paths that a commit takes. Nil is all, so a file that turns up
// is ticked only while the user has left none out.
type ticks map[string]bool

func (t ticks) has(f *file) bool { return t == nil || t[f.Path] }

// ticked returns the paths of the listed files that are ticked.
func (p *Pane) ticked() (paths []string) {
	for _, f := range p.listing.files {
		if p.session.ticks.has(f) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (p *Pane) allTicked() bool { return len(p.ticked()) == len(p.listing.files) }

func (p *Pane) tick(f *file) {
	next := ticks{}
	for _, path := range p.ticked() {
		next[path] = true
	}
	next[f.Path] = !next[f.Path]
	if p.session.ticks = next; p.allTicked() {
		p.session.ticks = nil
	}
	p.rebuild()
}

// tickAll ticks every file, or none if all were.
func (p *Pane) tickAll() {
	if p.allTicked() {
		p.session.ticks = ticks{}
	} else {
		p.session.ticks = nil
	}
	p.rebuild()
}

// startCommit shows what is uncommitted, and asks for its message.
func (p *Pane) startCommit() {
	p.setScope(chat.Uncommitted)
	if p.footer.commits {
		p.footer.message.Focus()
	}
}

// commit names the ticked files, since the agent may have made others after the last reading.
// Only a listing that says it has left some out is committed whole.
func (p *Pane) commit() {
	switch {
	case p.footer.commit.Disabled():
	case p.session.ticks == nil && p.listing.Omitted > 0:
		p.desk.commit(p.session, nil)
	default:
		p.desk.commit(p.session, p.ticked())
	}
}

// commit takes some paths, or with none all that is uncommitted.
func (d *Desk) commit(s *session, paths []string) {
	message := s.message
	s.committing, s.outcome, s.trouble = true, outcome{}, nil
	d.intents.Commit(s.id, strings.TrimSpace(message), paths, func(commit string, refusal *chat.Refusal) {
		s.committing = false
		if refusal != nil {
			d.fail(s, refusal, "review.notCommitted")
		} else {
			const shortHash = 7
			s.outcome = outcome{"review.committed", commit[:min(len(commit), shortHash)]}
			s.ticks = nil
			if s.message == message {
				s.message, d.unsaved = "", true
			}
		}
		d.settle(s)
	})
	d.show(s)
}

func (d *Desk) push(s *session, remote string) {
	s.pushing, s.outcome, s.trouble = true, outcome{}, nil
	d.intents.Push(s.id, func(refusal *chat.Refusal) {
		if s.pushing = false; refusal != nil {
			d.fail(s, refusal, "review.notPushed")
		} else {
			s.outcome = outcome{"review.pushed", remote}
		}
		d.settle(s)
	})
	d.show(s)
}
