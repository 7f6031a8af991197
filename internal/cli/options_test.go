package cli

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func TestFlagsAreFittedToWhatTheAgentOffers(t *testing.T) {
	offer := chat.Offer{
		Models: []chat.Model{{ID: "big", Efforts: []string{"low", "high"}}, {ID: "small"}},
		Modes:  []chat.Mode{{ID: "default", Access: chat.AsksFirst}, {ID: "acceptEdits", Access: chat.Edits}},
	}
	record := chat.Record{Options: chat.Options{Model: "big", Effort: "low", Mode: "default"}}
	for flags, want := range map[string]string{
		"--effort=high":                  "big high default",
		"--mode=edit":                    "big low acceptEdits",
		"--mode= --model=":               " low ",
		"--model=big-2031 --effort=high": "big-2031 high default",
		"--effort=hihg":                  "Did you mean high?",
		"--mode=yolo":                    "Pick one of: default, acceptEdits",
		"--model=small --effort=low":     "offers no choice of --effort",
	} {
		in, command := &invocation{words: i18n.New("en")}, &cobra.Command{}
		wanted := in.optionFlags(command)
		if err := command.ParseFlags(strings.Fields(flags)); err != nil {
			t.Fatal(err)
		}
		options, mismatch := wanted.fit(record, offer)
		if mismatch != nil {
			if got := strings.Join(mismatch.words(in.words), "\n"); !strings.Contains(got, want) {
				t.Errorf("%s: refused with %q, want %q", flags, got, want)
			}
		} else if got := options.Model + " " + options.Effort + " " + options.Mode; got != want {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
}

func TestNearestNameIsOnlyANearOne(t *testing.T) {
	known := []string{"claude", "codex", "gemini", "demo"}
	for typed, want := range map[string]string{"cluade": "claude", "Codex": "codex", "gem": "gemini", "claude-code": "claude", "c": "", "aider": "", "": ""} {
		if got := nearest(typed, known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestStandingGivesOptionsUsageAndLimitsThatStillHold(t *testing.T) {
	later := time.Date(2999, time.March, 4, 5, 6, 0, 0, time.Local)
	got := standing(i18n.New("en"), chat.Record{
		Options: chat.Options{Model: "asked", Mode: "plan"}, Reported: chat.Options{Model: "used"}, Held: chat.Options{Mode: "all"},
		Usage:  chat.Usage{ContextUsed: 62_000, ContextSize: 200_000, CostUSD: 0.421},
		Limits: []chat.Limit{{Window: 5 * time.Hour, Used: 0.8, Resets: later}, {Used: 1, Resets: time.Unix(1, 0)}},
		Goal:   &chat.Goal{Objective: "green\ntests", State: chat.GoalPaused},
		Later:  &chat.Later{At: later, Text: "Go on"},
	})
	want := []string{
		"used · all · 31% of context · $0.42", "From the next turn: plan", "80% of the limit used (5h) · The limit resets: Mar 4, 5:06 AM",
		"Goal, paused: green tests", "To be sent on Mar 4, 5:06 AM: Go on",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStandingRoundsNothingToNoneOrAll(t *testing.T) {
	got := standing(i18n.New("en"), chat.Record{Usage: chat.Usage{ContextUsed: 1, ContextSize: 1000, CostUSD: 0.001}, Limits: []chat.Limit{{Used: 0.999}}})
	if want := []string{"1% of context · < $0.01", "99% of the limit used"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
