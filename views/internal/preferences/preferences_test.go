package preferences

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

type rig struct {
	*controltest.Window
	t      *testing.T
	panel  *Panel
	asked  []string
	saved  Saved // of the latest change
	probes int
}

func newRig(t *testing.T, page Page) *rig {
	r := &rig{Window: controltest.New(t, "en"), t: t}
	r.Fill(&fyne.Container{}, 1280, 800)
	ask := func(saved Saved, words ...any) { r.asked, r.saved = append(r.asked, fmt.Sprintf("%q", words)), saved }
	values := Values{
		Agents:  []chat.Agent{{Name: "codex", Title: "Codex"}, {Name: "mine", Title: "Mine"}},
		Entries: map[string]Entry{"codex": {BuiltIn: true, TakesAccounts: true}, "mine": {Command: []string{"/a b/c", "two\nlines"}, Account: "/home/me/.codex-2"}},
	}
	r.panel = Show(r.Kit, r.Canvas(), values, Place{Page: page}, Intents{
		FindEditors: func(found func([][]string)) { found([][]string{{"zed"}}) },
		SetEditor:   func(command []string, saved Saved) { ask(saved, command) },
		SetTheme:    func(theme string, saved Saved) { ask(saved, theme) },
		AddAgent:    func(title string, command []string, saved Saved) { ask(saved, title, command) },
		AddAccount:  func(like, title, folder string, saved Saved) { ask(saved, like, title, folder) },
		EditAgent:   func(name, title string, command []string, saved Saved) { ask(saved, name, title, command) },
		RemoveAgent: func(name string, saved Saved) { ask(saved, name) },
	}, func(_ string, found func(chat.Health)) {
		r.probes++
		found(chat.Health{})
	})
	return r
}

func (r *rig) top() fyne.CanvasObject { return r.Canvas().Overlays().Top() }

type labelled interface {
	fyne.CanvasObject
	Label() string
}

func (r *rig) find(label string) labelled {
	all := controltest.Find[labelled](r.top())
	if i := slices.IndexFunc(all, func(l labelled) bool { return l.Label() == label }); i >= 0 {
		return all[i]
	}
	return nil
}

func (r *rig) click(labels ...string) {
	r.t.Helper()
	for _, label := range labels {
		if r.find(label) == nil {
			r.t.Fatalf("nothing says %q", label)
		}
		r.ClickIn(r.find(label), 10, 10)
	}
}

func (r *rig) wantSaid(text string) {
	r.t.Helper()
	if !slices.ContainsFunc(controltest.Find[*control.Label](r.top()), func(l *control.Label) bool { return strings.Contains(l.Text(), text) }) {
		r.t.Errorf("nothing says %q", text)
	}
}

func (r *rig) wantAsked(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.asked, want) {
		r.t.Errorf("asked %s, want %s", r.asked, want)
	}
	r.asked = nil
}

func TestChoiceThatWasNotSavedIsNotShownAsMade(t *testing.T) {
	r := newRig(t, General)
	r.click("Light")
	r.wantAsked(`["light"]`)
	r.saved("The disk is full.")
	r.wantSaid("The disk is full.")
	if r.find("Light").(*control.Segment).Chosen() || r.probes != 0 {
		t.Errorf("Light is raised, or agents were run %d times for a page that doesn't show them", r.probes)
	}
}

func TestEditorIsPickedFromThoseInstalled(t *testing.T) {
	r := newRig(t, General)
	r.click("Automatic")
	r.Press(fyne.KeyDown)
	r.Press(fyne.KeyDown)
	r.Press(fyne.KeyReturn)
	r.wantAsked(`[["zed"]]`)
}

func TestFormKeepsItsTextUntilItIsSaved(t *testing.T) {
	r := newRig(t, Agents)
	r.click("Add agent…")
	r.Type("New")
	r.Press(fyne.KeyReturn)
	r.wantSaid("Fill in “Command”")
	r.Type(`"my agent`)
	r.Press(fyne.KeyReturn)
	r.wantSaid("isn’t closed")
	r.Type(`" --acp`)
	r.Press(fyne.KeyReturn)
	r.Press(fyne.KeyReturn)
	r.wantAsked(`["New" ["my agent" "--acp"]]`)
	r.saved("The disk is full.")
	r.wantSaid("The disk is full.")
	r.click("Add")
	r.wantAsked(`["New" ["my agent" "--acp"]]`)
	if r.saved(""); r.top() != r.panel.Sheet {
		t.Error("the form is still open")
	}
}

func TestAgentsOfferOnlyWhatAppliesAndAnAccountAFreeFolder(t *testing.T) {
	r := newRig(t, Agents)
	r.click("Codex")
	if r.find("Remove…") != nil {
		t.Error("a built-in agent can be removed")
	}
	r.click("Add another account…", "Add")
	r.saved("")
	r.click("Mine", "Edit…", "Save")
	r.saved("")
	r.click("Remove…")
	r.Press(fyne.KeyReturn) // on Cancel
	r.wantAsked(`["codex" "Codex 3" "~/.codex-3"]`, `["mine" "Mine" ["/a b/c" "two\nlines"]]`)
	r.click("Remove…", "Remove")
	r.wantAsked(`["mine"]`)
}

func TestAddedAgentHasTheKeyboard(t *testing.T) {
	for _, listedFirst := range []bool{true, false} {
		r := newRig(t, Agents)
		r.click("Codex", "Add another account…", "Add")
		values := r.panel.values
		values.Agents = append(slices.Clone(values.Agents), chat.Agent{Name: "codex-3", Title: "Codex 3"})
		steps := []func(){func() { r.saved("") }, func() { r.panel.SetValues(values) }}
		if listedFirst {
			slices.Reverse(steps)
		}
		for _, step := range steps {
			step()
		}
		if focused, _ := r.Canvas().Focused().(labelled); focused == nil || focused.Label() != "Codex 3" {
			t.Errorf("with the list first %v, the keyboard is on %T", listedFirst, r.Canvas().Focused())
		}
	}
}
