package host

import (
	"math"
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestFaultFailsOneChatAndSaysWhy(t *testing.T) {
	for name, breakIt := range map[string]func(talk){
		"in a step": func(c talk) { c.agent().do(agent.Used{Usage: chat.Usage{CostUSD: math.NaN()}}) },
		"in a command": func(c talk) {
			c.wantRefusal(c.do(c.Context(), c.id, func(*conversation) error { panic("a bug") }), chat.InternalFault)
		},
		"in the adapter": func(c talk) {
			c.agent().set(func() { c.agent().panics = true })
			c.agent().ask()
			c.must(c.Answer(c.Context(), c.id, c.last(chat.KindApproval).Position, chat.Answer{Choice: "yes"}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				other, c := r.workingChat(), r.workingChat()
				breakIt(c)
				if got := describe(c.last(chat.KindTurn)); got != "turn failed (internalFault)" {
					r.Errorf("the turn is %q", got)
				}
				other.wantStatus(chat.Working, "")
				r.wantProcesses(2, 1)

				c.send("next")
				c.wantHeard("next")
			})
		})
	}
}

func TestNothingNewIsTakenAfterAFault(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().takeToEnd(storageRetry)
		r.failWrites(true) // so that the sink holds all three
		c.agent().do(agent.TextEnded{Key: "a", Kind: chat.KindReply, Whole: "before"},
			agent.Used{Usage: chat.Usage{CostUSD: math.NaN()}},
			agent.TextEnded{Key: "b", Kind: chat.KindReply, Whole: "in the sink"})
		r.failWrites(false)
		r.pass(storageRetry)
		c.agent().do(agent.TextEnded{Key: "c", Kind: chat.KindReply, Whole: "too late"})
		r.pass(storageRetry)
		c.wantHistory("message accepted: first", "reply completed: before", "reply completed: in the sink", "turn failed (internalFault)")
	})
}

func TestFaultDuringTheStartIsNotTriedAgain(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.mute = true
		c := r.newChat()
		c.send("hello")
		c.agent().do(agent.Used{Usage: chat.Usage{CostUSD: math.NaN()}})
		c.wantHistory("message not_sent: hello (internalFault)")
		r.wantProcesses(1, 0)
	})
}

// rejectRows has SQLite itself refuse the rows whose body is like the pattern.
func (r *rig) rejectRows(pattern string) {
	r.Helper()
	r.tamper(`CREATE TRIGGER reject BEFORE INSERT ON rows WHEN CAST(new.body AS TEXT) LIKE '` + pattern + `'
		BEGIN SELECT raise(ABORT, 'rejected'); END`)
}

func TestSendThatSQLiteRejectsIsRefused(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.rejectRows("%hello%")
		r.wantRefusal(r.Send(r.Context(), c.id, "", typed("hello")), chat.InternalFault)
		c.wantHistory()
	})
}

func TestMessageThatCannotBeMarkedAsSentNeverGoesOut(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.rejectRows(`%"sent"%`)
		c.send("hello")
		c.wantHeard()
		c.wantHistory("message not_sent: hello (internalFault)")
		r.wantProcesses(1, 0)
	})
}
