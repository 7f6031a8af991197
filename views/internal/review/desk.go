// Package review is the Changes pane: a chat's changed files and their diff,
// the user's comments on it, and the way to commit and push it.
package review

import (
	"slices"
	"strings"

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
	// Revert asks the user first, and ends with [Desk.Altered].
	Revert func(id chat.ID, file chat.ChangedFile)
	Edit   func(path string, line int)
	// Listed answers at once.
	Listed func(chat.ID) bool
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

// Notes is what the user has written in one chat's pane and not sent. It is
// meant to be stored as JSON.
type Notes struct {
	Comments []Comment `json:"comments,omitempty"`
	Message  string    `json:"commitMessage,omitempty"`
	// ClientID is that of a send of just these comments, so that sending them again is harmless.
	ClientID string `json:"clientId,omitempty"`
	// Dir is the folder of a chat that has no message, and so isn't listed after a restart.
	Dir string `json:"dir,omitempty"`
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

	folded, unticked map[string]bool // by path
	top, cursor      place
	shift            float32 // how far top lies above the view

	sending, committing, pushing bool
	outcome                      outcome
	trouble                      *chat.Refusal
	undone                       string // the key of the words for what the trouble prevented, or ""
}

// outcome is the last thing that went well: the key of its words, and their one fact.
type outcome struct{ key, name string }

// NewDesk returns a desk that holds the notes of an earlier run.
func NewDesk(choices *Choices, notes map[chat.ID]Notes, intents Intents) *Desk {
	d := &Desk{intents: intents, choices: choices, sessions: map[chat.ID]*session{}}
	for id, kept := range notes {
		s := d.session(id)
		s.message, s.clientID, s.dir = kept.Message, kept.ClientID, kept.Dir
		for _, c := range kept.Comments {
			s.comments = append(s.comments, &comment{Comment: c})
		}
	}
	return d
}

func (d *Desk) session(id chat.ID) *session {
	if d.sessions[id] == nil {
		d.sessions[id] = &session{id: id, scope: chat.Uncommitted, folded: map[string]bool{}, unticked: map[string]bool{}}
	}
	return d.sessions[id]
}

// inherit moves to a session what was written in chats of that folder that went for want of a message.
func (d *Desk) inherit(s *session, dir string) {
	for id, gone := range d.sessions {
		if gone != s && gone.dir != "" && gone.dir == dir && !d.intents.Listed(id) {
			s.comments = append(s.comments, gone.written()...)
			s.message = strings.TrimPrefix(strings.TrimSuffix(s.message+"\n\n"+gone.message, "\n\n"), "\n\n")
			d.commented(s)
			delete(d.sessions, id)
		}
	}
}

// Unsaved returns the notes of every chat, if they have changed since the last call.
func (d *Desk) Unsaved() (notes map[chat.ID]Notes, changed bool) {
	if !d.unsaved {
		return nil, false
	}
	d.unsaved, notes = false, map[chat.ID]Notes{}
	for id, s := range d.sessions {
		kept := Notes{Message: s.message, ClientID: s.clientID, Dir: s.dir}
		for _, c := range s.written() {
			kept.Comments = append(kept.Comments, c.Comment)
		}
		if kept.Comments != nil || kept.Message != "" {
			notes[id] = kept
		}
	}
	return notes, true
}

// Forget drops the notes of a chat that has been deleted.
func (d *Desk) Forget(id chat.ID) {
	d.unsaved = d.unsaved || d.sessions[id] != nil
	delete(d.sessions, id)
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

// fail shows a refusal with its chat, and tells of it if that is out of sight.
// Git's own failures don't say what they prevented, so undone does.
func (d *Desk) fail(s *session, refusal *chat.Refusal, undone string) {
	words := d.pane.kit.Words
	lines := []string{words.Refusal(refusal)}
	if s.trouble, s.undone = refusal, ""; refusal.Reason == chat.GitFailed && undone != "" {
		s.undone, lines = undone, append(lines, words.Text(undone))
	}
	if d.pane.session != s {
		d.pane.kit.Tell(strings.Join(lines, " "))
	}
}

// send clears the comments once their message is stored, but for any that was edited meanwhile.
func (d *Desk) send(s *session) {
	sent := map[*comment]string{}
	for _, c := range s.written() {
		sent[c] = c.Text
	}
	if s.sending || len(sent) == 0 {
		return
	}
	if s.clientID == "" {
		s.clientID, d.unsaved = uuid.NewString(), true
	}
	s.sending, s.outcome, s.trouble = true, outcome{}, nil
	d.intents.Send(s.id, s.clientID, message(d.pane.kit.Words, s.written()), func(refusal *chat.Refusal, withdrawn bool) {
		s.sending = false
		if refusal != nil {
			d.fail(s, refusal, "")
		} else if !withdrawn {
			s.comments = slices.DeleteFunc(s.comments, func(c *comment) bool { return c != s.editing && sent[c] == c.Text })
			s.outcome = outcome{key: "review.sent"}
			d.commented(s)
		}
		d.show(s)
	})
	d.show(s)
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
			clear(s.unticked)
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

// Altered says how a revert, or its undoing, ended.
func (d *Desk) Altered(id chat.ID, refusal *chat.Refusal) {
	s := d.session(id)
	if s.outcome, s.trouble = (outcome{}), nil; refusal != nil {
		d.fail(s, refusal, "")
	}
	d.settle(s)
}

// settle shows the end of a command that may have changed the repository.
func (d *Desk) settle(s *session) {
	if d.show(s); d.pane.session == s {
		d.pane.Reload()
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
