package card

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
)

func TestApprovalShowsAllThatItAsksFor(t *testing.T) {
	changes := []chat.Change{{Path: "/shop/a.go", Patch: "@@\n+x\n"}}
	item := chat.Item{
		Tool: &chat.Tool{Subject: "apply", Changes: changes, Input: `{"force": true}`, Subagent: "Tidy"},
		Card: &chat.Card{Reason: "It is needed"},
	}
	want := []document.Part{
		{Plain: "The subagent “Tidy” asks:"}, {Code: "apply"}, {Changes: changes, Dir: "/shop"},
		{Code: `{"force": true}`, Language: "json"}, {Plain: "It is needed"},
	}
	if diff := cmp.Diff(want, content(controltest.New(t, "en").Kit.Words, item, "/shop")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestScopeThatAButtonCannotHoldIsSpelledOut(t *testing.T) {
	kit := controltest.New(t, "en").Kit
	for _, scope := range []string{"ls\nrm *", strings.Repeat("git ", 40) + "*", strings.Repeat("x", 1<<20)} {
		label, parts := caption(kit, chat.Choice{Effect: chat.AllowAlways, Scope: scope}, false)
		if !strings.HasSuffix(label, "…") || len(parts) != 2 || parts[1].Code != scope {
			t.Errorf("%.20q: the button says %q, with %d parts in the body", scope, label, len(parts))
		}
	}
}

func TestGrantSaysItsReachWholeInEveryLanguage(t *testing.T) {
	for _, language := range []string{"en", "es", "fr", "ja", "ko", "zh"} {
		r := newRig(t, language)
		item := approval(1, "ls")
		for reach, key := range reachKeys {
			item.Position++
			item.Card.Choices[0] = chat.Choice{Effect: chat.AllowAlways, Scope: strings.Repeat("x", 200), Reach: reach}
			r.show(item)
			before, after, _ := strings.Cut(r.Kit.Words.Fill(key, i18n.Args{"Scope": "|"}), "|")
			button := controltest.Find[*control.Button](r.dock)[1]
			if label := button.Label(); !strings.HasPrefix(label, before+"xxxx") || !strings.HasSuffix(label, "…"+after) || button.Size().Width < button.MinSize().Width {
				t.Errorf("%s: %q is %v wide in a button of %v", language, label, button.MinSize().Width, button.Size().Width)
			}
		}
	}
}

// The body spells out a no-break space, whoever wrote it.
func TestOrcasOwnWordsInTheBodyHaveNothingToReveal(t *testing.T) {
	for _, language := range []string{"en", "es", "fr", "ja", "ko", "zh"} {
		for _, key := range []string{"card.bySubagent", "card.inFull", "card.planUnwritten"} {
			if said := i18n.New(language).Fill(key, i18n.Args{"Name": "x", "Choice": "x"}); document.Revealed(said) != said {
				t.Errorf("%s: %s reads %q", language, key, document.Revealed(said))
			}
		}
	}
}

func TestNothingOnACardIsInvisible(t *testing.T) {
	r := newRig(t, "en")
	item := approval(1, "ls")
	item.Tool = &chat.Tool{Action: chat.Other, Name: "read\u200b", Subject: "a\u202eb"}
	item.Card.Choices[0].Scope = "a\u202e*"
	r.show(item)
	if !r.Says("Use read‹U+200B›?") || !r.Says("Always allow a‹U+202E›*") {
		t.Errorf("the card says %q", r.Texts())
	}
	if body := controltest.Find[*document.View](r.dock); len(body) != 1 || !body[0].Reveal {
		t.Error("the body does not reveal hidden characters")
	}
}
