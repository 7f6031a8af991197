package review

import (
	"slices"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/palette"
)

// reverted is a revert that can be undone.
type reverted struct {
	path, from string
	// unlisted says that it has been seen to leave the list. If it is back, it has changed again.
	unlisted bool
}

// Reverted says how a revert ended.
func (d *Desk) Reverted(id chat.ID, file chat.ChangedFile, refusal *chat.Refusal) {
	s := d.session(id)
	if refusal == nil {
		s.forgetRevert(file.Path)
		s.reverts, s.revertsHidden = append(s.reverts, &reverted{path: file.Path, from: file.From}), false
	}
	d.altered(s, refusal)
}

// CanUndoRevert reports whether a chat has a revert to undo.
func (d *Desk) CanUndoRevert(id chat.ID) bool {
	return d.sessions[id] != nil && len(d.sessions[id].reverts) > 0
}

func (d *Desk) undoRevert(s *session, path string) {
	if s.undoing {
		return
	}
	s.undoing = true
	d.intents.UndoRevert(s.id, path, func(refusal *chat.Refusal) {
		if s.undoing = false; refusal == nil || refusal.Reason == chat.CannotUndoRevert {
			s.forgetRevert(path)
		}
		d.altered(s, refusal)
	})
}

func (d *Desk) altered(s *session, refusal *chat.Refusal) {
	if s.news = (news{}); refusal != nil {
		d.fail(s, refusal, attempt{})
	}
	d.settle(s)
}

func (s *session) forgetRevert(path string) {
	s.reverts = slices.DeleteFunc(s.reverts, func(r *reverted) bool { return r.path == path })
}

// checkReverts drops those whose files have changed again.
func (s *session) checkReverts(uncommitted *listing) {
	s.reverts = slices.DeleteFunc(s.reverts, func(r *reverted) bool {
		listed := uncommitted.file(r.path) != nil || uncommitted.file(r.from) != nil
		r.unlisted = r.unlisted || !listed
		return listed && r.unlisted
	})
}

func (p *Pane) revert(f *file) { p.desk.intents.Revert(p.session.id, f.ChangedFile) }

// ChooseRevert asks which uncommitted file to revert.
func (p *Pane) ChooseRevert() {
	p.setScope(chat.Uncommitted)
	p.onceRead(func() {
		var entries []palette.Entry
		id := p.session.id
		for _, f := range p.listing.files {
			entries = append(entries, palette.Entry{Icon: IconRevert, Title: Shown(f.Path), Run: func() { p.desk.intents.Revert(id, f.ChangedFile) }})
		}
		p.choose("review.revertHint", entries)
	})
}

// UndoRevert undoes the chat's one revert, or asks which, newest first.
func (p *Pane) UndoRevert() {
	var entries []palette.Entry
	s := p.session
	for _, r := range slices.Backward(s.reverts) {
		entries = append(entries, palette.Entry{Icon: IconRevert, Title: Shown(r.path), Run: func() { p.desk.undoRevert(s, r.path) }})
	}
	if len(entries) == 1 {
		entries[0].Run()
	} else {
		p.choose("review.undoHint", entries)
	}
}

func (p *Pane) choose(hint string, entries []palette.Entry) {
	if canvas := control.CanvasOf(p); len(entries) > 0 && canvas != nil && canvas.Overlays().Top() == nil {
		palette.Show(p.kit, canvas, p.kit.Words.Text(hint), "", entries)
	}
}

func (f *footer) showsReverts() bool {
	return len(f.pane.session.reverts) > 0 && !f.pane.session.revertsHidden
}

func (f *footer) showReverts() {
	words, reverts := f.pane.kit.Words, f.pane.session.reverts
	says, undo := words.Count("review.revertedSome", len(reverts)), words.Text("review.undoWhich")
	if len(reverts) == 1 {
		says, undo = words.Fill("review.reverted", i18n.Args{"Name": Shown(reverts[0].path)}), words.Text("review.undo")
	}
	f.reverts.Label.SetText(says)
	f.reverts.Buttons[0].SetLabel(undo)
	f.reverts.Refresh()
}
