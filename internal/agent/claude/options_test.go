package claude

import (
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func (c *conversation) configure(options chat.Options) chat.Options {
	c.t.Helper()
	c.Seen = nil
	must(c.t, c.Session.(agent.Configurer).Configure(c.t.Context(), options))
	return heard.Await(c, func(e agent.Configured) bool { return !e.ByItself }).Options
}

func (c *conversation) adopted() chat.Options {
	c.t.Helper()
	return heard.Await(c, func(e agent.Configured) bool { return e.ByItself }).Options
}

func TestOptionsAreOfferedChangedAndRestored(t *testing.T) {
	p := newProject(t)
	p.Program.WriteHome(t, ".claude/settings.json", `{"model":"haiku"}`)
	c := p.start()
	offer := heard.Await[agent.Offered](c).Offer
	sonnet, _ := offer.Model("sonnet")
	want(t, sonnet.Efforts, []string{"low", "medium", "high", "xhigh", "max"})
	opus, _ := offer.Model("opus")
	standard, _ := offer.Model(defaultModel)
	want(t, standard.Label, "Default ("+opus.Label+")")
	own := heard.Await[agent.Configured](c).Options
	want(t, own, chat.Options{Model: "haiku", Effort: "medium", Mode: "default"})
	for _, mode := range offer.Modes {
		want(t, c.configure(chat.Options{Mode: mode.ID}).Mode, mode.ID)
	}
	want(t, len(p.Model.Requests()), 0)

	picked := chat.Options{Model: "sonnet", Effort: "max", Mode: "acceptEdits"}
	wantInUse := func(file string) {
		t.Helper()
		p.Model.Script(model.Reply{model.Write(p.Path(file), "x")})
		c.talk("write")
		want(t, []string{p.Model.Last().Model, p.Model.Last().Effort, p.read(file)}, []string{"claude-sonnet-5-5", "max", "x"})
		want(t, heard.All[agent.Configured](c), nil)
	}
	want(t, c.configure(picked), picked)
	wantInUse("a")
	session := heard.Last[agent.Identified](c).Session
	want(t, c.configure(chat.Options{}), own)
	c.talk("again")
	p.Stop()

	c = p.startWith(agent.Launch{Resume: session, Options: picked})
	want(t, heard.Await[agent.Configured](c), agent.Configured{Options: picked})
	wantInUse("b")
}

func TestRefusedOptionsAreNotedAndReplaced(t *testing.T) {
	p := newProject(t)
	c := p.startWith(agent.Launch{Options: chat.Options{Mode: "reckless", Effort: "utmost"}})
	want(t, c.adopted().Or(c.adopted()), chat.Options{Effort: "medium", Mode: "default"})
	var refused []string
	for _, note := range heard.All[agent.Note](c) {
		want(t, note.Cause.Reason, chat.OptionRefused)
		refused = append(refused, note.Cause.Facts.Name)
	}
	want(t, refused, []string{"reckless", "utmost"})
}

func TestCommandsAreOfferedAndCarriedOut(t *testing.T) {
	p := newProject(t)
	write(t, p.Dir, ".claude/commands/greet.md", "Say hello to $ARGUMENTS")
	c := p.start()
	commands := heard.Await[agent.Offered](c).Commands
	for name, offered := range map[string]bool{"greet": true, "compact": true, "cost": true, "clear": false, "reset": false, "color": false} {
		if slices.ContainsFunc(commands, func(c chat.Command) bool { return c.Name == name }) != offered {
			t.Errorf("/%s offered: %t", name, !offered)
		}
	}
	c.talk("/greet Ann")
	want(t, p.Model.Last().Mentions("Say hello to Ann"), true)

	c.talk("/model sonnet")
	want(t, c.Prose(), []string{"reply: Set model to `Sonnet 5.5` for this session only"})
	want(t, c.adopted(), chat.Options{Model: "sonnet"})
	c.talk("/effort low")
	want(t, c.adopted(), chat.Options{Effort: "low"})

	c.talk("/compact")
	want(t, c.Prose(), nil) // though the agent repeats the last commands' answers
	notes := heard.All[agent.Note](c)
	want(t, []chat.Reason{notes[0].Cause.Reason, notes[1].Cause.Reason}, []chat.Reason{chat.Compacting, chat.Compacted})
	want(t, heard.Last[agent.Withdrawn](c).Key, notes[0].Key)
	heard.Await(c, func(e agent.Used) bool { return e.ContextUsed > model.InputTokens })
	want(t, len(p.Model.Requests()), 1)

	c.talk("/rename Greetings")
	want(t, heard.All[agent.Titled](c), []agent.Titled{{Title: "Greetings"}})
	c.talk("/goal the tests pass")
	want(t, c.Prose(), []string{"reply: Goal set: the tests pass", "reply: " + model.Unscripted})
	judged := p.Model.SideRequests(model.Routing)
	want(t, judged[len(judged)-1].Mentions("the tests pass"), true)
}

func TestRunningTurnIsReportedWithTheOptionsThatItUses(t *testing.T) {
	p, resume := newProject(t), make(chan struct{})
	p.Model.Script(model.Reply{model.Say("Writing."), model.Pause(resume), model.Write(p.Path("a"), "x")}, model.Reply{model.Say("Wrote.")})
	c := p.startWith(agent.Launch{Options: chat.Options{Model: "opus", Effort: "low"}})
	c.say("write")
	heard.Await[agent.Text](c)
	picked := chat.Options{Model: "sonnet", Effort: "max", Mode: "acceptEdits"}
	c.configure(picked)
	want(t, heard.Last[agent.Configured](c), agent.Configured{Options: picked})
	close(resume)
	c.WantEnd(chat.Completed)
	want(t, []string{p.Model.Last().Model, p.Model.Last().Effort, p.read("a")}, []string{"claude-sonnet-5-5", "max", "x"})
}
