package prompt

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
)

type rig struct {
	*controltest.Window
	t       *testing.T
	draft   *control.Field
	answers []string
}

func newRig(t *testing.T, language string) *rig {
	r := &rig{Window: controltest.New(t, language), t: t}
	r.draft = control.NewField(r.Kit, "")
	r.Fill(r.draft, 720, 520)
	r.draft.Focus()
	return r
}

func (r *rig) answer(answer string) { r.answers = append(r.answers, answer) }

func (r *rig) trust(files ...string) {
	Trust(r.Kit, r.Canvas(), "/src/shop", files, func(trusted bool) { r.answer(fmt.Sprint(trusted)) }, func() { r.answer("dismissed") })
}

func (r *rig) dialog() *dialog { return controltest.Find[*dialog](r.Canvas().Overlays().Top())[0] }

func (r *rig) click(label string) {
	buttons := r.dialog().buttons
	r.ClickIn(buttons[slices.IndexFunc(buttons, func(b *control.Button) bool { return b.Label() == label })], 5, 5)
}

func (r *rig) wantAnswers(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.answers, want) {
		r.t.Errorf("answers = %q, want %q", r.answers, want)
	}
	if r.Canvas().Overlays().Top() != nil {
		r.t.Error("a dialog is still open")
	}
}

func TestRenameReplacesTheNameAndRefusesABlank(t *testing.T) {
	r := newRig(t, "en")
	Rename(r.Kit, r.Canvas(), "Old", r.answer)
	r.Type("  ")
	r.Press(fyne.KeyReturn)
	r.Type("New ")
	r.Press(fyne.KeyReturn)
	r.wantAnswers("New")
	if !control.HasFocus(r.draft.Editor) {
		t.Error("the draft didn't get the keyboard back")
	}
}

func TestEnterAloneDeletesNothing(t *testing.T) {
	r := newRig(t, "en")
	Delete(r.Kit, r.Canvas(), "Chat", func() { r.answer("deleted") })
	r.Press(fyne.KeyReturn)
	r.wantAnswers()
	Delete(r.Kit, r.Canvas(), "Chat", func() { r.answer("deleted") })
	r.click("Delete")
	r.wantAnswers("deleted")
}

func TestTrustListsTheFilesAndTakesNoKeystroke(t *testing.T) {
	r := newRig(t, "en")
	r.trust(".claude/settings.json", "/src/shop/.mcp.json")
	if r.Canvas().Focused() != nil {
		t.Error("a stray key could answer")
	}
	list := controltest.Find[*document.View](r.dialog())[0]
	if list.SelectAll(); list.SelectedText() != ".claude/settings.json\n.mcp.json" {
		t.Errorf("the list is %q", list.SelectedText())
	}
	r.click("Don’t trust")
	r.trust("a")
	r.click("Trust")
	r.trust("a")
	r.click("Cancel")
	r.trust("a")
	r.ClickIn(r.Canvas().Overlays().Top(), 3, 3)
	r.wantAnswers("false", "true", "dismissed", "dismissed")
}

func TestQuestionOverAClosingSheetStillEnds(t *testing.T) {
	r := newRig(t, "en")
	Delete(r.Kit, r.Canvas(), "Chat", nil)
	lower := r.dialog().sheet
	r.trust("a")
	lower.Close()
	r.wantAnswers("dismissed")
}

func TestTrustFitsASmallWindowInEveryLanguage(t *testing.T) {
	for _, language := range i18n.Languages() {
		r := newRig(t, language.Code)
		r.trust(slices.Repeat([]string{".claude/settings.json"}, 50)...)
		if d := r.dialog(); d.Size().Height < d.HeightFor(d.Size().Width, 1e6) {
			t.Errorf("%s: the dialog is cut", language.Code)
		}
	}
}

func TestLowestWindowShowsWhatTrustMeansAndWhyAWorktreeWasRefused(t *testing.T) {
	r := newRig(t, "en")
	r.Resize(fyne.NewSize(560, 400))
	NewWorktree(r.Kit, r.Canvas(), chat.Repository{Project: "/src/shop", Setup: "npm ci"}, Worktree{Branch: "fix"}, nil,
		func(_ Worktree, done func(*chat.Refusal)) { done(chat.Refuse(chat.HostClosed, chat.Facts{})) })
	r.click(r.Kit.Words.Text("worktree.trustAndCreate"))
	labels := controltest.Find[*control.Label](r.dialog())
	for _, words := range []string{r.Kit.Words.Text("worktree.setupTrust"), r.dialog().trouble.Text()} {
		i := slices.IndexFunc(labels, func(label *control.Label) bool { return label.Text() == words })
		if i < 0 || labels[i].Size().Height < labels[i].HeightFor(labels[i].Size().Width) {
			t.Errorf("%q is not shown whole", words)
		}
	}
}

func TestShortListTakesNoRoomFromTheGaps(t *testing.T) {
	d := newDialog(newRig(t, "en").Kit, "Restore")
	d.elastic = control.NewShield()
	d.add(d.elastic, func(float32) float32 { return leastElastic / 2 })
	for _, p := range d.fit(narrow, 0) {
		if p.height != p.heightFor(narrow) || p.beneath != partGap {
			t.Errorf("with nothing lacking, a part of %v gets %v, and a gap of %v", p.heightFor(narrow), p.height, p.beneath)
		}
	}
}
