package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
)

func TestResumeOfWhatIsLostOrInUse(t *testing.T) {
	p := newProject(t)
	_, err := p.launch(agent.Launch{Resume: "01a2ae0f-da93-7a31-90b8-21c8439bd749"})
	wantRefusal(t, err, chat.SessionLost)

	c := p.start(agent.Launch{})
	c.converse("Hello")
	session := heard.Last[agent.Identified](c).Session
	_, err = p.launch(agent.Launch{Resume: session, Until: "01a2ae0f-db1b-7762-bfc2-954495fb852e"})
	wantRefusal(t, err, chat.SessionLost)
	_, err = p.launch(agent.Launch{Resume: session})
	wantRefusal(t, err, chat.SessionInUse)
}

func TestForkAtTurnsThatWereCutShort(t *testing.T) {
	p := newProject(t)
	p.Model.Always(reply{say("Working"), hang})
	c := p.start(agent.Launch{})
	c.say("Stopped at once")
	c.stop()
	session, stopped := heard.Last[agent.Identified](c).Session, heard.Last[agent.Anchored](c).Anchor
	c.say("alpaca")
	heard.Await[agent.Text](c)
	cut := heard.Last[agent.Anchored](c).Anchor
	p.Stop()

	p.Model.Always(nil)
	p.start(agent.Launch{Resume: session}).converse("bison")
	c = p.start(agent.Launch{Resume: session, Until: cut})
	fork := heard.Await[agent.Identified](c).Session
	p.Stop() // before the copy has a turn of its own
	p.start(agent.Launch{Resume: fork}).converse("camel")
	p.wantTold(true, "alpaca")
	p.wantTold(false, "bison")

	p.start(agent.Launch{Resume: session, Until: stopped}).converse("dingo")
	p.wantTold(false, "alpaca")
}
