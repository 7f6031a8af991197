package views

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
)

var scratchFile = modified("scratch.txt", 1, "+mine")

// unattended lets time pass with no news of the chat, as when the user works in a terminal.
func (r *rig) unattended() {
	for range 2 {
		r.tick(6 * time.Second)
		r.answer()
	}
}

func (r *rig) wantUnsaid(text string) {
	r.t.Helper()
	if r.Says(text) {
		r.t.Fatalf("%q is among %q", text, r.Texts())
	}
}

func (r *rig) confirmRevert() {
	r.dialogButtons()[1].Tapped(nil)
	r.answer()
}

func TestARevertCanBeUndoneUntilTheFileChangesAgain(t *testing.T) {
	skipInShortRun(t)
	r := reviewOf(t, deliver, scratchFile, modified("third.go", 1, "+3"))
	for range 3 {
		r.typeText("R")
		r.confirmRevert()
		r.edited(r.changed[chat.Uncommitted][1:]...)
	}
	r.wantAsked("revert a hook/deliver.go", "revert a scratch.txt", "revert a third.go")
	r.tick(time.Hour)
	r.wantSays("3 files were reverted.")
	r.key(fyne.KeyEscape)
	r.run("undo revert")
	r.answer()
	r.typeText("deliver")
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantAsked("unrevert a hook/deliver.go")

	r.edited(deliver, scratchFile)
	r.wantSays("Reverted “third.go”.")
	r.refusal = chat.Refuse(chat.CannotUndoRevert, chat.Facts{Path: "third.go"})
	r.Click("Undo")
	r.answer()
	r.wantUnsaid("Reverted “")
}

func TestNoBannerOutlivesWhatItSays(t *testing.T) {
	skipInShortRun(t)
	failed := chat.Refuse(chat.GitFailed, chat.Facts{Detail: "no"})
	for _, c := range []struct {
		button, says string
		refusal      *chat.Refusal
		outside      func(*rig)
	}{
		{"Push 1", "Pushed to origin.", nil, func(r *rig) { r.unpushed = 1 }},
		{"Push 1", "The push didn’t finish.", failed, func(r *rig) { r.unpushed = 0 }},
		{"Commit all", "Committed as", nil, func(r *rig) { r.standing.Head = "reset" }},
		{"Commit all", "Nothing was committed", failed, func(r *rig) { r.standing.Head = "by hand" }},
		{"Commit all", "still on disk", chat.Refuse(chat.CommitNeedsAll, chat.Facts{}), func(r *rig) { r.changed[chat.Uncommitted] = nil }},
	} {
		r := reviewOf(t, deliver)
		r.unpushed, r.refusal = 1, c.refusal
		r.edited(deliver)
		r.typeText("mRetry")
		r.Click(c.button)
		r.answer()
		r.unattended()
		r.wantSays(c.says)
		c.outside(r)
		r.unattended()
		r.wantUnsaid(c.says)
		reads := r.reads
		if r.unattended(); r.reads != reads {
			t.Errorf("still reading after %q has gone", c.says)
		}
	}
}

func TestAMergeAndItsConflictsShowForAsLongAsTheyLast(t *testing.T) {
	r := reviewOf(t, deliver)
	r.typeText("mRetry")
	r.standing = chat.Standing{Unfinished: "git merge", Conflicts: []string{deliver.Path}}
	r.refusal = chat.Refuse(chat.GitUnfinished, chat.Facts{Name: "git merge"})
	r.Click("Commit all")
	r.answer()
	r.wantSays("“git merge” is in progress", "1 file has conflicts")
	if r.wantDiff("deliver.go", "conflicts"); !r.Button("Commit all").Disabled() {
		t.Error("a commit is offered during a merge")
	}
	r.standing = chat.Standing{}
	r.unattended()
	if r.wantUnsaid("git merge"); r.Button("Commit all").Disabled() || strings.Contains(r.diffTexts(), "conflicts") {
		t.Errorf("the merge has left its marks: %s", r.diffTexts())
	}
}

func TestAFileThatWasLeftOutStaysOut(t *testing.T) {
	r := reviewOf(t, deliver, scratchFile)
	r.typeText("]xmRetry")
	r.Click("Commit 1 file")
	r.answer()
	r.edited(scratchFile)
	r.edited(deliver, scratchFile)
	r.wantSays("Commit 1 file")
	if len(r.saved) == 0 {
		t.Error("a restart would tick it again")
	}
	r.edited()
	r.edited(modified("next.go", 1, "+work"))
	r.wantSays("Commit all")
}

func TestThePaletteFindsABranchAndCommitsPushesAndReverts(t *testing.T) {
	skipInShortRun(t)
	r := newRig(t, idle("a"), with(checkedOut("b"), func(s *chat.Summary) { s.Checkout.Branch = "fix-quota" }))
	r.changed, r.unpushed = map[chat.Scope][]chat.ChangedFile{chat.Uncommitted: {deliver, scratchFile}}, 1
	for _, absent := range []string{"push", "revert"} { // "a" is in no repository
		r.run(absent)
		r.key(fyne.KeyEscape)
		r.wantComposer("a", "")
	}
	r.run("fix-quota")
	r.wantComposer("b", "")
	r.asked = nil

	r.run("push")
	r.answer()
	r.wantAsked("push b")
	r.typeText("P")
	r.answer()
	r.wantSays("There is nothing to push to origin.")
	r.run("revert")
	r.answer()
	r.typeText("scr")
	r.key(fyne.KeyReturn)
	r.confirmRevert()
	r.wantAsked("revert b scratch.txt")
	r.key(fyne.KeyEscape)
	r.run("commit")
	r.answer()
	r.typeText("Retry")
	r.chord(mod, fyne.KeyReturn)
	r.wantAsked("commit b Retry [hook/deliver.go scratch.txt]")
}

func TestThePaneNamesTheChatThatItHides(t *testing.T) {
	r := reviewOf(t, deliver)
	r.typeText("e")
	r.apply(with(checkedOut("a"), func(s *chat.Summary) { s.Name = "Retry hooks" }))
	var said string
	for _, label := range controltest.Find[*control.Label](r.content.changes.pane) {
		said += label.Text() + "|"
	}
	if !strings.Contains(said, "Retry hooks|webhooks|") {
		t.Errorf("it says %s", said)
	}
}

func TestAHooksOutputCanGoToTheAgent(t *testing.T) {
	r := reviewOf(t, deliver)
	r.typeText("mRetry")
	r.refusal = chat.Refuse(chat.GitFailed, chat.Facts{Detail: "lint:\r\n\nline too long\n"})
	r.Click("Commit all")
	r.answer()
	r.wantAsked("commit a Retry [hook/deliver.go]")
	notice := controltest.Find[*control.Notice](r.content.changes.pane)[0]
	if head := controltest.Find[*control.Label](notice)[0].Text(); !strings.HasPrefix(head, "Nothing was committed") {
		t.Errorf("headed %q", head)
	}
	for _, r.refusal = range []*chat.Refusal{chat.Refuse(chat.CannotSave, chat.Facts{}), nil} {
		r.Click("Ask the agent to fix it")
		r.answer()
		r.wantAsked("send a My commit failed with this output. Please fix the cause, and leave the commit to me.\n\n> lint:\n> \n> line too long")
	}
	if r.wantUnsaid("Nothing was committed"); r.clientIDs[0] != r.clientIDs[1] {
		t.Errorf("sent as %q", r.clientIDs)
	}
}

func TestANarrowOverviewTellsChatsApartAndCutsNoCount(t *testing.T) {
	r := overviewRig(t)
	r.content.SetSettings(settingsIn("fr"))
	r.Resize(fyne.NewSize(720, 520))
	done := with(with(checkedOut("d"), finished), func(s *chat.Summary) {
		s.Checkout.Own = true
		s.Checkout.Added, s.Checkout.Overlaps = 20009, []chat.Overlap{{With: "w", Paths: []string{"orca-demo-notes.md"}, Count: 1}}
	})
	r.settle(done, with(with(idle("w"), working), func(s *chat.Summary) { s.Name = "Move prices to decimals" }),
		with(idle("i"), interrupted), with(idle("f"), func(s *chat.Summary) { s.Verdict = chat.Failed }))
	r.Resize(fyne.NewSize(720, 900))
	counts := document.Tally(r.content.kit, 20009, 7)
	r.wantSays("shop · webhooks", counts[0].Text+counts[1].Text, "notes.md")
	for _, label := range controltest.Find[*control.Label](r.content.overview) {
		if says := label.Text(); strings.Contains(says, "en cours") || strings.Contains(says, "notes.md") {
			if room := label.Size().Width * float32(label.Lines); room < label.NaturalWidth() {
				t.Errorf("%q has %v of %v", says, room, label.NaturalWidth())
			}
		}
	}
}
