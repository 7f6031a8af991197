package review

import (
	"slices"
	"strings"

	"orca/chat"
)

// Notes is what the user has written in one chat's pane and not sent. It is
// meant to be stored as JSON.
type Notes struct {
	Comments []Comment `json:"comments,omitempty"`
	Message  string    `json:"commitMessage,omitempty"`
	// Ticks are the paths that the next commit takes. Nil is all.
	Ticks map[string]bool `json:"ticks,omitzero"`
	// ClientID is that of a send of just these comments, so that sending them again is harmless.
	ClientID string `json:"clientId,omitempty"`
	// Dir is the folder of a chat that has no history, and so isn't listed after a restart.
	Dir string `json:"dir,omitempty"`
}

func (d *Desk) restore(notes map[chat.ID]Notes) {
	for id, kept := range notes {
		s := d.session(id)
		s.message, s.clientID, s.dir, s.ticks = kept.Message, kept.ClientID, kept.Dir, kept.Ticks
		for _, c := range kept.Comments {
			s.comments = append(s.comments, &comment{Comment: c})
			if c.SentAs != "" && !slices.Contains(s.inDoubt, c.SentAs) {
				s.inDoubt = append(s.inDoubt, c.SentAs)
			}
		}
		d.forgetIfDeleted(s)
	}
}

// Apply keeps the notes in step with the list of chats, whichever is on show.
func (d *Desk) Apply(statuses chat.Statuses) {
	for _, summary := range statuses.Changed {
		if s := d.sessions[summary.ID]; s != nil {
			d.noteFolder(s, summary)
			d.checkSends(s)
		}
	}
	for _, id := range statuses.Removed {
		if s := d.sessions[id]; s != nil {
			d.forgetIfDeleted(s)
		}
	}
}

// checkSends asks about the last run's unanswered sends, once their chat's host is heard from.
func (d *Desk) checkSends(s *session) {
	for _, clientID := range s.inDoubt {
		d.intents.IfSent(s.id, clientID, func() {
			d.dropSent(s, clientID)
			d.show(s)
		})
	}
	s.inDoubt = nil
}

func (d *Desk) noteFolder(s *session, summary chat.Summary) {
	dir := ""
	if summary.Active.IsZero() {
		dir = summary.Dir
	}
	if dir != s.dir {
		s.dir, d.unsaved = dir, d.unsaved || s.message != "" || len(s.comments) > 0 || s.ticks != nil
	}
}

// forgetIfDeleted spares notes that wait for another chat to inherit them.
func (d *Desk) forgetIfDeleted(s *session) {
	if s.dir == "" {
		d.intents.IfDeleted(s.id, func() { d.Forget(s.id) })
	}
}

// inherit moves to a session what was written in chats of that folder that went for want of a history.
func (d *Desk) inherit(s *session, dir string) {
	for id, gone := range d.sessions {
		if gone != s && gone.dir != "" && gone.dir == dir && !d.intents.Listed(id) {
			s.comments = append(s.comments, gone.written()...)
			s.message = strings.TrimPrefix(strings.TrimSuffix(s.message+"\n\n"+gone.message, "\n\n"), "\n\n")
			if s.ticks == nil {
				s.ticks = gone.ticks
			}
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
		kept := Notes{Message: s.message, ClientID: s.clientID, Dir: s.dir, Ticks: s.ticks}
		for _, c := range s.written() {
			kept.Comments = append(kept.Comments, c.Comment)
		}
		if kept.Comments != nil || kept.Message != "" || kept.Ticks != nil {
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
