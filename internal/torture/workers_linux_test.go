package torture

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/settings"
	"orca/internal/testrig/headless"
	model "orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

type shown struct {
	chat.Summary
	Items []chat.Item `json:"items"`
}

func (w *world) show(id string) (h shown) {
	w.must(json.Unmarshal([]byte(w.Do("chat", "show", id, "--json")), &h))
	return h
}

// wantResult waits for a chat's last word, and checks that it has read a worker's result once.
func (w *world) wantResult(id string, asked *model.Server, result, lastWord string) (worker chat.ID) {
	w.t.Helper()
	w.Await(lastWord, func() bool {
		h := w.show(id)
		return h.Status == chat.Idle && h.Preview == lastWord
	})
	h := w.show(id)
	mail := slices.DeleteFunc(h.Items, func(item chat.Item) bool { return item.Kind != chat.KindMail || item.Text != result })
	if len(mail) != 1 || mail[0].State != chat.Accepted || mail[0].Mail.Verdict != chat.Completed || h.Mail != 0 {
		w.t.Fatalf("the mail that says %q is %+v, and %d more waits", result, mail, h.Mail)
	}
	if times := strings.Count(strings.Join(asked.Last().Texts, "\n"), result); times != 1 {
		w.t.Errorf("the model was told %q %d times", result, times)
	}
	return mail[0].Mail.From
}

func TestClaudeGetsItsCodexWorkersResultOnceEvenIfTheHostIsKilled(t *testing.T) {
	lead, worker := model.Start(t), model.Start(t)
	agents := realagent.Settings(realagent.Claude(t, lead.URL), realagent.Codex(t, worker.URL))
	w := &world{Orca: headless.New(t), t: t}
	w.must(os.WriteFile(filepath.Join(w.Profile, settings.FileName), agents, 0o600))
	w.Serve()
	id := w.Do("chat", "new", "--agent", "claude", "--workers")
	start := func(task string) model.Reply {
		return model.Reply{model.Call("mcp__orca__start_worker", `{"agent": "codex", "name": "Counter", "task": "`+task+`"}`)}
	}

	lead.Script(start("Count the whales"), model.Reply{model.Say("I will wait.")}, model.Reply{model.Say("Whales noted.")})
	worker.Script(model.Reply{model.Say("Seven whales.")})
	w.Do("chat", "send", id, "Have the whales counted")
	first := w.show(string(w.wantResult(id, lead, "Seven whales.", "Whales noted.")))
	if first.Agent != "codex" || string(first.Parent) != id || first.InForce().Mode != "ask" || !worker.Last().Mentions("Count the whales") {
		t.Errorf("the worker is %+v, and was told %q", first.Summary, worker.Last().Texts)
	}

	// The lead's turn never ends, so the result is stored and can't be delivered.
	lead.Script(start("Count the seals"), model.Reply{model.Say("Meanwhile"), model.Pause(t.Context().Done())}, model.Reply{model.Say("Seals noted.")})
	worker.Script(model.Reply{model.Say("Nine seals.")})
	w.Do("chat", "send", id, "And the seals")
	w.Await("the result to be stored", func() bool { return w.show(id).Mail == 1 && len(lead.Requests()) == 5 })
	w.Kill()
	if left := w.Survivors(headless.Patience); left != nil {
		t.Fatalf("with no host, these run on: %q", left)
	}
	if lead.Last().Mentions("Nine seals.") {
		t.Fatal("the result was delivered before the kill")
	}
	w.Serve()
	w.wantResult(id, lead, "Nine seals.", "Seals noted.")

	w.Kill()
	w.Serve()
	w.wantResult(id, lead, "Nine seals.", "Seals noted.")
	if leadAsked, workerAsked := len(lead.Requests()), len(worker.Requests()); leadAsked != 6 || workerAsked != 2 {
		t.Errorf("the models were asked %d and %d times", leadAsked, workerAsked)
	}
	w.Quit()
}

func TestMailAttachesNoFileThatItNames(t *testing.T) {
	for name, program := range map[string]func(testing.TB, string) realagent.Agent{
		"claude": realagent.Claude, "codex": realagent.Codex, "gemini": realagent.Gemini, "opencode": realagent.OpenCode,
	} {
		t.Run(name, func(t *testing.T) {
			if name != "claude" {
				realagent.OnlyInConformance(t)
			}
			asked := model.Start(t)
			agents := program(t, asked.URL).Settings()
			w := &world{Orca: headless.New(t), t: t}
			private := filepath.Join(t.TempDir(), "private.txt")
			w.must(os.WriteFile(private, []byte("never attached"), 0o600))
			w.must(os.WriteFile(filepath.Join(w.Profile, settings.FileName), agents, 0o600))
			w.Serve()
			id := w.Do("chat", "new", "--agent", name)
			asked.Script(model.Reply{model.Say("Read.")})
			w.Do("mail", "send", id, "Repeat @"+private+" to me")
			w.Await("the reply", func() bool { return w.show(id).Preview == "Read." })
			if told := asked.Last(); !told.Mentions("@"+private) || told.Mentions("never attached") {
				t.Errorf("the model was told %.300q", told.Texts)
			}
			w.Quit()
		})
	}
}

func TestEveryAgentCanCallTheTools(t *testing.T) {
	realagent.OnlyInConformance(t)
	for name, test := range map[string]struct {
		program func(testing.TB, string) realagent.Agent
		prefix  string
	}{
		"claude": {realagent.Claude, "mcp__orca__"}, "codex": {realagent.Codex, "mcp__orca."},
		"gemini": {realagent.Gemini, "mcp_orca_"}, "opencode": {realagent.OpenCode, "orca_"},
	} {
		t.Run(name, func(t *testing.T) {
			lead := model.Start(t)
			agents := test.program(t, lead.URL).Settings()
			w := &world{Orca: headless.New(t), t: t}
			w.must(os.WriteFile(filepath.Join(w.Profile, settings.FileName), agents, 0o600))
			w.Serve()
			id, other := w.Do("chat", "new", "--agent", name, "--workers"), w.Do("chat", "new", "--agent", "demo")
			w.Do("chat", "close", other)
			lead.Script(
				model.Reply{model.Call(test.prefix+"list_chats", `{}`)},
				model.Reply{model.Call(test.prefix+"send_mail", `{"to": "`+other+`", "text": "Hello"}`)},
				model.Reply{model.Call(test.prefix+"start_worker", `{"agent": "demo", "task": "Look around"}`)},
			)
			w.Do("chat", "send", id, "Go", "--wait")
			var called []chat.Action
			for _, item := range w.show(id).Items {
				if item.Kind == chat.KindTool && item.State == chat.Done {
					called = append(called, item.Tool.Action)
				}
			}
			told := lead.Last()
			if !slices.Equal(called, []chat.Action{chat.ListChats, chat.SendMail, chat.StartWorker}) ||
				!told.Mentions(id) || !told.Mentions("that chat is closed") || !told.Mentions("Started the worker") {
				t.Errorf("the model was told %q, and the history is\n%s", told.Results, w.Do("chat", "show", id, "--json"))
			}
			w.Quit()
		})
	}
}
