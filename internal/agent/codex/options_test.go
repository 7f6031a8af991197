package codex

import (
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/i18n"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestOptionsApplyMidConversationAndOnResume(t *testing.T) {
	p := newProject(t)
	configuration := p.readHome(realagent.CodexConfig)
	c := p.start(agent.Launch{Options: chat.Options{Effort: "heroic", Mode: "reckless"}})
	offer := heard.Await[agent.Offered](c).Offer
	defaults := heard.Await(c, func(e agent.Configured) bool { return !e.ByItself }).Options
	want(t, defaults, chat.Options{Model: "gpt-5.5", Effort: "medium", Mode: askMode})
	want(t, c.notes(), []chat.Reason{chat.OptionRefused, chat.OptionRefused})
	if model, _ := offer.Model("gpt-5.5"); !slices.Contains(model.Efforts, "high") {
		t.Errorf("the offer is %+v", offer)
	}
	if mode, _ := offer.Mode("read-only"); mode.Label != "Read-only" {
		t.Errorf("the mode is %+v", mode)
	}
	given := func() []string { return []string{p.Model.Last().Model, p.Model.Last().Effort} }

	p.Model.Script(reply{mockmodel.Write("free.txt", "a\n")}, reply{say("Wrote.")})
	c.configure(chat.Options{Effort: "high", Mode: "full-access"})
	c.converse("Write")
	session := heard.Last[agent.Identified](c).Session
	want(t, given(), []string{"gpt-5.5", "high"})
	want(t, p.Exists("free.txt"), true)

	p.Model.Script(reply{mockmodel.Write("barred.txt", "a\n")}, reply{say("Can't.")})
	c.configure(chat.Options{Model: "their-own", Effort: "low", Mode: "read-only"})
	c.converse("Write")
	want(t, given(), []string{"their-own", "low"})
	want(t, p.Exists("barred.txt"), false)

	c.configure(chat.Options{Model: "their-own", Effort: "low", Mode: "full-access"})
	p.Stop()
	p.Model.Script(reply{mockmodel.Write("asked.txt", "a\n")})
	c = p.start(agent.Launch{Resume: session})
	c.say("Write")
	heard.Await[agent.Asked](c)
	want(t, given(), []string{"gpt-5.5", "medium"})
	want(t, p.readHome(realagent.CodexConfig), configuration)
}

func TestAutomaticReviewAnswersForTheUser(t *testing.T) {
	p := newProject(t)
	p.Model.Script(reply{use("exec_command", `{"cmd":"touch made","login":false,"sandbox_permissions":"require_escalated"}`)}, reply{say("Refused.")})
	p.Model.ScriptSubagent(reply{say(`{"outcome":"deny","risk_level":"high","user_authorization":"low","rationale":"Nobody asked for it."}`)})
	c := p.start(agent.Launch{Options: chat.Options{Mode: "auto-review"}})
	c.converse("Look")
	want(t, heard.Last[agent.ToolCall](c).State, chat.Denied)
	want(t, len(heard.All[agent.Task](c)), 0)
	if note := heard.Last[agent.Note](c); !strings.Contains(note.Cause.Facts.Detail, "Nobody asked for it.") {
		t.Errorf("the note is %v", note.Cause)
	}
}

func TestRunningTurnIsReportedWithTheOptionsThatItKeeps(t *testing.T) {
	p, resume := newProject(t), make(chan struct{})
	old, picked := chat.Options{Model: "gpt-5.5", Effort: "high", Mode: "full-access"}, chat.Options{Model: "their-own", Effort: "low", Mode: planMode}
	p.Model.Script(reply{say("Writing."), mockmodel.Pause(resume), mockmodel.Write("free.txt", "a\n")}, reply{say("Wrote.")})
	c := p.start(agent.Launch{Options: old})
	c.say("Write")
	heard.Await[agent.Text](c)
	c.configure(picked)
	want(t, heard.Await[agent.Configured](c), agent.Configured{Options: picked, Held: old})
	close(resume)
	c.WantEnd(chat.Completed)
	want(t, []string{p.Model.Last().Model, p.Model.Last().Effort}, []string{old.Model, old.Effort})
	want(t, p.Exists("free.txt"), true)
	want(t, heard.Last[agent.Configured](c), agent.Configured{Options: picked})
}

func TestModeLabelsAreTranslated(t *testing.T) {
	english, japanese := i18n.New("en"), i18n.New("ja")
	for _, label := range modeLabels {
		same, _ := english.Mode(chat.Mode{Label: label})
		if translated, _ := japanese.Mode(chat.Mode{Label: label}); same != label || translated == label {
			t.Errorf("%q is %q in English and %q in Japanese", label, same, translated)
		}
	}
}
