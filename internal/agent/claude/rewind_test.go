package claude

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

// remembered returns those of the words that the model was last told.
func (p *project) remembered(words ...string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !p.Model.Last().Mentions(word) })
}

func TestSecondAccountRewindsToEitherSideOfACompaction(t *testing.T) {
	p := newProject(t)
	account := filepath.Join(p.Program.Home, "second account")
	p.Program.Env["CLAUDE_CONFIG_DIR"] = account
	c := p.start()
	before := c.talk("apple").Anchor
	session := heard.Last[agent.Identified](c).Session
	c.talk("banana")
	after := c.talk("/compact").Anchor
	c.talk("cherry")
	p.Stop()

	for anchor, memory := range map[string]string{before: "apple", after: model.Summary} {
		c = p.startWith(agent.Launch{Resume: session, Until: anchor})
		c.talk("go on")
		want(t, p.remembered("apple", "banana", model.Summary, "cherry"), []string{memory})
		want(t, heard.Last[agent.Identified](c).Session != session, true)
		p.Stop()
	}
	sessions, err := filepath.Glob(filepath.Join(account, "projects", "*", "*.jsonl"))
	must(t, err)
	want(t, len(sessions), 3)
}

func TestStoppedTurnIsAnchoredAndALostAnchorToldApart(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{model.Bash("echo one$((1))"), model.Bash("echo two$((2))")}, model.Reply{model.Bash("touch x")})
	c := p.start()
	c.say("apple")
	heard.Await[agent.Asked](c)
	first := slices.IndexFunc(c.Seen, func(e agent.Event) bool {
		switch e.(type) {
		case agent.Identified, agent.Anchored:
			return true
		}
		return false
	})
	session := c.Seen[first].(agent.Identified).Session
	must(t, c.Interrupt(t.Context()))
	anchor := c.WantEnd(chat.Stopped).Anchor
	p.Stop()

	p.startWith(agent.Launch{Resume: session, Until: anchor}).talk("go on")
	want(t, p.remembered("apple", "one1", "two2"), []string{"apple", "one1", "two2"})

	_, err := p.launch(agent.Launch{Resume: session, Until: uuid.NewString()})
	want(t, chat.RefusalOf(err), chat.Refuse(chat.SessionLost, chat.Facts{}))
}
