package claude

import (
	"testing"

	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func (c *conversation) steer(text string) string {
	c.t.Helper()
	id := uuid.NewString()
	must(c.t, c.Session.(agent.Steerer).Steer(c.t.Context(), agent.Prompt{ID: id, Text: text}))
	return id
}

func TestSteerOpensATurnWhenLateAndComesBackWhenUnread(t *testing.T) {
	p := newProject(t)
	steered := make(chan struct{})
	endless := model.Reply{model.Say("Hal"), model.Pause(make(chan struct{}))}
	p.Model.Script(model.Reply{model.Say("One."), model.Pause(steered)}, model.Reply{model.Say("Two.")}, endless, endless)
	c := p.start()
	c.say("go")
	heard.Await[agent.Text](c)
	late := c.steer("/tmp/late")
	close(steered)
	c.WantEnd(chat.Completed)
	heard.Await[agent.TurnStarted](c)
	want(t, heard.Await[agent.Steered](c).ID, late)
	c.WantEnd(chat.Completed)
	want(t, c.Prose(), []string{"reply: One.", "reply: Two."})

	for _, end := range []func(){func() { must(t, c.Interrupt(t.Context())); c.WantEnd(chat.Stopped) }, p.Stop} {
		c.say("go")
		heard.Await[agent.Text](c)
		unread := c.steer("unread")
		end()
		if len(heard.All[agent.Dropped](c)) == 0 {
			heard.Await[agent.Dropped](c)
		}
		want(t, heard.All[agent.Dropped](c), []agent.Dropped{{ID: unread}})
	}
	want(t, p.remembered("/tmp/late", "unread"), []string{"/tmp/late"})
}
