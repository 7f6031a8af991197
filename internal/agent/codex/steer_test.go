package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
)

func TestSteerCutsAReplyOrComesBack(t *testing.T) {
	p := newProject(t)
	p.Model.Script(reply{say("Once upon"), hang}, reply{say("A poem.")}, reply{bash("touch made")})
	c := p.start(agent.Launch{})
	c.say("A story")
	heard.Await[agent.Text](c)
	id := c.steer("No, a poem")
	c.WantEnd(chat.Completed)
	want(t, heard.All[agent.Steered](c), []agent.Steered{{ID: id}})
	want(t, c.Prose(), []string{"reply: Once upon", "reply: A poem."})

	id = c.steer("Too late for that turn")
	heard.Await[agent.TurnStarted](c)
	want(t, heard.Await[agent.Steered](c).ID, id)

	heard.Await[agent.Asked](c)
	id = c.steer("Never read")
	c.stop()
	want(t, heard.All[agent.Dropped](c), []agent.Dropped{{ID: id}})
	c.converse("Next")
	p.wantTold(true, "No, a poem", "Too late for that turn")
	p.wantTold(false, "Never read")
}

func TestSteerThatATurnRefusesGetsItsOwn(t *testing.T) {
	p := newPeer(t)
	id := p.steer("Also this")
	p.reject(p.expect("turn/steer"), "cannot steer a compact turn")
	p.settle()
	p.complete("completed")
	p.WantEnd(chat.Completed)
	p.expect("turn/start")
	p.notify("item/completed", `"item":{"type":"userMessage","clientId":"`+id+`"}`)
	want(t, heard.Await[agent.Steered](p.conversation).ID, id)
}

func TestSteerThatIsTakenAndNeverReadComesBack(t *testing.T) {
	for _, answeredFirst := range []bool{true, false} {
		p := newPeer(t)
		id := p.steer("Also this")
		request := p.expect("turn/steer")
		if answeredFirst {
			p.reply(request, `{}`)
		}
		p.complete("completed")
		p.reply(request, `{}`)
		p.settle()
		want(t, heard.All[agent.Dropped](p.conversation), []agent.Dropped{{ID: id}})
	}
}
