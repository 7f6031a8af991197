package welcome

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

var agents = []chat.Agent{{Name: "claude", Title: "Claude Code"}, {Name: "demo", Title: "Demo", Scripted: true}}

var signedOut = chat.Health{
	Path: "/opt/claude", Version: "2.1.3",
	Trouble: chat.Refuse(chat.AgentSignedOut, chat.Facts{Agent: "Claude Code", Command: "claude auth login"}),
}

type rig struct {
	*controltest.Window
	screen *Screen
	probes map[string][]func(chat.Health)
	picked string
	opened int
}

func newRig(t *testing.T, agents []chat.Agent) *rig {
	r := &rig{Window: controltest.New(t, "en"), probes: map[string][]func(chat.Health){}}
	r.screen = New(r.Kit, "", Intents{
		Probe:      func(agent string, found func(chat.Health)) { r.probes[agent] = append(r.probes[agent], found) },
		Pick:       func(agent string) { r.picked = agent },
		OpenFolder: func() { r.opened++ },
	})
	r.screen.SetAgents(agents)
	r.Fill(r.screen, 480, 520)
	return r
}

type row interface {
	control.Focusable
	Label() string
}

func (r *rig) row(title string) row {
	rows := controltest.Find[row](r.screen)
	return rows[slices.IndexFunc(rows, func(row row) bool { return row.Label() == title })]
}

func (r *rig) wantSaid(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !r.Says(text) {
			t.Errorf("%q is not among %q", text, r.Texts())
		}
	}
}

func TestSignedOutAgentShowsItsFixUntilCheckedAgain(t *testing.T) {
	r := newRig(t, agents)
	r.wantSaid(t, "Checking…")
	r.probes["claude"][0](signedOut)
	r.ClickIn(r.row("Claude Code"), 20, 20)
	r.wantSaid(t, "/opt/claude", "2.1.3", "Signed out", "claude auth login")
	r.Click("Copy")
	if copied := fyne.CurrentApp().Clipboard().Content(); copied != "claude auth login" {
		t.Errorf("copied %q", copied)
	}

	r.Click("Check again")
	r.probes["claude"][1](chat.Health{Path: "/opt/claude", SignedIn: true})
	r.wantSaid(t, "Signed in")
	if r.Button("Copy") != nil || len(r.probes["demo"]) != 1 {
		t.Error("the fix is still shown, or a probe that hadn't ended was run again")
	}
}

func TestFirstUsableAgentIsOfferedUntilOneIsPicked(t *testing.T) {
	r := newRig(t, agents)
	r.probes["demo"][0](chat.Health{})
	r.wantSaid(t, "Offline and scripted")
	before := r.screen.Agent()
	r.probes["claude"][0](signedOut)
	after := r.screen.Agent()
	r.ClickIn(r.row("Claude Code"), 20, 20)
	if before != "claude" || after != "demo" || r.screen.Agent() != "claude" || r.picked != "claude" {
		t.Errorf("offered %q, then %q; after the click %q", before, after, r.screen.Agent())
	}
}

func TestManyAgentsScrollAboveOpenFolder(t *testing.T) {
	var many []chat.Agent
	for i := range 20 {
		many = append(many, chat.Agent{Name: fmt.Sprint(i), Title: fmt.Sprint(i)})
	}
	r := newRig(t, many)
	list := r.screen.roster.Column
	for y := list.Position().Y + list.Size().Height + 5; y < 520; y += 5 {
		r.ClickIn(r.screen, 220, y)
	}
	r.Click("Open folder…")
	if r.opened != 1 || r.picked != "" {
		t.Errorf("opened %d times, and picked the unseen agent %q", r.opened, r.picked)
	}
	last := r.row("19")
	r.Canvas().Focus(last)
	if bottom := r.PositionOf(last).Y + last.Size().Height; bottom > r.PositionOf(r.screen.open).Y {
		t.Errorf("the focused card ends at %v, out of view", bottom)
	}
}

func TestMissingAgentsComeLastAndSayWhereTheyWereSought(t *testing.T) {
	r := newRig(t, []chat.Agent{{Name: "qwen", Title: "Qwen", Untested: true}, agents[1]})
	r.probes["qwen"][0](chat.Health{Trouble: chat.Refuse(chat.AgentMissing, chat.Facts{Looked: []string{"/a", "/b"}, Command: "npm i qwen"})})
	r.ClickIn(r.row("Qwen"), 20, 20)
	r.wantSaid(t, "Not installed", "Untested", "Looked in: /a, /b", "npm i qwen")
	if r.PositionOf(r.row("Qwen")).Y < r.PositionOf(r.row("Demo")).Y {
		t.Error("the missing agent comes first")
	}
}

func TestProbeOfAnAgentThatHasChangedSinceIsIgnored(t *testing.T) {
	r := newRig(t, agents)
	r.screen.SetAgents(agents)
	r.probes["claude"][1](chat.Health{SignedIn: true})
	r.probes["claude"][0](signedOut)
	r.wantSaid(t, "Signed in")
}

func TestArrowsPickAgentsInTheOrderShown(t *testing.T) {
	r := newRig(t, agents)
	r.probes["claude"][0](chat.Health{Trouble: chat.Refuse(chat.AgentMissing, chat.Facts{})})
	control.Focus(r.row("Demo"))
	for _, step := range []struct {
		key          fyne.KeyName
		agent, title string
	}{{fyne.KeyUp, "demo", "Demo"}, {fyne.KeyDown, "claude", "Claude Code"}, {fyne.KeyDown, "claude", "Claude Code"}, {fyne.KeyUp, "demo", "Demo"}} {
		r.screen.Key(step.key)
		if focused := r.Canvas().Focused().(row).Label(); r.screen.Agent() != step.agent || focused != step.title {
			t.Errorf("after %s, %q is picked and %q has the keyboard, want %q", step.key, r.screen.Agent(), focused, step.agent)
		}
	}
}
