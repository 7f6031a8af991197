package host

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

// offerModes stores modes that are named after their access, or "odd" for one that isn't known.
func (c talk) offerModes(agent string, ids ...string) {
	var offer chat.Offer
	for _, id := range ids {
		offer.Modes = append(offer.Modes, chat.Mode{ID: id, Access: chat.Access(strings.TrimPrefix(id, "odd"))})
	}
	c.must(c.write(c.Context(), c.id, func(tx *journal.Tx) error {
		tx.SetOffer(agent, c.folder, offer)
		return nil
	}))
}

var everyMode = []string{"odd", "plan", "refrain", "ask", "edit", "judge", "anything"}

func (c talk) setMode(mode string) error {
	return c.SetOptions(c.Context(), c.id, chat.Options{Mode: mode})
}

func (r *rig) leadIn(mode string) talk {
	r.puppets.able = true
	c := r.lead()
	c.offerModes(puppetAgent, everyMode...)
	c.offerModes("other", everyMode...)
	r.must(c.setMode(mode))
	return c
}

func TestWorkerStartsNoWiderThanItsParent(t *testing.T) {
	leaveOutOfShort(t)
	for parent, other := range map[string]string{
		"plan": "plan", "refrain": "refrain", "ask": "ask", "edit": "ask", "judge": "ask", "odd": "ask", "anything": "anything",
	} {
		story(t, func(r *rig) {
			c := r.leadIn(parent)
			for agent, want := range map[string]string{puppetAgent: parent, "other": other} {
				if heard := c.startWorker(agent).agent().heard(); len(heard) != 2 || heard[0] != "configure {  "+want+"}" {
					t.Errorf("under %s, %s heard %q, want the mode %s first", parent, agent, heard, want)
				}
			}
		})
	}
}

func TestAgentWithNoNarrowModeIsNeverGivenTheTask(t *testing.T) {
	story(t, func(r *rig) {
		c := r.leadIn("ask")
		for _, modes := range [][]string{nil, {"odd", "edit"}} {
			c.offerModes("other", modes...)
			c.startWorker("other").wantHistory("note completed (noNarrowMode)")
		}
		r.wantTimesHeard("whales", 0)
		c.wantResults("failed: ", "failed: ")
	})
}

func TestWorkerThatLostItsParentBeforeItHadAModeOnlyPlans(t *testing.T) {
	story(t, func(r *rig) {
		c := r.leadIn("ask")
		r.puppets.mute = true
		w := c.startWorker("other")
		r.must(r.Delete(r.Context(), c.id))
		r.puppets.mute = false
		r.restart()
		if heard := w.agent().heard(); heard[0] != "configure {  plan}" {
			t.Errorf("it heard %.40q", heard)
		}
		r.must(w.setMode("anything"))
	})
}

func TestWorkerStaysWithinItsParentsMode(t *testing.T) {
	story(t, func(r *rig) {
		c := r.leadIn("edit")
		w := c.startWorker("")
		wantMode := func(mode string) {
			t.Helper()
			if heard := w.agent().heard(); w.summary().Options.Mode != mode || heard[len(heard)-1] != "configure {  "+mode+"}" {
				t.Fatalf("the worker has %+v and heard %q, want %s", w.summary().Options, heard, mode)
			}
		}
		r.wantRefusal(w.setMode("anything"), chat.WiderThanParent)
		r.must(c.setMode("ask"))
		wantMode("ask")
		w.agent().do(agent.Configured{Options: chat.Options{Mode: "ask"}})
		if w.last(chat.KindNote).Cause.Reason != chat.WorkerNarrowed {
			t.Error("no note says why")
		}

		widen := agent.Configured{Options: chat.Options{Mode: "edit"}, ByItself: true}
		w.agent().do(widen)
		wantMode("ask")
		w.agent().do(widen) // instead of taking the narrow one
		w.wantStatus(chat.Idle, chat.Failed)
	})
}
