package views

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
)

// reviewRig is the working tree that a rig's host reads, and the notes that it was given.
type reviewRig struct {
	changed     map[chat.Scope][]chat.ChangedFile
	unpushed    int
	omitted     int
	standing    chat.Standing
	readRefusal *chat.Refusal
	reads       int
	saved       ReviewNotes
}

func (r *rig) review() Review {
	return Review{
		Read: func(_ chat.ID, scope chat.Scope, done func(chat.Changes, *chat.Refusal)) {
			r.reads++
			r.answers = append(r.answers, func() {
				done(chat.Changes{Scope: scope, Root: "/src/shop", Remote: "origin", Unpushed: r.unpushed, Standing: r.standing, Omitted: r.omitted, Files: r.changed[scope]}, r.readRefusal)
			})
		},
		Revert: setter[string](r, "revert"), UndoRevert: setter[string](r, "unrevert"),
		Commit: func(id chat.ID, message string, paths []string, done func(string, *chat.Refusal)) {
			r.ask(func() {
				if r.refusal == nil {
					r.standing.Head = "0123456789abcdef"
				}
				done(r.standing.Head, r.refusal)
			}, "commit", id, message, paths)
		},
		Push: func(id chat.ID, done Done) {
			r.ask(func() {
				if r.refusal == nil {
					r.unpushed = 0
				}
				done(r.refusal)
			}, "push", id)
		},
		IfDeleted: func(chat.ID, func()) {},
		IfSent: func(_ chat.ID, clientID string, sent func()) {
			if slices.Contains(r.clientIDs, clientID) {
				r.answers = append(r.answers, sent)
			}
		},
		Notes:     r.saved,
		SaveNotes: func(notes ReviewNotes) { r.saved = notes },
	}
}

func skipInShortRun(t *testing.T) {
	if testing.Short() {
		t.Skip("lays out long diffs, or many")
	}
}

// modified returns a file with one hunk, which starts at a line on both sides.
func modified(path string, at int, lines ...string) chat.ChangedFile {
	file := chat.ChangedFile{How: chat.FileModified, Change: chat.Change{Path: path}}
	file.Patch = fmt.Sprintf("@@ -%d +%[1]d @@\n%s\n", at, strings.Join(lines, "\n"))
	file.Added, file.Removed = strings.Count(file.Patch, "\n+"), strings.Count(file.Patch, "\n-")
	return file
}

// manyLines returns lines of a patch that each say their number.
func manyLines(count int) (lines []string) {
	for i := range count {
		lines = append(lines, fmt.Sprintf("%cvalue%05d := compute(%d)", " -+"[i%3], i, i%7))
	}
	return lines
}

var deliver = modified("hook/deliver.go", 40, " func deliver() error {", "-\treturn post(hook)", "+\treturn retry(hook)", "+\t// at most five times", " }")

func checkedOut(name string) chat.Summary {
	return with(idle(name), func(s *chat.Summary) {
		s.Checkout = &chat.Checkout{Branch: "webhooks", Files: 1, Added: 42, Removed: 7}
	})
}

// reviewOf returns a window that shows the uncommitted files of the chat "a", beside which there is "b".
func reviewOf(t testing.TB, files ...chat.ChangedFile) *rig {
	r := newRig(t, checkedOut("a"), checkedOut("b"))
	r.changed = map[chat.Scope][]chat.ChangedFile{chat.Uncommitted: files}
	r.chord(modShift, fyne.KeyD)
	r.answer()
	return r
}

// edited has the agent leave those files uncommitted, and the window learn of it.
func (r *rig) edited(files ...chat.ChangedFile) {
	r.changed[chat.Uncommitted] = files
	summary := checkedOut("a")
	summary.Checkout.Added += r.reads
	r.apply(summary)
	r.content.Tick(r.Now())
	r.answer()
}

// diffView is the pane's diff, as a user sees and handles it.
type diffView interface {
	fyne.Widget
	fyne.Tappable
	fyne.Draggable
	fyne.Scrollable
	desktop.Mouseable
	desktop.Keyable
	InView() []document.Shown
}

func (r *rig) diff() diffView {
	r.t.Helper()
	found := controltest.Find[diffView](r.Content())
	if len(found) != 1 {
		r.t.Fatal("the changes are not on show")
	}
	return found[0]
}

func (r *rig) changesShown() bool { return len(controltest.Find[diffView](r.Content())) > 0 }

func (r *rig) diffTexts() string {
	var texts []string
	for _, shown := range r.diff().InView() {
		texts = append(texts, strings.TrimSpace(shown.Text))
	}
	return strings.Join(texts, " | ")
}

// wantDiff checks that the diff shows some texts, in that order.
func (r *rig) wantDiff(texts ...string) {
	r.t.Helper()
	rest := r.diffTexts()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			r.t.Fatalf("%q is not in its place in: %.900s", text, r.diffTexts())
		}
	}
}

// inDiff returns a point just inside the first text that holds another.
func (r *rig) inDiff(text string) fyne.Position {
	r.t.Helper()
	r.wantDiff(text)
	all := r.diff().InView()
	box := all[slices.IndexFunc(all, func(shown document.Shown) bool { return strings.Contains(shown.Text, text) })].Box
	return fyne.NewPos(box.X+1, box.Y+10)
}

func (r *rig) gutterOf(text string) fyne.Position { return r.inDiff(text).SubtractXY(15, 0) }

// dragInDiff presses at one point and lets go at another, or at the same for a click.
func (r *rig) dragInDiff(from, to fyne.Position) {
	diff, event := r.diff(), &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: from}, Button: desktop.MouseButtonPrimary}
	diff.MouseDown(event)
	if from != to {
		diff.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}})
	}
	if diff.MouseUp(event); from == to {
		diff.Tapped(&event.PointEvent)
	} else {
		diff.DragEnd()
	}
}

// startComment clicks beside a line, and types.
func (r *rig) startComment(line, words string) {
	r.dragInDiff(r.gutterOf(line), r.gutterOf(line))
	r.typeText(words)
}

func (r *rig) comment(line, words string) {
	r.startComment(line, words)
	r.key(fyne.KeyReturn)
}

func (r *rig) wheelDiff(notches int) {
	r.diff().Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -25*float32(notches))})
}

func (r *rig) wantSays(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !r.Says(text) {
			r.t.Fatalf("%q is not among %q", text, r.Texts())
		}
	}
}
