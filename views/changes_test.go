package views

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/card"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
	"orca/views/internal/document/documenttest"
	"orca/views/internal/editor"
	"orca/views/internal/review"
)

func TestTheHeaderCountsTheChangesAndOpensThem(t *testing.T) {
	r := newRig(t, checkedOut("a"))
	r.changed = map[chat.Scope][]chat.ChangedFile{chat.Uncommitted: {deliver}}
	if r.wantSays("webhooks"); r.reads > 0 {
		t.Error("a closed pane read the changes")
	}
	for _, label := range controltest.Find[*control.Label](r.Content()) {
		if label.Text() == "+42  −7" {
			r.ClickIn(label, 2, 10)
		}
	}
	r.answer()
	r.wantDiff("deliver.go  hook", "39 unchanged lines", "41 | - | return post(hook)", "41 | + | return retry(hook)", "42 | 43 | }")
	r.chord(modShift, fyne.KeyD)
	if r.wantComposer("a", ""); r.changesShown() {
		t.Error("the chord did not close the pane from within")
	}
}

func TestAnOverlapLeadsToTheFileAndToTheOtherChat(t *testing.T) {
	skipInShortRun(t)
	overlapping := checkedOut("a")
	overlapping.Checkout.Overlaps = []chat.Overlap{{With: "b", Paths: []string{deliver.Path}, Count: 1}}
	r := newRig(t, overlapping, checkedOut("b"))
	r.changed = map[chat.Scope][]chat.ChangedFile{chat.WholeBranch: {modified("first.go", 1, manyLines(200)...), deliver}}
	r.Click("Same files as 1 other chat")
	r.pick(deliver.Path)
	r.answer()
	r.wantDiff("return retry(hook)")
	r.key(fyne.KeyEscape)
	r.Click("Same files as 1 other chat")
	r.pick("Go to “b”")
	r.wantComposer("b", "")
}

func TestATurnsFileOpensInTheLastTurn(t *testing.T) {
	skipInShortRun(t)
	r := blankRig(t, State{})
	edit := chat.Change{Path: "/linked/shop/hook/deliver.go", Added: 2}
	r.history.Page.Items = []chat.Item{{Position: 1, Kind: chat.KindTurn, Turn: &chat.Turn{Verdict: chat.Completed, Files: []chat.Change{edit}}}}
	r.changed = map[chat.Scope][]chat.ChangedFile{chat.LastTurn: {modified("first.go", 1, manyLines(200)...), deliver}}
	r.apply(checkedOut("a"))
	r.screen().Click(edit.Path)
	r.answer()
	r.wantSays("Last turn")
	r.wantDiff("return retry(hook)")
}

func TestCommentsGoAsOneMessageAndStayUntilItIsStored(t *testing.T) {
	r := reviewOf(t, deliver, modified("notes.md", 7, "-```sh", " kept"))
	r.comment("```sh", "Keep this.")
	r.dragInDiff(r.gutterOf("return post"), r.gutterOf("at most five"))
	r.typeText("Why five?")
	r.PressShifted(fyne.KeyReturn)
	r.typeText("Back off too.")

	r.refusal = chat.Refuse(chat.CannotSave, chat.Facts{})
	r.Click("Send to the agent")
	r.answer()
	sent := "send a Please address these review comments. Paths start at the top of the repository.\n\n" +
		"hook/deliver.go · Lines 41–42 (new)\n> -\treturn post(hook)\n> +\treturn retry(hook)\n> +\t// at most five times\nComment: Why five?\nBack off too.\n\n" +
		"notes.md · Line 7 (old)\n> -```sh\nComment: Keep this."
	r.wantAsked(sent)
	r.wantSays("2 comments", r.content.kit.Words.Refusal(r.refusal))

	r.refusal = nil
	r.content.changes.pane.Focus()
	r.chord(mod, fyne.KeyReturn)
	r.wantAsked(sent)
	if r.clientIDs[0] != r.clientIDs[1] || r.saved["a"].ClientID != r.clientIDs[0] {
		t.Errorf("sent as %q, and stored %q", r.clientIDs, r.saved["a"].ClientID)
	}
	r.comment("func deliver", "Written meanwhile.")
	r.answer()
	r.content.Tick(r.Now())
	if left := r.saved["a"]; len(left.Comments) != 1 || left.Comments[0].Text != "Written meanwhile." || left.ClientID != "" {
		t.Errorf("left %+v", left)
	}
}

func TestAfterACrashOnlyCommentsThatTheHostLacksComeBack(t *testing.T) {
	for want, stored := range map[string]bool{"1 comment": true, "3 comments": false} {
		r := reviewOf(t, deliver)
		r.comment("return post", "One.")
		r.comment("return retry", "Two.")
		r.Click("Send to the agent")
		r.comment("func deliver", "Written meanwhile.")
		if r.content.Tick(r.Now()); !stored {
			r.clientIDs = nil
		}

		r.start(r.content.State())
		r.apply(checkedOut("a"))
		r.wantSays(want)
		r.wantDiff("Written meanwhile.")
	}
}

func TestChangesLeaveALostHostToTheBanner(t *testing.T) {
	r := remoteRig(t, checkedOut("a"))
	r.changed = map[chat.Scope][]chat.ChangedFile{chat.Uncommitted: {deliver}}
	r.chord(modShift, fyne.KeyD)
	r.answer()
	r.readRefusal = miniLost.Cause // which a reading may meet before the status feed does
	r.edited(deliver)
	r.content.SetLink(miniLost)
	r.content.Tick(r.Now())
	r.answer()
	if notices := controltest.Find[*control.Notice](r.Content()); len(notices) > 0 {
		t.Errorf("the window says %q", r.Texts())
	}
	r.wantDiff("return retry(hook)")

	r.readRefusal, r.changed[chat.Uncommitted] = nil, []chat.ChangedFile{modified("later.go", 1, "+meanwhile")}
	r.content.SetLink(onMini)
	r.content.Tick(r.Now())
	r.answer()
	r.wantDiff("meanwhile")
}

func TestACommentIsWrittenEditedAndDeletedByKeys(t *testing.T) {
	r := reviewOf(t, deliver)
	r.typeText("nj")
	r.PressShifted(fyne.KeyDown)
	r.typeText("cToo many")
	r.key(fyne.KeyEscape)
	r.wantDiff("at most five times", "Lines 41–42 (new)", "Too many", "}")
	r.key(fyne.KeyReturn)
	r.typeText(" tries")
	r.key(fyne.KeyReturn)
	r.key(fyne.KeyDelete)
	if strings.Contains(r.diffTexts(), "Too many") {
		t.Error("the comment is still there")
	}
	r.Click("Undo")
	r.wantDiff("Too many tries")
}

func TestCommentsStayWithTheirLines(t *testing.T) {
	r := reviewOf(t, deliver)
	r.comment("return retry", "Why?")
	r.edited(modified("a.go", 1, "+first"), modified(deliver.Path, 40, "+// Deliver posts.", " func deliver() error {", "-\treturn post(hook)", "+\t\treturn retry(hook)", "+\t// at most five times", " }"))
	r.wantDiff("return retry(hook)", "Line 42 (new) | Why?", "at most five")

	r.edited(modified(deliver.Path, 40, " func deliver() error {", "-\treturn post(hook)", "+\treturn again(hook)", " }"))
	r.wantDiff("return again(hook)", "Line 41 (new) · changed since", "return retry(hook) | Why?", "}")

	r.typeText("1")
	r.answer()
	r.wantDiff("aren’t among these changes", "hook/deliver.go · Line 41 (new)", "Why?")
	r.content.open("b")
	if r.answer(); strings.Contains(r.diffTexts(), "Why?") {
		t.Error("another chat shows the comment")
	}
	r.changed[chat.Uncommitted] = []chat.ChangedFile{deliver}
	r.content.showChanges("a", chat.Uncommitted)
	r.answer()
	r.wantDiff("return retry(hook)", "Line 41 (new) | Why?")
}

func TestACommentOnABraceDoesNotMoveToAnother(t *testing.T) {
	r := reviewOf(t, deliver)
	r.comment("}", "Close it sooner.")
	r.edited(modified(deliver.Path, 90, "+\tlog(hook)", " }"))
	r.wantDiff("Line 43 (new) · changed since")
}

func TestARefreshMovesNothingThatIsBeingReadOrTyped(t *testing.T) {
	skipInShortRun(t)
	lines := manyLines(300)
	r := reviewOf(t, modified("long.go", 1, lines...))
	r.wheelDiff(30)
	r.startComment("value00101", "Half a tho")
	before := r.inDiff("value00098")
	r.edited(modified("first.go", 1, manyLines(50)...), modified("long.go", 1, append([]string{"+one", "+two"}, lines...)...))
	if after := r.inDiff("value00098"); after != before {
		t.Errorf("the line went from %v to %v", before, after)
	}
	r.readRefusal = chat.Refuse(chat.GitFailed, chat.Facts{})
	r.edited()
	r.wantDiff("value00098")
	r.wheelDiff(-30)
	r.typeText("ught")
	r.content.Tick(r.Now())
	if r.wantDiff("value00101"); r.saved["a"].Comments[0].Text != "Half a thought" {
		t.Errorf("saved %+v", r.saved)
	}
}

func TestOneReadingIsUnderWayAtATime(t *testing.T) {
	r := reviewOf(t, deliver)
	r.content.Tick(r.Now())
	r.answer()
	if r.reads != 1 {
		t.Fatalf("read %d times with nothing new", r.reads)
	}
	for range 3 {
		r.content.SetBehind(true)
		r.content.SetBehind(false)
	}
	r.answer()
	r.content.Tick(r.Now())
	if r.reads != 3 {
		t.Errorf("read %d times, want one for the first return and one for the others", r.reads)
	}
}

func TestRestylingKeepsWhatIsBeingTyped(t *testing.T) {
	skipInShortRun(t)
	r := reviewOf(t, deliver)
	r.typeText("mRetry")
	r.content.SetSettings(settingsIn("es"))
	r.answer()
	r.typeText(" hooks")
	r.key(fyne.KeyEscape)
	r.startComment("return retry", "Pour")
	r.content.SetSettings(settingsIn("fr"))
	r.answer()
	r.typeText("quoi")
	r.key(fyne.KeyReturn)
	r.wantDiff("Ligne 41 (après) | Pourquoi")
	r.Click("Tout valider")
	r.wantAsked("commit a Retry hooks [hook/deliver.go]")
}

func TestACommitTakesNoFileThatWasNotSeenTicked(t *testing.T) {
	scratch, secret := modified("scratch.txt", 1, "+mine"), modified(".env", 1, "+KEY=1")
	r := reviewOf(t, deliver, scratch)
	r.refusal = chat.Refuse(chat.GitFailed, chat.Facts{})
	commit := func(button, paths string) {
		t.Helper()
		r.Click(button)
		r.wantAsked("commit a Retry " + paths)
		r.answer()
		r.content.changes.pane.Focus()
	}
	r.typeText("mRetry")
	commit("Commit all", "[hook/deliver.go scratch.txt]")

	r.typeText("]x")
	r.omitted = 5
	r.edited(secret, deliver, scratch)
	commit("Commit 1 file", "[hook/deliver.go]")
	r.edited(deliver) // scratch.txt may now be among those left out
	commit("Commit 1 file", "[hook/deliver.go]")
	r.typeText("AA")
	commit("Commit all", "[]")
}

func TestAMenuDoesNothingOnceItsFileOrChatHasGone(t *testing.T) {
	r := reviewOf(t, deliver)
	r.typeText("?")
	r.edited()
	r.pick("Fold this file")

	r.edited(deliver)
	r.typeText("?")
	r.content.open("b")
	r.answer()
	if r.pick("Revert this file…"); r.content.covered() {
		t.Error("a file of the other chat is about to be reverted")
	}
}

func TestAFileThatIsNotListedLeadsToNoNamesake(t *testing.T) {
	skipInShortRun(t)
	r := reviewOf(t, deliver, modified("long.go", 1, manyLines(60)...), modified("main.go", 1, "+namesake"))
	for _, path := range []string{"cmd/main.go", "/src/shop/cmd/main.go"} {
		r.content.showChangedFile("a", "", path)
		r.wantDiff("return retry(hook)")
	}
}

func TestCommentsPassOnOnlyFromAChatThatWillNotBeKept(t *testing.T) {
	skipInShortRun(t)
	blank := with(checkedOut("a"), func(s *chat.Summary) { s.Active = time.Time{} })
	for _, written := range []bool{false, true} {
		r := reviewOf(t, deliver)
		r.apply(blank)
		r.comment("return retry", "Why?")
		if r.key(fyne.KeyEscape); written {
			r.apply(checkedOut("a"))
		}
		r.content.Apply(chat.Statuses{Removed: []chat.ID{"a"}})
		r.content.showChanges("b", "")
		if r.answer(); strings.Contains(r.diffTexts(), "Why?") == written {
			t.Errorf("with a history %v, the next chat shows: %s", written, r.diffTexts())
		}
	}
}

func TestAHooksComplaintIsShownAndTheMessageKept(t *testing.T) {
	r := reviewOf(t, deliver, modified("scratch.txt", 1, "+mine"))
	r.typeText("]xmRetry")
	r.refusal = chat.Refuse(chat.GitFailed, chat.Facts{Detail: "lint: line too long"})
	r.chord(mod, fyne.KeyReturn)
	r.chord(mod, fyne.KeyReturn)
	r.wantAsked("commit a Retry [hook/deliver.go]")
	r.wantSays("Committing…")
	r.answer()
	r.wantSays("Nothing was committed")
	said := controltest.Find[*document.View](r.content.changes.pane)[0]
	documenttest.Screen{T: t, Reader: &said.Reader}.Want("lint: line too long")

	r.refusal, r.unpushed = nil, 1
	r.Click("Commit 1 file")
	r.answer()
	r.wantSays("Committed as 0123456.")
	r.Click("Push 1")
	r.wantSays("Pushing to origin…")
	r.answer()
	r.wantSays("Pushed to origin.")
	r.wantAsked("commit a Retry [hook/deliver.go]", "push a")
	if r.content.Tick(r.Now()); r.saved["a"].Message != "" {
		t.Errorf("still holding %+v", r.saved)
	}
}

func TestRevertAsksAndCanBeUndone(t *testing.T) {
	r := reviewOf(t, deliver)
	r.typeText("R")
	r.key(fyne.KeyReturn)
	r.wantAsked()
	r.typeText("R")
	r.dialogButtons()[1].Tapped(nil)
	r.answer()
	r.Click("Undo")
	r.wantAsked("revert a hook/deliver.go", "unrevert a hook/deliver.go")

	r.changed[chat.LastTurn] = []chat.ChangedFile{deliver}
	r.typeText("1")
	r.answer()
	if r.typeText("R"); r.content.covered() {
		t.Error("a revert is offered for more than the last turn shows")
	}
	r.typeText("njjO")
	r.wantAsked("path /src/shop/hook/deliver.go 42")
}

func TestACardIsNeverAnsweredFromBehindTheChanges(t *testing.T) {
	r := reviewOf(t, deliver)
	r.Resize(fyne.NewSize(720, 520))
	r.apply(with(checkedOut("a"), func(s *chat.Summary) { s.Status = chat.Waiting }))
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1}, Fresh: true, Page: &chat.Page{To: chat.End, Items: []chat.Item{approval(1)}}})
	r.wantSays("The agent is waiting for you")
	r.chord(modShift, fyne.KeyY)
	if r.wantAsked(); r.changesShown() || r.Button("Allow") == nil {
		t.Errorf("the card is not on show: %q", r.Texts())
	}
}

func TestACardWhoseAnswerIsRefusedBehindTheChangesCanBeAnsweredAgain(t *testing.T) {
	r := blankRig(t, State{Changes: review.Choices{Enlarged: true}})
	r.history.Page.Items = []chat.Item{approval(1)}
	r.history.Open = r.history.Page.Items
	r.content.pane.Cards().Now = r.Now
	r.apply(r.asking("a", approval(1)))
	r.Wait(card.SettleTime)
	r.asked, r.refusal = nil, chat.Refuse(chat.CannotSave, chat.Facts{})
	r.content.allow()
	r.chord(modShift, fyne.KeyD)
	r.answer()

	r.content.closeChanges()
	r.Wait(card.SettleTime)
	if r.content.allow(); len(r.asked) != 2 {
		t.Errorf("asked %q, want the answer twice", r.asked)
	}
}

func TestEscapeInTheChangesNeverStopsTheAgent(t *testing.T) {
	r := reviewOf(t, deliver)
	r.apply(with(checkedOut("a"), working))
	r.key(fyne.KeyEscape)
	r.wantAsked()
	r.wantComposer("a", "")
}

func TestTheChangesGiveWayToAChatThatIsAskedFor(t *testing.T) {
	r := reviewOf(t, deliver)
	r.typeText("es")
	r.content.open("b")
	r.wantComposer("b", "")
	if state := r.content.State().Changes; !state.Open || state.Enlarged || !state.SideBySide {
		t.Errorf("remembered %+v", state)
	}
	r.Resize(fyne.NewSize(720, 520))
	r.content.Tick(r.Now())
	if r.wantComposer("b", ""); r.changesShown() {
		t.Error("the changes hide the composer that is in use")
	}
}

func TestSideBySideSelectsAndCommentsOnOneSide(t *testing.T) {
	r := reviewOf(t, modified("a.go", 1, "-old one", "-old\u202e two", "+new one", "+new two"))
	r.typeText("s")
	r.dragInDiff(r.inDiff("old one"), r.inDiff("old‹U+202E› two").AddXY(180, 0))
	if r.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutCopy{}); documenttest.Clipboard() != "old one\nold\u202e two" {
		t.Errorf("copied %q", documenttest.Clipboard())
	}
	r.typeText("cBoth")
	r.wantSays("Lines 1–2 (old)")
}

func TestWhatHasNoDiffSaysWhy(t *testing.T) {
	file := func(path string, how chat.Alteration) chat.ChangedFile {
		return chat.ChangedFile{Change: chat.Change{Path: path}, How: how}
	}
	binary, large, renamed := file("a\nb.png", chat.FileAdded), file("large", chat.FileModified), file("new", chat.FileRenamed)
	binary.Binary, large.TooLarge, renamed.From = true, true, "old"
	r := reviewOf(t, binary, file("empty", chat.FileAdded), large, renamed, file("run.sh", chat.FileModified))
	r.wantDiff("a‹U+000A›b.png", "binary file", "is empty", "too large", "Renamed from old", "content is the same", "Only its mode")
	r.edited()
	r.wantSays("Everything is committed")
	r.readRefusal = chat.Refuse(chat.NotRepository, chat.Facts{})
	r.Click("Show the whole branch")
	r.answer()
	r.wantSays("Whole branch", "git init")
}

func TestNoSequenceOfInputAndEditsLosesAComment(t *testing.T) {
	skipInShortRun(t)
	random := rand.New(rand.NewPCG(1, 2))
	files := func() (changed []chat.ChangedFile) {
		pool := []string{" a", "+b", "-c", " }", "+}", "+", "@@ -70 +70 @@", `\ No newline`, "+" + strings.Repeat("w ", 1100)}
		for _, path := range []string{"a.go", "b.go", "c.go"} {
			lines := make([]string, random.IntN(9))
			for i := range lines {
				lines[i] = pool[random.IntN(len(pool))]
			}
			if len(lines) > 1 {
				changed = append(changed, modified(path, 1+random.IntN(3), lines...))
			}
		}
		return changed
	}
	r, written := reviewOf(t, files()...), 0
	point := func() fyne.Position { return fyne.NewPos(random.Float32()*random.Float32()*540, random.Float32()*400) }
	for range 150 {
		switch random.IntN(7) {
		case 0:
			r.changed[chat.LastTurn] = files()
			r.edited(files()...)
		case 1:
			r.dragInDiff(point().AddXY(0, 1), point())
		case 2:
			r.key([]fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyHome, fyne.KeyEnd, fyne.KeyLeft, fyne.KeyPageDown}[random.IntN(6)])
		case 3:
			r.typeText("c")
		default:
			letters := "jjkJKnnp[]zsfegxAY122"
			r.typeText(string(letters[random.IntN(len(letters))]))
		}
		if _, typing := r.Canvas().Focused().(*editor.Editor); typing {
			written++
			r.typeText("!")
			r.edited(files()...)
			r.key(fyne.KeyEscape)
		}
		r.answer()
		r.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutCopy{})
	}
	r.content.Tick(r.Now())
	kept := 0
	for _, comment := range r.saved["a"].Comments {
		kept += strings.Count(comment.Text, "!")
	}
	if kept != written || written == 0 {
		t.Errorf("kept %d of %d", kept, written)
	}
}

var diffShapes = []struct {
	name         string
	files, lines int
}{{"lines=300", 1, 300}, {"lines=20000", 1, 20_000}, {"files=30", 30, 9}, {"files=2000", 2000, 9}}

// scrolledReview returns a review of that size, at its end, and what scrolls it by a notch and back.
func scrolledReview(t testing.TB, files, lines int) (r *rig, scroll func()) {
	var changed []chat.ChangedFile
	for i := range files {
		changed = append(changed, modified(fmt.Sprintf("file%04d.go", i), 1, manyLines(lines)...))
	}
	r = reviewOf(t, changed...)
	r.key(fyne.KeyEnd)
	r.wantDiff(fmt.Sprintf("value%05d", lines-1))
	diff := r.diff()
	return r, func() {
		diff.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, 25)})
		diff.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -25)})
	}
}

func TestScrollingALongDiffTakesNoMoreWorkThanAShortOne(t *testing.T) {
	skipInShortRun(t)
	var work []float64
	for _, shape := range diffShapes {
		_, scroll := scrolledReview(t, shape.files, shape.lines)
		work = append(work, testing.AllocsPerRun(2, scroll))
	}
	if work[1] > 1.2*work[0] || work[3] > 1.2*work[2] {
		t.Errorf("allocations by %v: %v", diffShapes, work)
	}
}

func BenchmarkChanges(b *testing.B) {
	for _, shape := range diffShapes {
		r, scroll := scrolledReview(b, shape.files, shape.lines)
		b.Run("scroll/"+shape.name, func(b *testing.B) {
			for b.Loop() {
				scroll()
			}
		})
		b.Run("open/"+shape.name, func(b *testing.B) {
			for b.Loop() {
				r.content.toggleChanges()
				r.content.toggleChanges()
				r.answer()
			}
		})
	}
}
