package composer

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

func TestWorkingChatOffersStopAndStillTakesMessages(t *testing.T) {
	r := newRig(t)
	working := summary("one", chat.Working)
	r.composer.SetSummary(working)
	if r.Button("Send") != nil {
		t.Error("an empty box offers Send while the agent works")
	}
	r.Click("Stop")
	working.Stopping = true
	r.composer.SetSummary(working)
	r.Click("Stopping…")
	if r.stops != 1 {
		t.Errorf("asked to stop %d times", r.stops)
	}

	r.composer.Focus()
	r.Type("next")
	r.Click("Send")
	r.wantSent("next")
}

func TestDoubleClickOnSendDoesNotStop(t *testing.T) {
	r := newRig(t)
	r.Type("hello")
	r.Click("Send")
	r.reply(nil)
	r.composer.SetSummary(summary("one", chat.Working))
	r.Click("Stop")
	r.Wait(doubleClick)
	r.Click("Stop")
	if r.stops != 1 {
		t.Errorf("asked to stop %d times, want only the later click to count", r.stops)
	}
}

func TestAgentCanBePickedUntilItHasTheConversation(t *testing.T) {
	r := newRig(t)
	r.Click("Claude")
	r.choose(1)
	if !slices.Equal(r.picked, []string{"demo"}) {
		t.Errorf("picked %q", r.picked)
	}

	begun := summary("one", chat.Idle)
	begun.Agent, begun.Session = "demo", "s1"
	r.composer.SetSummary(begun)
	r.composer.SetOffer(chat.Offer{Can: &chat.Abilities{}})
	if label := "Demo · offline and scripted"; !r.Says(label) || r.Button(label) != nil {
		t.Errorf("want a plain label among %q", r.Texts())
	}
}

func TestNothingInTheBarOverlapsAtAnyWidth(t *testing.T) {
	r := newRig(t)
	working := summary("one", chat.Working)
	working.Options, working.Usage = chat.Options{Model: "large", Mode: "all"}, chat.Usage{ContextUsed: 9, ContextSize: 10, CostUSD: 12}
	r.composer.SetSummary(working)
	r.composer.SetOffer(offer)
	r.Type("more")
	for _, width := range []float32{760, 560, 432} {
		r.Resize(fyne.NewSize(width, 200))
		var right float32
		for _, button := range controltest.Find[*control.Button](r.composer) {
			if button.Position().X < right || button.Size().Width < control.Height {
				t.Errorf("at %v, %q is %v wide from %v, after %v", width, button.Label(), button.Size().Width, button.Position().X, right)
			}
			right = button.Position().X + button.Size().Width
		}
		if right > width {
			t.Errorf("at %v the bar ends at %v", width, right)
		}
	}
}

func TestNarrowestBarKeepsTheModelAndTheModeLegible(t *testing.T) {
	r := newRig(t)
	working := summary("one", chat.Working)
	working.Options, working.Usage = chat.Options{Model: "large"}, chat.Usage{ContextUsed: 1, ContextSize: 10}
	r.composer.SetSummary(working)
	r.composer.SetOffer(offer)
	r.Resize(fyne.NewSize(332, 200))
	b := r.composer.bar
	for _, button := range []*control.Button{b.model, b.mode} {
		if button.Size().Width < min(button.MinSize().Width, leastPicker) {
			t.Errorf("%q is cut to %v", button.Label(), button.Size().Width)
		}
	}
	if r.Resize(fyne.NewSize(760, 200)); b.effort.Label() == "" || b.effort.Icon != "" || b.stop.Label() != "Stop" {
		t.Errorf("with room again, the bar says %q", r.Texts())
	}
}

func TestEffortAndModeAreNotCutBesideTheChanges(t *testing.T) {
	for _, language := range []string{"en", "es", "fr"} {
		r := newRigIn(t, language)
		working := summary("one", chat.Working)
		working.Options, working.Usage = chat.Options{Model: "large", Effort: "high"}, chat.Usage{ContextUsed: 1, ContextSize: 10}
		r.composer.SetSummary(working)
		r.composer.SetOffer(offer)
		for width := float32(390); width <= 560; width += 34 {
			r.Resize(fyne.NewSize(width, 200))
			for _, button := range []*control.Button{r.composer.bar.effort, r.composer.bar.mode} {
				if button.Size().Width < button.MinSize().Width {
					t.Errorf("at %v, %q is cut to %v", width, button.Label(), button.Size().Width)
				}
			}
		}
	}
}

func TestPlaceholderSaysWhatASendWillDo(t *testing.T) {
	r := newRig(t)
	r.composer.SetSummary(summary("one", chat.Working))
	for queueing, want := range map[bool]string{true: "Queue a follow-up", false: "Steer Claude"} {
		r.composer.SetQueueing(queueing)
		if got := placeholder(r.Kit.Words, r.composer.bar.shown); !strings.HasPrefix(got, want) {
			t.Errorf("with queueing %v it says %q", queueing, got)
		}
	}
}
