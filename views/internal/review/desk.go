// Package review is the Changes pane: a chat's changed files and their diff,
// the user's comments on it, and the way to commit and push it.
package review

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"orca/chat"
)

// Intents is what the pane asks for. None may be nil or block, and each calls
// back later, on the UI thread.
type Intents struct {
	Read   func(id chat.ID, scope chat.Scope, done func(chat.Changes, *chat.Refusal))
	Send   func(id chat.ID, clientID, message string, done func(refusal *chat.Refusal, withdrawn bool))
	Commit func(id chat.ID, message string, paths []string, done func(commit string, refusal *chat.Refusal))
	Push   func(id chat.ID, done func(*chat.Refusal))
	// Revert asks the user first, and ends with [Desk.Reverted].
	Revert     func(id chat.ID, file chat.ChangedFile)
	UndoRevert func(id chat.ID, path string, done func(*chat.Refusal))
	Edit       func(path string, line int)
	// Listed answers at once.
	Listed func(chat.ID) bool
	// IfDeleted calls back only for a chat that is known not to exist.
	IfDeleted func(id chat.ID, deleted func())
	// IfSent calls back only for a message that an earlier run is known to have sent.
	IfSent func(id chat.ID, clientID string, sent func())
	// Offer shows a passing message with a way to undo what it tells of.
	Offer func(message string, undo func())
	// Rearranged says that Choices has changed.
	Rearranged, Close func()
}

// Choices is how the user has arranged the pane. It is meant to be stored as JSON.
type Choices struct {
	Open        bool    `json:"open,omitempty"`
	Enlarged    bool    `json:"enlarged,omitempty"`
	SideBySide  bool    `json:"sideBySide,omitempty"`
	FilesHidden bool    `json:"filesHidden,omitempty"`
	Width       float32 `json:"width,omitempty"`
}

// Desk is all that outlasts a Pane, which is made anew for each language and
// palette: the work on each chat, and the requests under way.
type Desk struct {
	intents  Intents
	choices  *Choices
	sessions map[chat.ID]*session
	pane     *Pane
	unsaved  bool
}

// session is the review of one chat.
type session struct {
	id    chat.ID
	scope chat.Scope
	dir   string // as in Notes

	comments          []*comment
	editing           *comment // one of them, or nil
	message, clientID string
	inDoubt           []string // the client ids of the sends that the last run left unanswered

	ticks       ticks
	folded      map[string]bool // by path
	top, cursor place
	shift       float32 // how far top lies above the view

	sending, committing, pushing bool
	news

	reverts                []*reverted // oldest first
	revertsHidden, undoing bool
}

// NewDesk returns a desk that holds the notes of an earlier run.
func NewDesk(choices *Choices, notes map[chat.ID]Notes, intents Intents) *Desk {
	d := &Desk{intents: intents, choices: choices, sessions: map[chat.ID]*session{}}
	d.restore(notes)
	return d
}

func (d *Desk) session(id chat.ID) *session {
	if d.sessions[id] == nil {
		d.sessions[id] = &session{id: id, scope: chat.Uncommitted, folded: map[string]bool{}}
	}
	return d.sessions[id]
}

// written returns the comments that say something.
func (s *session) written() []*comment {
	return slices.DeleteFunc(slices.Clone(s.comments), (*comment).blank)
}

// commented notes that a session's comments are no longer those of any send.
func (d *Desk) commented(s *session) { s.clientID, d.unsaved = "", true }

// show brings the pane up to date, if that session is the one in it.
func (d *Desk) show(s *session) {
	if d.pane.session == s {
		d.pane.rebuild()
	}
}

// send clears the comments once their message is stored, but for any that was edited meanwhile.
func (d *Desk) send(s *session) {
	written := s.written()
	if s.sending || len(written) == 0 {
		return
	}
	clientID := cmp.Or(s.clientID, uuid.NewString())
	for _, c := range written {
		c.SentAs = clientID
	}
	s.clientID, s.sending, s.news, d.unsaved = clientID, true, news{}, true
	d.intents.Send(s.id, clientID, message(d.pane.kit.Words, written), func(refusal *chat.Refusal, withdrawn bool) {
		s.sending = false
		if refusal != nil {
			d.fail(s, refusal, attempt{})
		} else if !withdrawn {
			d.dropSent(s, clientID)
		}
		d.show(s)
	})
	d.show(s)
}

// dropSent lets go of the comments in a message that is stored.
func (d *Desk) dropSent(s *session, clientID string) {
	s.comments = slices.DeleteFunc(s.comments, func(c *comment) bool { return c != s.editing && c.SentAs == clientID })
	s.news = news{outcome: outcome{key: "review.sent"}}
	d.commented(s)
}

// settle shows the end of a command that may have changed the repository.
// A reading under way is from before it, and is given up.
func (d *Desk) settle(s *session) {
	if d.show(s); d.pane.session == s {
		d.pane.readAfresh()
	}
}

// remove deletes a comment, and offers it back if it said anything.
func (d *Desk) remove(s *session, gone *comment) {
	s.comments = slices.DeleteFunc(s.comments, func(c *comment) bool { return c == gone })
	if s.editing == gone {
		s.editing = nil
	}
	d.commented(s)
	d.show(s)
	if !gone.blank() {
		d.intents.Offer(d.pane.kit.Words.Text("review.deleted"), func() {
			s.comments = append(s.comments, gone)
			d.commented(s)
			d.show(s)
		})
	}
}
