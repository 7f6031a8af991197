package app

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"

	"orca/chat"
	"orca/i18n"
	"orca/views"
)

// notesFile holds the comments and commit messages that haven't been sent.
const notesFile = "reviews.json"

// review joins the Changes pane to the host. Git's commands have a lane of
// their own, so that a slow hook holds up neither Stop nor an answer.
func (d *desktop) review() views.Review {
	h, endReading := d.host, context.CancelFunc(func() {})
	inGit := func(id chat.ID) lane { return " git " + id }
	onFile := func(call func(context.Context, chat.ID, string) error) func(chat.ID, string, views.Done) {
		return func(id chat.ID, path string, done views.Done) {
			d.command(inGit(id), done, func() error { return call(d.commands, id, path) })
		}
	}
	return views.Review{
		Read: func(id chat.ID, scope chat.Scope, done func(chat.Changes, *chat.Refusal)) {
			endReading()
			ctx, end := context.WithCancel(d.shown)
			endReading = end
			d.background.Go(func() { reply(d, done)(h.Changes(ctx, id, scope)) })
		},
		Revert: onFile(h.RevertFile), UndoRevert: onFile(h.UndoRevert),
		Commit: func(id chat.ID, message string, paths []string, done func(string, *chat.Refusal)) {
			d.lanes.run(inGit(id), func() { reply(d, done)(h.Commit(d.commands, id, message, paths)) })
		},
		Push: func(id chat.ID, done views.Done) {
			d.command(inGit(id), done, func() error { return h.Push(d.commands, id) })
		},
		Notes: d.reviewNotes.notes, SaveNotes: d.saveNotes,
		IfSent: d.ifSent,
		IfDeleted: func(id chat.ID, deleted func()) {
			d.background.Go(func() {
				// A draft is the least that can be read of a chat, open or closed.
				if _, err := h.Draft(d.shown, id); err != nil && chat.RefusalOf(err).Reason == chat.ChatNotFound {
					d.ui.post(deleted)
				}
			})
		},
	}
}

// reviewNotes is the notes as the window last gave them.
type reviewNotes struct {
	notes   views.ReviewNotes
	unsaved bool          // their last write failed
	written chan struct{} // closed when that write has ended, or nil before the first
}

// awaitWrite may be called on a copy, off the UI thread.
func (n reviewNotes) awaitWrite() {
	if n.written != nil {
		<-n.written
	}
}

// readNotes moves a file that can't be read aside, since its words may still be of use to their writer.
func readNotes(folder string) (notes views.ReviewNotes) {
	path := filepath.Join(folder, notesFile)
	if err := readJSON(path, &notes); err != nil {
		slog.Warn("read "+notesFile, "error", errors.Join(err, setAside(path)))
	}
	return notes
}

func (d *desktop) saveNotes(notes views.ReviewNotes) {
	written := make(chan struct{})
	d.reviewNotes.notes, d.reviewNotes.written = notes, written
	d.lanes.run(windowLane, func() {
		err := writeJSON(filepath.Join(d.folder, notesFile), notes)
		close(written)
		d.ui.post(func() {
			if err != nil && !d.reviewNotes.unsaved {
				d.content.Tell(d.words.Fill("review.unsaved", i18n.Args{"Detail": err.Error()}))
			}
			d.reviewNotes.unsaved = err != nil
		})
	})
}

// saveNotesAgain tries again after a write that failed.
func (d *desktop) saveNotesAgain() {
	if d.reviewNotes.unsaved {
		d.saveNotes(d.reviewNotes.notes)
	}
}
