package host

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/internal/agent"
)

var offer = chat.Offer{
	Models:   []chat.Model{{ID: "large", Efforts: []string{"low", "high"}}, {ID: "small"}},
	Commands: []chat.Command{{Name: "review"}},
}

func (c talk) setOptions(options chat.Options) {
	c.Helper()
	c.must(c.SetOptions(c.Context(), c.id, options))
}

func TestOptionsReachARunningAgentAndEveryLaterStart(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.able = true
		c := r.workingChat()
		c.agent().do(agent.Offered{Offer: offer}, agent.Configured{Options: chat.Options{Model: "small", Mode: "default"}})
		picked := chat.Options{Model: "large", Effort: "high", Mode: "plan"}
		c.setOptions(picked)
		c.wantHeard("first", "configure {large high plan}")
		if got := c.summary(); got.Reported.Or(got.Options) != picked {
			r.Errorf("shown as %+v", got.Reported.Or(got.Options))
		}

		c.agent().do(agent.Configured{Options: chat.Options{Mode: "edits"}, ByItself: true})
		c.wantHeard("first", "configure {large high plan}")
		r.restart()
		c.send("next")
		if got := c.agent().launch.Options; got != (chat.Options{Model: "large", Effort: "high", Mode: "edits"}) {
			r.Errorf("started with %+v", got)
		}

		c.setOptions(chat.Options{Model: "small", Effort: "high"})
		c.wantHeard("next", "configure {small  }")
	})
}

func TestOptionsAreInForceOnlyOnceTheyReachTheRunningTurn(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.able = true
		c := r.workingChat()
		want := func(inForce, pending chat.Options) {
			r.Helper()
			if got := c.summary(); got.InForce() != inForce || got.Pending() != pending {
				r.Errorf("%+v is in force and %+v pending, want %+v and %+v", got.InForce(), got.Pending(), inForce, pending)
			}
		}
		old, picked := chat.Options{Model: "small", Mode: "all"}, chat.Options{Model: "large", Mode: "plan"}
		c.agent().do(agent.Configured{Options: old})
		c.setOptions(picked)
		want(old, picked)
		c.agent().do(agent.Configured{Options: picked, Held: chat.Options{Mode: "all"}})
		want(chat.Options{Model: "large", Mode: "all"}, chat.Options{Mode: "plan"})
		c.agent().finish(chat.Completed)
		want(picked, chat.Options{})

		c.send("next")
		c.setOptions(old)
		r.restart()
		want(old, chat.Options{})
	})
}

func TestAgentThatCannotBeConfiguredIsStartedAnewAfterItsTurn(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A")
		c.setOptions(chat.Options{Model: "large"})
		r.wantProcesses(1, 1)
		c.agent().finish(chat.Completed)
		c.wantHeard("A")
		if got := c.agent().launch.Options.Model; got != "large" {
			r.Errorf("started with %q", got)
		}
	})
}

func TestOfferOutlivesItsProcessAndLendsAllButCommandsToOtherFolders(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.Offered{Offer: offer}, agent.Offered{Offer: offer})
		if got := c.summary().Offers; got != 1 {
			r.Errorf("%d changes are counted", got)
		}
		r.restart()
		own := chat.Command{Name: chat.ClearCommand}
		for dir, commands := range map[string][]chat.Command{r.folder: {own, {Name: "review"}}, r.profile: {own}} {
			got, err := r.Offer(r.Context(), puppetAgent, dir)
			r.must(err)
			if diff := cmp.Diff(chat.Offer{Models: offer.Models, Commands: commands}, got); diff != "" {
				r.Error(diff)
			}
		}
	})
}

func TestDiscoverStartsTheAgentAndIsNoWork(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.puppets.refusal = chat.Refuse(chat.AgentMissing, chat.Facts{})
		_, err := r.Discover(r.Context(), c.id)
		r.wantRefusal(err, chat.AgentMissing)

		r.puppets.refusal = nil
		_, err = r.Discover(r.Context(), c.id)
		r.must(err)
		c.wantHistory()
		c.wantStatus(chat.Idle, "")
		c.send("hello")
		c.wantHeard("hello")
		r.wantProcesses(1, 1)
	})
}

func TestAgentNamesAChatUnlessTheUserHas(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.Titled{Title: "Fix\nthe build"})
		if got := c.summary().Name; got != "Fix the build" || !c.agent().launch.Untitled {
			r.Errorf("the name is %q", got)
		}
		r.must(r.Rename(r.Context(), c.id, "Mine"))
		c.agent().do(agent.Titled{Title: "Theirs"})
		if got := c.summary().Name; got != "Mine" {
			r.Errorf("the name is %q", got)
		}
	})
}
