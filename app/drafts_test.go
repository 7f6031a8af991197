package app

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"orca/chat"
	"orca/internal/hosting"
)

// The stored draft can't be read at launch, so the composer starts empty.
func TestTextTypedBlindNeverReplacesTheStoredDraft(t *testing.T) {
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.enter("help")
	r.await("the send", func() bool { return r.draft() == "" })
	r.awaitIdle()
	r.do(func() { r.typeText("stored") })
	r.quit()

	journal := filepath.Join(r.profile, "agent-session-journal.db")
	r.must(os.Rename(journal, journal+".away"))
	r.must(os.Symlink(r.home, journal)) // a folder, which the file can later replace in one step
	r.launch("", "This chat can’t be loaded")
	r.do(func() { r.typeText("typed") })
	r.must(os.Rename(journal+".away", journal))
	r.await("both texts", func() bool { return r.draft() == "stored\n\ntyped" })
	r.quit()
	if _, draft := r.stored(); draft != "stored\n\ntyped" {
		t.Errorf("the stored draft is %q", draft)
	}
}

// unanswering is a host whose link breaks after it has saved a draft.
type unanswering struct{ hosting.Front }

func (h unanswering) SaveDraft(ctx context.Context, id chat.ID, draft chat.Content) error {
	if err := h.Front.SaveDraft(ctx, id, draft); err != nil {
		return err
	}
	return chat.Refuse(chat.HostLost, chat.Facts{})
}

// windowless returns what a run would take up from the rig's profile, on that host.
func (r *rig) windowless(h hosting.Front) *desktop {
	p := &program{running: r.t.Context(), ui: newFrames(func(func()) {})}
	d := p.newDesktop("", r.profile, nil)
	d.host = h
	return d
}

func TestBlindDraftIsAppendedOnceThoughTheAnswerIsLostAtQuit(t *testing.T) {
	r := newRig(t)
	s := r.serve(r.profile)
	id := s.newChat("parser")
	r.must(s.SaveDraft(t.Context(), id, chat.Content{Text: "stored"}))
	typed := heldDraft{Content: chat.Content{Text: "typed"}, Blind: true}
	r.must(writeJSON(filepath.Join(r.profile, outboxFile), unconfirmed{Drafts: map[chat.ID]heldDraft{id: typed}}))

	for range 2 {
		d := r.windowless(unanswering{hosting.Of(s.Host)})
		d.saveUnsaved()
		d.saveBlind()
		d.lanes.wait()
		if got := s.draft(id); got != "stored\n\ntyped" {
			t.Fatalf("the host has the draft %q", got)
		}
	}
}
