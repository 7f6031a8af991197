package app

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/settings"
	"orca/internal/testrig/notifications"
)

func (r *rig) connectTo(machine string) {
	r.do(func() { r.chord(0, fyne.KeyK) })
	r.enter("Connect to host")
	r.enter(machine)
}

func TestEachHostHasOneWindowThatComesBack(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	r.useDefaultProfile()
	f := r.newFar()
	f.newChat("parser")
	r.launch("", "Welcome")
	r.connectTo("box")
	r.awaitTitles("Orca", "box — Orca")
	if code := Run(t.Context(), Launch{Host: "box"}); code != exitDone {
		t.Errorf("the second launch ended with %d", code)
	}
	r.do(func() { r.canvas().(interface{ Resize(fyne.Size) }).Resize(fyne.NewSize(900, 600)) })
	r.quit()
	if local, box := recall(r.profile).size(), recall(folderOf(r.profile, "box")).size(); local.Width != 1280 || box.Width != 900 || len(r.toolkit.windows) != 2 {
		t.Errorf("%d windows, of which the local one is %v and the host's %v", len(r.toolkit.windows), local, box)
	}

	r.launch("", "parser")
	r.awaitTitles("Orca", "box — Orca")
	r.do(func() { r.toolkit.windows[1].clickClose() })
	r.awaitTitles("Orca")
	r.eventually("the link to end", func() bool { return !f.connected() })
	r.quit()
	if got := recallMachines(r.profile); got.Open != nil || !slices.Equal(got.Recent, []string{"box"}) || !answers(t.Context(), f.dir) {
		t.Errorf("after its window was closed, the host has stopped or is remembered as %+v", got)
	}
}

func TestLocalChatsWorkOnUntilTheLastWindowCloses(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	r.newFar()
	r.launch(r.project, "What shall we do")
	r.enter("hello")
	r.awaitText("Allow")
	r.connectTo("box")
	r.awaitTitles("(1) Orca", "box — Orca")
	r.do(func() { r.toolkit.windows[0].clickClose() })
	r.awaitTitles("box — Orca")
	r.do(func() { // as macOS quits
		r.toolkit.windows[1].clickClose()
		r.toolkit.windows[0].clickClose()
	})
	r.awaitTitles("(1) Orca", "box — Orca")
	r.do(func() {
		if r.toolkit.windows[0].Canvas().Overlays().Top() == nil {
			t.Error("the local window doesn't ask about its chat")
		}
	})
}

func TestAgentsAndQueueingAreTheHosts(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	f := r.newFar()
	r.write(filepath.Join(f.dir, settings.FileName), `{"queueing": false, "agents": {"far": {"title": "Faraway", "protocol": "acp", "command": ["/none"]}}}`)
	far, err := f.Create(t.Context(), "far", r.project)
	r.must(err)
	r.openBox(far.ID, "Faraway")
	if queueing, err := api.NewClient(f.dir).Queueing(t.Context()); queueing || err != nil {
		t.Errorf("the host says queueing is %v, %v", queueing, err)
	}
}

func TestNameLikeAnOptionOpensNothing(t *testing.T) {
	r := newRig(t)
	if code := Run(t.Context(), Launch{Host: "-oProxyCommand=x", Stderr: &r.stderr}); code != exitRefused || !strings.Contains(r.stderr.String(), "isn’t a host’s name") {
		t.Errorf("exit code %d, and %q", code, &r.stderr)
	}
}

func TestHostsNewsIsToldOnceAndLeadsToItsWindow(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	desktop, f := notifications.Start(t), r.newFar()
	first, second, open := f.newChat("lexer"), f.newChat("printer"), f.newChat("parser")
	r.openBox(open, "parser")
	r.must(f.Send(t.Context(), first, "", chat.Content{Text: "about the lexer"}))
	note := desktop.Next()
	if note.Title != "box · lexer" {
		t.Errorf("got %+v", note)
	}
	r.awaitTitles("(1) box — Orca")
	f.cut()
	r.awaitTitles("Can’t reach box — Orca")
	r.must(f.Send(t.Context(), second, "", chat.Content{Text: "about the printer"}))
	f.mend()
	r.awaitTitles("(2) box — Orca")
	if next := desktop.Next(); next.Title != "box · printer" {
		t.Errorf("after the link was back, got %+v", next)
	}
	desktop.Click(note.ID)
	r.awaitInTranscript("about the lexer")
}

func TestHistoryCatchesUpAcrossARestartOfTheHost(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	f := r.newFar()
	id := f.newChat("parser")
	r.openBox(id, "parser")
	r.enter("first words")
	r.awaitText("Allow")
	f.cut()
	r.awaitTitles("Can’t reach box — Orca")
	r.do(func() {
		if !strings.Contains(r.transcript(), "first words") {
			t.Error("the history has gone")
		}
	})
	f.stop()
	f.start()
	r.must(f.Send(t.Context(), id, "", chat.Content{Text: "meanwhile"}))
	f.mend()
	r.allow("meanwhile")
	r.awaitInTranscript("Worked for")
	var caughtUp string
	r.do(func() { caughtUp = r.transcript() })
	r.quit()
	r.openBox(id, "parser")
	r.do(func() {
		if afresh := r.transcript(); afresh != caughtUp {
			t.Errorf("the window had caught up to\n%s\nand a new one shows\n%s", caughtUp, afresh)
		}
	})
}
