package composer

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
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
	r.Press(fyne.KeyDown)
	r.Press(fyne.KeyDown)
	r.Press(fyne.KeyReturn)
	if !slices.Equal(r.picked, []string{"demo"}) {
		t.Errorf("picked %q", r.picked)
	}

	begun := summary("one", chat.Idle)
	begun.Agent, begun.Session = "demo", "s1"
	r.composer.SetSummary(begun)
	if label := "Demo · offline and scripted"; !r.Says(label) || r.Button(label) != nil {
		t.Errorf("want a plain label among %q", r.Texts())
	}
}

func TestUsageSaysOnlyWhatIsKnown(t *testing.T) {
	words := i18n.New("en")
	for want, usage := range map[string]chat.Usage{
		"":                       {ContextUsed: 900},
		"31% of context · $0.42": {ContextUsed: 62_000, ContextSize: 200_000, CostUSD: 0.4209},
		"1% of context":          {ContextUsed: 10, ContextSize: 200_000},
		"< $0.01":                {CostUSD: 0.001},
	} {
		if got := usageWords(words, usage); got != want {
			t.Errorf("%+v reads %q, want %q", usage, got, want)
		}
	}
}
