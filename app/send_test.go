package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/hosting"
	"orca/views"
)

func TestSendInDoubtArrivesOnce(t *testing.T) {
	skipIfShort(t)
	restart := func(r *rig, f *far, id chat.ID) {
		f.mend()
		r.openBox(id, "parser")
	}
	// away has the send end while its chat is not on show.
	away := func(r *rig, f *far, id chat.ID, rest string, leave func()) {
		r.do(leave)
		r.await("the chat to be left", func() bool { return !strings.HasPrefix(r.draft(), "help") && !r.says("help") })
		f.mend()
		r.eventually("the rest to be the draft", func() bool { return f.draft(id) == rest })
	}
	for name, test := range map[string]struct {
		stored    bool // before the link died
		meanwhile func(*rig, *far, chat.ID)
		want      []string
		draft     string
	}{
		"the user sends it again": {true, func(r *rig, f *far, _ chat.ID) {
			r.enter("")
			f.mend()
		}, []string{"help"}, ""},
		"the user adds to it and sends": {false, func(r *rig, f *far, _ chat.ID) {
			r.enter("me")
			f.mend()
		}, []string{"help", "me"}, ""},
		"the user adds to it and opens another chat": {true, func(r *rig, f *far, id chat.ID) {
			r.do(func() { r.typeText(" and more") })
			away(r, f, id, " and more", func() { r.chord(0, "2") })
			r.quit()
			restart(r, f, id)
		}, []string{"help"}, " and more"},
		"the user sends more and opens the overview": {false, func(r *rig, f *far, id chat.ID) {
			r.enter("me")
			r.do(func() { r.typeText("!") })
			away(r, f, id, "!", func() { r.chord(fyne.KeyModifierShift, fyne.KeyO) })
			r.do(func() { r.chord(0, "1") })
		}, []string{"help", "me"}, "!"},
		"the window quits": {false, func(r *rig, f *far, id chat.ID) {
			r.do(func() { r.typeText(" and more") })
			r.quit()
			restart(r, f, id)
		}, []string{"help"}, " and more"},
		"the window crashes": {true, func(r *rig, f *far, id chat.ID) {
			path := filepath.Join(folderOf(r.profile, "box"), outboxFile)
			left, err := os.ReadFile(path)
			r.must(err)
			r.quit()
			r.write(path, string(left))
			restart(r, f, id)
		}, []string{"help"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			f := r.newFar()
			f.newChat("lexer")
			id := f.newChat("parser")
			r.openBox(id, "parser")
			f.silenceAt(`"clientId"`, test.stored, func() { r.enter("help") })
			r.eventually("the request to arrive", func() bool { return !test.stored || len(f.got(id)) > 0 })
			f.cut()
			r.awaitText("It isn’t known yet whether box got your message")
			r.awaitTitles("Can’t reach box — Orca")
			test.meanwhile(r, f, id)
			r.await("the send to end", func() bool {
				_, err := os.Stat(filepath.Join(folderOf(r.profile, "box"), outboxFile))
				return os.IsNotExist(err) && r.draft() == test.draft
			})
			r.quit()
			if got, draft := f.got(id), f.draft(id); !slices.Equal(got, test.want) || draft != test.draft {
				t.Errorf("the host has %q and the draft %q", got, draft)
			}
		})
	}
}

func TestSendThatALaterRunHasRefusedReturnsToTheDraft(t *testing.T) {
	r := newRig(t)
	s := r.serve(r.profile)
	id := s.newChat("parser")
	r.must(s.Send(t.Context(), id, "", chat.Content{Text: "help"}))
	r.must(s.CloseChat(t.Context(), id))
	s.stop()
	r.must(writeJSON(filepath.Join(r.profile, outboxFile), unconfirmed{
		Drafts: map[chat.ID]heldDraft{id: {Content: chat.Content{Text: "hello"}}},
		Sends:  []heldSend{{Chat: id, ClientID: "first", Content: chat.Content{Text: "hello"}}},
	}))
	r.launch("", "closed")
	r.quit()
	s.start()
	if got, draft := s.got(id), s.draft(id); len(got) != 1 || draft != "hello" {
		t.Errorf("the host has %q and the draft %q", got, draft)
	}
}

func TestSendLeavesTheDraftOnceHoweverManyRunsCannotReachItsHost(t *testing.T) {
	folder := t.TempDir()
	o := readOutbox(folder)
	o.holdSend(heldSend{Chat: "a", ClientID: "first", Content: chat.Content{Text: "y"}}, heldDraft{Content: chat.Content{Text: "y really"}})
	for range 2 {
		if err := o.write(); err != nil {
			t.Fatal(err)
		}
		o = readOutbox(folder)
		if o.undraft(); o.held.Drafts["a"].Text != " really" || len(o.held.Sends) != 1 {
			t.Fatalf("the outbox holds %+v", o.held)
		}
	}
}

func TestSendWhoseTrustCheckIsLostGoesOnceTheHostIsBack(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	f := r.newFar()
	id := f.newChat("parser")
	r.must(f.Send(t.Context(), id, "", chat.Content{Text: "help"}))
	r.openBox(id, "parser")
	r.do(func() { r.typeText("unasked") })
	r.eventually("the draft", func() bool { return f.draft(id) == "unasked" })
	f.silenceAt(`"agent":"demo","dir"`, true, func() { r.enter("") })
	f.cut()
	r.awaitTitles("Can’t reach box — Orca")
	if got := f.got(id); !slices.Equal(got, []string{"help"}) {
		t.Errorf("before any check the host has %q", got)
	}
	f.mend()
	r.awaitTitles("box — Orca")
	r.await("an empty composer", func() bool { return r.draft() == "" })
	if got := f.got(id); !slices.Equal(got, []string{"help", "unasked"}) {
		t.Errorf("the host has %q", got)
	}
}

func TestDraftsTypedWhileCutOffReachTheHostAfterARestart(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	f := r.newFar()
	unopened, open := f.newChat("lexer"), f.newChat("parser")
	r.must(f.SaveDraft(t.Context(), unopened, chat.Content{Text: "stored"}))
	r.openBox(open, "parser")
	f.cut()
	r.awaitTitles("Can’t reach box — Orca")
	r.do(func() {
		r.typeText("seen")
		r.chord(0, "2")
	})
	r.await("the other chat", func() bool { return r.draft() == "" })
	r.do(func() { r.typeText("blind") })
	r.quit()

	f.mend()
	r.openBox(open, "parser")
	r.await("both drafts", func() bool {
		return r.draft() == "seen" && f.draft(open) == "seen" && f.draft(unopened) == "stored\n\nblind"
	})
}

func TestQuitDoesNotWaitForASilentLink(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	f := r.newFar()
	id := f.newChat("parser")
	r.openBox(id, "parser")
	f.silenceAt("unsaved", false, func() { r.do(func() { r.typeText("unsaved") }) })
	r.quit()
	if held := readOutbox(folderOf(r.profile, "box")).held; held.Drafts[id].Text != "unsaved" {
		t.Errorf("this machine keeps %+v", held)
	}
}

func TestASendIsFoundInTheOutboxTheQueueOrTheHistory(t *testing.T) {
	r := newRig(t)
	s := r.serve(r.profile)
	id := s.newChat("parser")
	r.must(s.Send(t.Context(), id, "message", chat.Content{Text: "hello"})) // whose card keeps the turn open
	r.must(s.Send(t.Context(), id, "follow-up", chat.Content{Text: "help"}))
	r.must(writeJSON(filepath.Join(r.profile, outboxFile), unconfirmed{Sends: []heldSend{{Chat: id, ClientID: "held"}}}))

	d := r.windowless(hosting.Of(s.Host))
	for clientID, want := range map[string]bool{"message": true, "follow-up": true, "held": true, "never sent": false} {
		found := false
		d.ifSent(id, clientID, func() { found = true })
		d.background.Wait()
		if d.ui.drain(); found != want {
			t.Errorf("%s: found is %v", clientID, found)
		}
	}
}

func TestNotesAreWrittenBeforeTheirMessageIsSent(t *testing.T) {
	r := newRig(t)
	s := r.serve(r.profile)
	id := s.newChat("parser")
	d := r.windowless(hosting.Of(s.Host))
	d.lanes.run(windowLane, func() { time.Sleep(200 * time.Millisecond) }) // a slow disk
	d.saveNotes(views.ReviewNotes{id: {ClientID: "comments"}})
	d.send(chat.Record{ID: id, Agent: "demo", Dir: r.project}, "comments", chat.Content{Text: "help"}, func(*chat.Refusal, bool) {})
	d.lanes.run(id, func() {
		if sent, kept := d.hostHas(id, "comments"), readNotes(d.folder); !sent || kept[id].ClientID != "comments" {
			t.Errorf("sent is %v, and the file holds %+v", sent, kept)
		}
	})
	d.lanes.wait()
}
