package codex

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"orca"
	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
	"orca/internal/agent/wire"
)

func TestChatGoesOnPastWhatIsUnknown(t *testing.T) {
	p := newPeer(t)
	p.send("Welcome to \xff Codex")
	p.send(`{"id":99,"result":{}}`)
	p.notify("thread/teleported", `"status":{"type":"far"}`)
	p.notify("item/completed", `"item":{"type":"hologram","id":"h","text":7}`)
	p.send(`{"id":0,"method":"item/tool/call","params":{"threadId":"T"}}`)
	want(t, p.expect("").Error.Code, rpc.CodeMethodNotFound)

	long := strings.Repeat("a", 2<<20)
	p.notify("item/completed", `"item":{"type":"agentMessage","id":"m","phase":"coda","text":"`+long+`"}`)
	p.complete("transcended")
	p.WantEnd(chat.Completed)
	if !slices.Equal(p.Prose(), []string{"reply: " + long}) {
		t.Error("the reply isn't whole")
	}
}

func TestRepeatedItemIDsAreNewItems(t *testing.T) {
	p := newPeer(t)
	p.notify("item/completed", `"item":{"type":"agentMessage","id":"0","text":"One"}`)
	p.notify("item/completed", `"item":{"type":"agentMessage","id":"0","text":"Two"}`)
	p.settle()
	want(t, p.Prose(), []string{"reply: One", "reply: Two"})
}

// FuzzFrames also answers every card and stops every task. Lines that begin
// with ">" are the user's, and the rest Codex's.
func FuzzFrames(f *testing.F) {
	f.Add(`>/goal x
{"id":1,"result":{"goal":{"status":"active"}}}
{"method":"thread/goal/updated","params":{"threadId":"T","goal":{"status":"active"}}}
{"method":"turn/started","params":{"threadId":"T","turn":{"id":"U"}}}
>steer
{"method":"item/started","params":{"threadId":"T","item":{"type":"commandExecution","id":"c","command":"/bin/sh -c 'cat a'","commandActions":[{"type":"read"}]}}}
{"method":"item/commandExecution/requestApproval","id":0,"params":{"threadId":"T","itemId":"c","availableDecisions":["accept",{"acceptWithExecpolicyAmendment":{"execpolicy_amendment":["a"]}}]}}
{"method":"item/completed","params":{"threadId":"T","item":{"type":"fileChange","changes":[{"path":"a","kind":{"move_path":"b"},"diff":"@@ -1 +1 @@\n-a\n+b"}]}}}
{"method":"error","params":{"threadId":"T","willRetry":true,"error":{"message":"Reconnecting... 1/5","codexErrorInfo":{"x":{"httpStatusCode":429}}}}}
{"method":"turn/completed","params":{"threadId":"T","turn":{"id":"U","status":"failed"}}}
{"id":2,"error":{"message":"no active turn to steer"}}`)
	f.Add(`>go
{"method":"turn/started","params":{"threadId":"T","turn":{"id":"U"}}}
{"method":"item/completed","params":{"threadId":"T","item":{"type":"subAgentActivity","agentThreadId":"S","agentPath":"/root/a"}}}
{"method":"turn/started","params":{"threadId":"S","turn":{"id":"V","rootTurnId":"U"}}}
{"method":"item/started","params":{"threadId":"S","item":{"type":"mcpToolCall","id":"m","arguments":{}}}}
{"method":"mcpServer/elicitation/request","id":1,"params":{"threadId":"S","mode":"form","requestedSchema":{"properties":{"a":{"type":"array","items":{"enum":["x"]}}}}}}
{"method":"item/tool/requestUserInput","id":2,"params":{"threadId":"T","questions":[{"id":"q"}]}}
{"method":"account/rateLimits/updated","params":{"rateLimits":{"primary":{"usedPercent":100,"resetsAt":1}}}}
{"method":"item/completed","params":{"threadId":"T","item":{"type":"plan","text":"1."}}}
>
{"method":"turn/completed","params":{"threadId":"T","turn":{"id":"U","status":"interrupted"}}}
{"id":4,"result":{"data":[{"itemId":"c","processId":"1"}]}}`)
	f.Fuzz(func(t *testing.T, script string) {
		var events []agent.Event
		s := newSession(agent.Launch{Untitled: true}, func(e agent.Event) { events = append(events, e) })
		s.main.id = "T"
		must(t, s.Serve(io.Discard, &fuzzedOutput{t: t, s: s, lines: strings.Split(script, "\n"), events: &events}))

		open, answered := false, map[string]bool{}
		for _, event := range events {
			var steer string
			switch e := event.(type) {
			case agent.TurnStarted, agent.TurnEnded:
				if _, starts := e.(agent.TurnStarted); starts == open {
					t.Fatalf("a turn starts or ends twice in %+v", events)
				}
				open = !open
			case agent.Steered:
				steer = e.ID
			case agent.Dropped:
				steer = e.ID
			}
			if steer != "" && answered[steer] {
				t.Fatalf("a steer is answered twice in %+v", events)
			}
			answered[steer] = true
		}
	})
}

// fuzzedOutput gives Codex's lines one a read, and acts for the user between them.
type fuzzedOutput struct {
	t      *testing.T
	s      *session
	lines  []string
	events *[]agent.Event
	seen   int
}

func (o *fuzzedOutput) Read(buffer []byte) (int, error) {
	// A call that waits for Codex must give up, since this goroutine is the reader.
	ctx, cancel := context.WithCancel(o.t.Context())
	cancel()
	for ; o.seen < len(*o.events); o.seen++ {
		switch e := (*o.events)[o.seen].(type) {
		case agent.Asked:
			_ = o.s.Answer(ctx, e.Key, chat.Answer{Replies: slices.Repeat([][]string{{"x"}}, len(e.Card.Questions))})
		case agent.Task:
			must(o.t, o.s.StopTask(ctx, e.Key))
		}
	}
	if len(o.lines) == 0 {
		return 0, io.EOF
	}
	line := o.lines[0]
	o.lines = o.lines[1:]
	text, typed := strings.CutPrefix(line, ">")
	switch prompt := (agent.Prompt{ID: strconv.Itoa(len(o.lines)), Text: text}); {
	case !typed:
	case text == "":
		must(o.t, o.s.Interrupt(ctx))
	case o.s.turn.open:
		must(o.t, o.s.Steer(ctx, prompt))
	default:
		must(o.t, o.s.Prompt(ctx, prompt))
	}
	return copy(buffer, line+"\n"), nil
}

func TestCodexIsToldTheRelease(t *testing.T) {
	p := connect(t)
	go func() { _ = p.Handshake(t.Context()) }() // it ends with the test
	hello := wire.Lenient[struct{ ClientInfo struct{ Version string } }](p.expect("initialize").Params)
	want(t, hello.ClientInfo.Version, orca.About().Details.Version)
}
