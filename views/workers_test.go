package views

import (
	"testing"

	"orca/chat"
)

func TestWorkersAreSwitchedOnAndOffWithASign(t *testing.T) {
	r := newRig(t, idle("a"))
	if r.Says("Workers") {
		t.Error("the sign shows while they are off")
	}
	r.run("Allow workers")
	r.apply(with(idle("a"), func(s *chat.Summary) { s.Workers = true }))
	r.Click("Workers")
	r.pick("Switch off workers and mail")
	r.wantAsked("workers a true", "workers a false")
}

func TestHeldMailIsShownAndResumed(t *testing.T) {
	r := newRig(t, with(idle("a"), func(s *chat.Summary) { s.Mail, s.MailHold = 1, chat.HeldByStop }))
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1}, Queue: &chat.Queue{Mail: []chat.Mail{{Envelope: chat.Envelope{From: "b", Name: "Tests"}}}}})
	if !r.Says("1 piece of mail is held · Mail from “Tests”") {
		t.Errorf("the window says %q", r.Texts())
	}
	r.Click("Resume")
	r.run("Resume the queue")
	r.wantAsked("resume a", "resume a")
	if r.apply(idle("a")); r.Says("is held") {
		t.Error("the strip outlives the mail")
	}
}

func TestMailNamesItsSenderLeadsThereAndIsNeverEdited(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	items := []chat.Item{
		{Position: 1, Kind: chat.KindTool, State: chat.Done, Tool: &chat.Tool{Action: chat.StartWorker, Name: "mcp__orca__start_worker", Subject: "Tests"}},
		{Position: 2, Kind: chat.KindMail, State: chat.Accepted, Mail: &chat.Envelope{From: "closed", Name: "Docs", Verdict: chat.Failed}},
		{Position: 3, Kind: chat.KindMail, State: chat.Unknown, Text: "All **green**", Mail: &chat.Envelope{From: "b", Name: "Tests"}},
	}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1}, Fresh: true, Page: &chat.Page{To: chat.End, Items: items}})
	r.screen().Want("Start worker  Tests", "The worker failed", "It gave no reply.", "All green", "Retry")
	r.screen().WantNo("Edit", "mcp__")
	r.screen().Click("Result from the worker “Docs”")
	r.wantAsked("reopen closed")
	r.screen().Click("Mail from “Tests”")
	r.wantComposer("b", "")
}
