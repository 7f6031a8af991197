package composer

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

var ownActions = []string{"/plan", "/model", "/effort", "/permissions", "/status", "/usage"}

func TestFamiliarCommandsAreCarriedOutAndNeverSent(t *testing.T) {
	r := newRig(t)
	r.composer.SetOffer(offer)
	for _, typed := range []string{"/plan", "/model Small", "/effort high", "/permissions all", "/status"} {
		r.enter(typed)
		r.wantDraft("")
	}
	r.enter("/model")
	r.wantMenu("Large", "Medium", "Small")
	r.Press(fyne.KeyEscape)
	r.enter("/plan the move")
	r.wantDraft("the move")
	r.wantSent()
	want := []chat.Options{{Mode: "plan"}, {Model: "small"}, {Effort: "high"}, {Mode: "all"}, {Mode: "plan"}}
	if !slices.Equal(r.options, want) || len(r.told) != 1 {
		t.Errorf("set %+v and told %q", r.options, r.told)
	}
}

func TestAgentsOwnCommandComesFirst(t *testing.T) {
	r := newRig(t)
	r.composer.SetOffer(chat.Offer{Commands: []chat.Command{{Name: "clear"}, {Name: "model"}}})
	r.Type("/model")
	r.wantSuggested("/model")
	r.Press(fyne.KeyReturn)
	r.wantSent("/model")
}

func TestPlanKeepsTheDraftUntilItCanSwitch(t *testing.T) {
	r := newRig(t)
	r.enter("/plan it")
	r.wantMenu("Asking Claude…")
	r.discoveries[0](chat.Offer{Can: &chat.Abilities{}}, true)
	r.Press(fyne.KeyReturn)
	r.wantDraft("/plan it")
	r.wantSent()
	if len(r.options) > 0 || len(r.told) != 2 {
		t.Errorf("set %+v and told %q", r.options, r.told)
	}
}

func TestCommandTypedBehindASendIsNotSent(t *testing.T) {
	r := newRig(t)
	r.enter("first")
	r.enter("/plan")
	r.reply(nil)
	r.wantSent("first")
	r.wantDraft("/plan")
}

func TestDraftThatOnlyLooksLikeACommandSaysSo(t *testing.T) {
	r := newRig(t)
	if r.Type("/review"); !r.Says("Unless /review is one") {
		t.Errorf("before the commands are known it says %q", r.Texts())
	}
	r.composer.SetOffer(offer)
	for draft, cautions := range map[string]bool{
		"/doctor": true, "/doctor me": true, "/rev it": true,
		"/rev": false, "/review it": false, "/plan it": false, "/tmp/x": false, "/notes.md": false, "a /doctor": false, "/": false,
	} {
		r.composer.Open(summary("one", chat.Idle), chat.Content{})
		if r.Type(draft); r.Says("as text") != cautions {
			t.Errorf("with %q typed it says %q", draft, r.Texts())
		}
	}
	if r.composer.Open(summary("one", chat.Idle), chat.Content{Text: "/doctor"}); !r.Says("/doctor is not a command here") {
		t.Errorf("with a stored draft it says %q", r.Texts())
	}
}
