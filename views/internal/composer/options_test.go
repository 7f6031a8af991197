package composer

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
)

var offer = chat.Offer{
	Models: []chat.Model{
		{ID: "large", Label: "Large", Description: "For hard\nproblems", Efforts: []string{"low", "high", "ultra"}},
		{ID: "medium", Label: "Medium", Efforts: []string{"low", "high"}},
		{ID: "small", Label: "Small"},
	},
	Modes:    []chat.Mode{{ID: "plan", Label: "Think only", Access: chat.Plans}, {ID: "default", Access: chat.AsksFirst}, {ID: "all", Access: chat.Unasked}},
	Commands: []chat.Command{{Name: "clear"}, {Name: "security-review"}, {Name: "review-all"}, {Name: "review", Hint: "[branch]"}, {Name: "compact"}},
	Can:      &chat.Abilities{},
}

// wantMenu checks the open menu's labels, with a star after the ticked one.
func (r *rig) wantMenu(want ...string) {
	r.t.Helper()
	var got []string
	if menu, open := r.Canvas().Overlays().Top().(*control.Menu); open {
		for _, item := range menu.Items() {
			got = append(got, item.Label+map[bool]string{true: "*"}[item.Checked])
		}
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the menu has %q, want %q", got, want)
	}
}

// choose picks the line of the open menu that is so far below the ticked one, or above it.
func (r *rig) choose(lines int) {
	for range lines {
		r.Press(fyne.KeyDown)
	}
	for range -lines {
		r.Press(fyne.KeyUp)
	}
	r.Press(fyne.KeyReturn)
}

func TestEachPickerChangesItsOwnOptionAndKeepsTheOthers(t *testing.T) {
	r, open := newRig(t), summary("one", chat.Idle)
	open.Session, open.Options = "s1", chat.Options{Model: "large", Effort: "high"}
	r.composer.SetSummary(open)
	r.composer.SetOffer(offer)

	r.Click("Claude · Large")
	r.wantMenu("Large*", "Medium", "Small")
	r.choose(1)
	r.Click("High effort")
	r.wantMenu("Default effort", "Low effort", "High effort*", "ultra")
	r.choose(-2)
	r.Click("Ask first")
	r.wantMenu("Think only", "Ask first*", "Full access")
	r.choose(1)
	want := []chat.Options{{Model: "medium", Effort: "high"}, {Model: "large"}, {Model: "large", Effort: "high", Mode: "all"}}
	if !slices.Equal(r.options, want) || len(r.discoveries) > 0 {
		t.Errorf("set %+v and started the agent %d times", r.options, len(r.discoveries))
	}
	r.enter("the keyboard is back")
	r.wantSent("the keyboard is back")
}

func TestPickersShowWhatTheAgentReportsOverWhatWasPicked(t *testing.T) {
	r := newRig(t)
	for want, record := range map[optionWords]chat.Record{
		{effort: "Default effort", mode: "Ask first"}: {},
		{model: "Small", mode: "Full access", unasked: true}: {
			Options: chat.Options{Model: "large", Mode: "plan"}, Reported: chat.Options{Model: "small", Mode: "all"},
		},
		{model: "Large", effort: "Low effort · High effort from the next turn", mode: "Full access · Think only from the next turn", unasked: true}: {
			Reported: chat.Options{Model: "large", Effort: "high", Mode: "plan"}, Held: chat.Options{Effort: "low", Mode: "all"},
		},
		{model: "unlisted", effort: "Low effort", mode: "odd"}: {Reported: chat.Options{Model: "unlisted", Effort: "low", Mode: "odd"}},
	} {
		want.hasModels = true
		if got := describeOptions(r.Kit.Words, record, offer); got != want {
			t.Errorf("%+v over %+v reads %+v, want %+v", record.Reported, record.Options, got, want)
		}
	}
	if got := efforts(offer, ""); !slices.Equal(got, []string{"low", "high"}) {
		t.Errorf("before a model is known the efforts are %q", got)
	}
}

func TestOnlyOpeningAPickerStartsAnAgentThatHasNeverRun(t *testing.T) {
	r := newRig(t)
	r.composer.SetAgents([]chat.Agent{{Name: "claude", Title: "Claude"}, {Name: "grok", Title: "Grok", Untested: true}})
	r.Type("/")
	r.Click("Claude")
	r.wantMenu("Claude*", "Grok · untested")
	r.Press(fyne.KeyEscape)
	if len(r.discoveries) > 0 {
		t.Fatal("the agent was started unasked")
	}

	r.Click("Default model")
	r.wantMenu("Asking Claude…")
	r.discoveries[0](chat.Offer{}, false)
	r.wantMenu()
	r.Click("Default model")
	r.discoveries[1](offer, true)
	r.wantMenu("Large", "Medium", "Small")

	started := summary("one", chat.Idle)
	started.Reported.Model = "medium"
	r.composer.SetSummary(started)
	r.wantMenu("Large", "Medium*", "Small")
}

func TestLateOfferOpensNoMenuAndReachesNoOtherChat(t *testing.T) {
	r := newRig(t)
	r.Click("Default model")
	r.Press(fyne.KeyEscape)
	r.Click("Permissions")
	r.Press(fyne.KeyEscape)
	r.discoveries[0](offer, true)
	r.wantMenu()

	other := summary("two", chat.Idle)
	other.Agent = "demo"
	r.composer.Open(other, chat.Content{})
	r.discoveries[1](offer, true)
	if r.Says("Ask first") {
		t.Errorf("another agent's modes show among %q", r.Texts())
	}
}

func TestManyModelsAreSearched(t *testing.T) {
	r, many := newRig(t), chat.Offer{Can: &chat.Abilities{}}
	for n := range 300 {
		many.Models = append(many.Models, chat.Model{ID: fmt.Sprint("model-", n)})
	}
	r.composer.SetOffer(many)
	r.Click("Default model")
	r.enter("287")
	open := summary("one", chat.Idle)
	open.Options.Model = "model-287"
	r.composer.SetSummary(open)
	r.composer.ShowModels()
	r.choose(1)
	if want := []chat.Options{{Model: "model-287"}, {Model: "model-288"}}; !slices.Equal(r.options, want) {
		t.Errorf("set %+v", r.options)
	}
}

func TestAgentPickerMarksThoseThatAreNotInstalled(t *testing.T) {
	r := newRig(t)
	r.Click("Claude")
	r.probes["claude"](chat.Health{Trouble: chat.Refuse(chat.AgentMissing, chat.Facts{})})
	r.probes["demo"](chat.Health{})
	r.wantMenu("Claude · not installed*", "Demo · offline and scripted")
	r.Press(fyne.KeyEscape)

	clear(r.probes)
	r.Click("Claude")
	r.probes["claude"](chat.Health{})
	if r.wantMenu("Claude*", "Demo · offline and scripted"); len(r.probes) > 1 {
		t.Error("an agent that was found is probed again")
	}
}
