package review

import (
	"strings"

	"orca/chat"
)

// ticks are the paths that a commit takes. Nil is all, so a file that turns up
// is ticked only while the user has left none out. They outlast a commit, and
// are replaced and never changed.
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
	p.desk.unsaved = true
	p.rebuild()
}

// tickAll ticks every file, or none if all were.
func (p *Pane) tickAll() {
	if p.allTicked() {
		p.session.ticks = ticks{}
	} else {
		p.session.ticks = nil
	}
	p.desk.unsaved = true
	p.rebuild()
}

// checkTicks starts afresh once nothing is uncommitted, nor can come back by an undo.
func (d *Desk) checkTicks(s *session, uncommitted *listing) {
	if s.ticks != nil && len(uncommitted.files) == 0 && len(s.reverts) == 0 {
		s.ticks, d.unsaved = nil, true
	}
}

// StartCommit shows what is uncommitted, and asks for its message.
func (p *Pane) StartCommit() {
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
	s.committing, s.news = true, news{}
	d.intents.Commit(s.id, strings.TrimSpace(message), paths, func(commit string, refusal *chat.Refusal) {
		s.committing = false
		if refusal != nil {
			d.fail(s, refusal, committing)
		} else {
			const shortHash = 7
			s.news = news{outcome: outcome{committedKey, commit[:min(len(commit), shortHash)]}}
			if s.message == message {
				s.message, d.unsaved = "", true
			}
		}
		d.settle(s)
	})
	d.show(s)
}

// Push pushes the branch, if a new reading finds commits to push. With nowhere to push to, the host says why.
func (p *Pane) Push() {
	p.onceRead(func() {
		switch s, l := p.session, p.listing; {
		case s.committing || s.pushing:
		case l.Remote != "" && l.Unpushed == 0:
			s.news = news{outcome: outcome{nothingToPushKey, l.Remote}}
			p.rebuild()
		default:
			p.desk.push(s, l.Remote)
		}
	})
}

func (d *Desk) push(s *session, remote string) {
	s.pushing, s.news = true, news{}
	d.intents.Push(s.id, func(refusal *chat.Refusal) {
		if s.pushing = false; refusal != nil {
			d.fail(s, refusal, pushing)
		} else {
			s.news = news{outcome: outcome{pushedKey, remote}}
		}
		d.settle(s)
	})
	d.show(s)
}
