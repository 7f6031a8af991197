package views

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document/documenttest"
	"orca/views/internal/editor"
)

func talked(name string) chat.Summary {
	return with(idle(name), func(s *chat.Summary) { s.Verdict = chat.Completed })
}

// talkingRig shows the chat "a", in which two messages were answered by an agent that can do those things.
func talkingRig(t *testing.T, can chat.Abilities) *rig {
	r := blankRig(t, State{})
	r.offered.Can = &can
	r.history.Page.Items = []chat.Item{
		{Position: 1, Kind: chat.KindMessage, State: chat.Accepted, Text: "first", Images: []chat.Image{{ID: "cat", Name: "cat.png", Width: 64, Height: 48}}},
		{Position: 2, Kind: chat.KindReply, State: chat.Done, Text: "one"},
		{Position: 3, Kind: chat.KindMessage, State: chat.Accepted, Text: "second"},
		{Position: 4, Kind: chat.KindMessage, State: chat.Accepted, Text: "aside", Steers: true},
		{Position: 5, Kind: chat.KindReply, State: chat.Done, Text: "two"},
	}
	r.apply(talked("a"), talked("b"))
	r.asked = nil
	return r
}

func (r *rig) screen() documenttest.Screen {
	return documenttest.Screen{T: r.t, Reader: &r.content.pane.Transcript().Reader}
}

func (r *rig) editLast() {
	r.chord(mod, fyne.KeyE)
	r.answer()
}

// wantDialog checks the text that is being edited, and some of the words around it.
func (r *rig) wantDialog(text string, says ...string) {
	r.t.Helper()
	box, typing := r.Canvas().Focused().(*editor.Editor)
	if !typing || !r.content.covered() || box.Text() != text {
		r.t.Fatalf("no dialog is editing %q", text)
	}
	r.wantOnTop(says...)
}

func (r *rig) wantOnTop(says ...string) {
	r.t.Helper()
	labels := controltest.Find[*control.Label](r.Canvas().Overlays().Top())
	for _, words := range says {
		if !slices.ContainsFunc(labels, func(label *control.Label) bool { return strings.Contains(label.Text(), words) }) {
			r.t.Errorf("the dialog doesn't say %q", words)
		}
	}
}

func (r *rig) dialogButtons() []*control.Button {
	return controltest.Find[*control.Button](r.Canvas().Overlays().Top())
}

func TestARewindLosesNeitherTheDraftNorTheEdit(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Rewind: true})
	r.typeText("my draft")
	r.editLast()
	r.wantDialog("second", "everything after it", "are not put back")
	r.typeText(" try")
	r.key(fyne.KeyEscape)
	r.wantComposer("a", "my draft")

	r.content.open("b")
	r.answer()
	r.editLast()
	r.wantDialog("second")
	r.key(fyne.KeyEscape)
	r.content.open("a")
	r.answer()
	r.editLast()
	r.wantDialog("second try")

	r.asked, r.refusal = nil, chat.Refuse(chat.ChatBusy, chat.Facts{})
	r.key(fyne.KeyReturn)
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantAsked("rewind a 3 second try 0")
	r.wantDialog("second try", "still working")

	r.refusal = nil
	r.key(fyne.KeyReturn)
	r.wantComposer("a", "my draft")
	if len(r.content.edits) > 0 {
		t.Errorf("a sent edit is kept: %v", r.content.edits)
	}
}

func TestWhatIsTypedDuringARewindIsNoRepeatOfIt(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Rewind: true})
	r.editLast()
	r.key(fyne.KeyReturn)
	r.typeText(" more")
	r.answer()
	r.key(fyne.KeyReturn)
	if ids := r.clientIDs; len(ids) != 2 || ids[0] == ids[1] {
		t.Errorf("the client ids are %q", ids)
	}
}

func TestAnEditKeepsItsImagesUntilTheyAreRemoved(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Rewind: true})
	r.run("Rewind to an earlier")
	r.typeText("first")
	r.key(fyne.KeyReturn)
	r.wantDialog("first", "1 image")
	r.refusal = chat.Refuse(chat.ImagesRefused, chat.Facts{})
	r.key(fyne.KeyReturn)
	r.answer()
	r.dialogButtons()[0].Tapped(nil)
	r.key(fyne.KeyReturn)
	r.wantAsked("rewind a 1 first 1", "rewind a 1 first 0")
}

func TestAForkOpensWithTheEditAsItsDraft(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Rewind: true})
	r.editLast()
	r.typeText("!")
	r.dialogButtons()[1].Tapped(nil)
	r.answer()
	r.wantAsked("fork a 3 Fork of a")
	r.apply(talked("fork"))
	r.wantComposer("fork", "second!")
	if !r.Says("This is a fork") {
		t.Error("nothing says that this is another chat")
	}

	r.content.open("a")
	r.answer()
	r.asked = nil
	r.run("Fork this chat")
	r.wantAsked(fmt.Sprint("fork a ", chat.End, " Fork of a"), "image fork cat")
	r.wantComposer("fork", "")
}

func TestASlowForkSaysSoAndLeavesTheUserWhereTheyWent(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Rewind: true})
	r.apply(talked("b"))
	r.content.forkAtEnd()
	copied := r.answers
	r.answers = nil
	r.tick(time.Minute)
	r.wantSays("Forking…")
	r.content.open("b")
	r.answer()
	r.answers = copied
	r.apply(talked("fork"))
	r.wantComposer("b", "")
	r.wantSays("“Fork of a” is ready.")
	r.Click("Open")
	r.answer()
	r.wantComposer("fork", "")
}

func TestOnlyWhatTheAgentCanDoIsOffered(t *testing.T) {
	r := talkingRig(t, chat.Abilities{})
	if r.editLast(); r.content.covered() {
		t.Error("the chord opened a dialog")
	}
	if items := r.content.menuItems(r.content.historyCommands()); len(items) > 0 {
		t.Errorf("the menu offers %q", items[0].Label)
	}
	r.offered.Can = &chat.Abilities{Rewind: true}
	r.apply(with(talked("a"), func(s *chat.Summary) { s.Offers++ }))
	r.editLast()
	r.wantDialog("second")
}

func TestTheViewGoesToTheEndOfANewEpoch(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Rewind: true})
	long := chat.Item{Kind: chat.KindReply, State: chat.Done, Text: strings.Repeat("old\n\n", 200)}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1, Sequence: 6}, Rows: []chat.Row{{Sequence: 6, Position: 6, Item: &long}}})
	r.screen().Wheel(-20)
	long.Position, long.Text = 7, strings.Repeat("new\n\n", 200)+"the end"
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 2, Sequence: 7}, Fresh: true, Page: &chat.Page{To: chat.End, Items: []chat.Item{long}}})
	r.screen().Want("the end")

	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 3, Sequence: 7}, Fresh: true, Page: &chat.Page{To: chat.End}})
	if !r.Says("kept under Closed chats") {
		t.Errorf("a cleared chat says %q", r.Texts())
	}
}

func TestAnImageOpensLargeAndGivesTheKeyboardBack(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Images: true})
	r.run("this chat’s images")
	r.wantAsked("image a cat")
	r.wantOnTop("cat.png   64 × 48")
	r.key(fyne.KeyEscape)
	r.wantComposer("a", "")
}

func TestARefusalsToastNamesItsChatAndGoesAtASwitch(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"), idle("c"))
	r.content.report("b")(chat.Refuse(chat.ChatBusy, chat.Facts{}))
	if !r.Says("b\nThis chat is still working") {
		t.Fatalf("the window says %q", r.Texts())
	}
	if r.content.open("c"); r.Says("still working") {
		t.Error("the toast outlived the switch")
	}
}
