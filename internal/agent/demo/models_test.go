package demo

import (
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestInstantModelNeverPauses(t *testing.T) {
	v := newVisit(t, nil)
	v.pace, v.options.Model = "1h", "instant"
	v.send("/help")
	v.wantEnd(chat.Completed)
	steady, _ := v.offer.Model("steady")
	instant, _ := v.offer.Model("instant")
	if !slices.Equal(steady.Efforts, []string{"low", "high"}) || instant.Label != "Instant" || instant.Efforts != nil {
		t.Errorf("got %+v", v.offer.Models)
	}
}

func TestOnlyHighEffortThinks(t *testing.T) {
	v := newVisit(t, nil)
	v.must(v.start())
	for _, effort := range []string{"low", "high"} {
		v.must(v.session.(agent.Configurer).Configure(t.Context(), chat.Options{Effort: effort}))
		v.send("/tour")
		v.answer(await[agent.Asked](v), "deny")
		if thought := strings.Contains(v.said.String(), "A first look"); thought != (effort == "high") {
			t.Errorf("at %s effort it said %q", effort, &v.said)
		}
	}
}
