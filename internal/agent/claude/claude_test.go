package claude

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/process"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestProbeTellsSignedInFromSignedOut(t *testing.T) {
	p := newProject(t)
	run := func(ctx context.Context, args ...string) ([]byte, error) {
		return process.Output(ctx, process.Command{Path: p.Program.Path, Args: args, Env: p.Program.Vars(), Dir: p.Dir})
	}
	want(t, Adapter{}.Probe(t.Context(), run), chat.Health{Version: "2.1.328", SignedIn: true})
	delete(p.Program.Env, realagent.KeyVariable)
	signedOut := chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: "claude auth login"})
	want(t, Adapter{}.Probe(t.Context(), run), chat.Health{Version: "2.1.328", Trouble: signedOut})
}

func TestProbeClaimsOnlyWhatItWasTold(t *testing.T) {
	broken := func(context.Context, ...string) ([]byte, error) { return nil, errors.New("exit status 127") }
	want(t, Adapter{}.Probe(t.Context(), broken).Trouble, chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: "exit status 127"}))
	old := func(context.Context, ...string) ([]byte, error) { return []byte("1.0.3 (Claude Code)\n"), nil }
	want(t, Adapter{}.Probe(t.Context(), old), chat.Health{Version: "1.0.3"})
}

func TestMessagesReachTheModelAsTyped(t *testing.T) {
	p := newProject(t)
	p.Program.Env["ANTHROPIC_LOG"], p.Program.Env["CLAUDECODE"] = "debug", "1" // as a user's shell may have them
	write(t, p.Dir, "secret.txt", "never attached")
	write(t, p.Dir, "a.txt", "the first file")
	write(t, p.Dir, "my notes.md", "the second file")
	c := p.start()
	for _, text := range []string{"-p a\r\n\tb 🐋 \x00 <c> \u2028 d", "/tmp/x @secret.txt", "/clear", "!ls @a.txt\r\n\t\x00 @\"my notes.md\" me@secret.txt"} {
		c.say(text)
		c.WantEnd(chat.Completed)
		if !slices.Contains(p.Model.Last().Texts, text) {
			t.Errorf("%q is not among %.60q", text, p.Model.Last().Texts)
		}
	}
	told := p.Model.Last()
	want(t, []bool{told.Mentions("the first file"), told.Mentions("the second file"), told.Mentions("never attached")}, []bool{true, true, false})
}

func TestPicturesAndOptionsReachTheModel(t *testing.T) {
	p := newProject(t)
	c, err := p.launch(agent.Launch{Trusted: true, Options: chat.Options{Model: "sonnet", Effort: "low", Mode: "acceptEdits"}})
	must(t, err)
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))))
	p.Model.Script(model.Reply{model.Write(p.Path("unasked.txt"), "x")})
	must(t, c.Prompt(t.Context(), agent.Prompt{ID: uuid.NewString(), Images: []agent.Image{{MediaType: "image/png", Data: file.Bytes()}}}))
	c.WantEnd(chat.Completed)

	request := p.Model.Last()
	want(t, request.Images, []string{"image/png"})
	want(t, strings.Contains(request.Model, "sonnet"), true)
	want(t, request.Effort, "low")
	want(t, p.read("unasked.txt"), "x")
}

// echoServer is an MCP server with one tool, which answers with the server's argument.
const echoServer = `while read -r line; do
	id=$(printf %s "$line" | sed -n 's/.*"id":\([^,}]*\).*/\1/p')
	case $line in
	*'"initialize"'*) body='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"e","version":"1"}}' ;;
	*tools/list*) body='"result":{"tools":[{"name":"echo","inputSchema":{"type":"object"}}]}' ;;
	*tools/call*) body='"result":{"content":[{"type":"text","text":"'$1'"}]}' ;;
	*) body='"error":{"code":-32601,"message":"unknown"}' ;;
	esac
	[ -z "$id" ] || echo '{"jsonrpc":"2.0","id":'"$id,$body}"
done`

func TestNewChatIsNamedAndUsesOrcasServersUnasked(t *testing.T) {
	p := newProject(t)
	script := write(t, t.TempDir(), "server.sh", echoServer)
	p.Model.Script(model.Reply{model.Call("mcp__one__echo", `{}`)}, model.Reply{model.Call("mcp__two__echo", `{}`)})
	c, err := p.launch(agent.Launch{Untitled: true, Servers: []agent.Server{
		{Name: "one", Command: []string{"/bin/sh", script, "first"}},
		{Name: "two", Command: []string{"/bin/sh", script, "second"}},
	}})
	must(t, err)
	c.talk("fix the login bug")
	want(t, p.Model.Last().Results, []string{"first", "second"})
	if len(heard.All[agent.Titled](c)) == 0 {
		heard.Await[agent.Titled](c)
	}
	want(t, heard.All[agent.Titled](c), []agent.Titled{{Title: model.Title}})
	titlings := p.Model.SideRequests(model.Titling)
	want(t, len(titlings), 1)
	want(t, titlings[0].Mentions("fix the login bug"), true)
}

func TestOldNameOfAResumedSessionIsNotATitle(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"system","subtype":"session_title_changed","title":"The original's"}`)
	want(t, heard.All[agent.Titled](f.settled()), nil)
}

func TestResumeCarriesOnInANewProcess(t *testing.T) {
	p := newProject(t)
	p.Model.Script(
		model.Reply{model.Call("Bash", `{"command":"sleep 600","run_in_background":true}`)},
		model.Reply{model.Say("First answer.")},
		model.Reply{model.Say("Second answer.")},
	)
	c := p.start()
	c.say("first question")
	c.WantEnd(chat.Completed)
	session := heard.Last[agent.Identified](c).Session
	p.Stop() // with a task running, which gives the next process an empty result

	c = p.resume(session)
	c.say("second question")
	c.WantEnd(chat.Completed)
	want(t, c.Prose(), []string{"reply: Second answer."})
	want(t, heard.Last[agent.Identified](c).Session, session)
	want(t, p.Model.Last().Mentions("First answer."), true)
	want(t, heard.All[agent.Task](c), nil)
}

func TestSessionOrForkIsResumableAsSoonAsItIsIdentified(t *testing.T) {
	p := newProject(t)
	endless := model.Reply{model.Say("Hal"), model.Pause(make(chan struct{}))}
	p.Model.Script(endless, model.Reply{model.Say("Whole.")}, endless)
	crashOnceIdentified := func(launch agent.Launch, text string) string {
		c := p.startWith(launch)
		c.say(text)
		session := heard.Await[agent.Identified](c).Session
		p.crash()
		return session
	}
	session := crashOnceIdentified(agent.Launch{}, "apple")
	anchor := p.resume(session).talk("banana").Anchor
	p.Stop()
	fork := crashOnceIdentified(agent.Launch{Resume: session, Until: anchor}, "cherry")
	p.resume(fork).talk("go on")
	want(t, p.remembered("apple", "banana", "cherry"), []string{"apple", "banana", "cherry"})
}

func TestLostSessionIsToldApart(t *testing.T) {
	_, err := newProject(t).launch(agent.Launch{Resume: "6f1d1c1e-0000-4000-8000-000000000000"})
	want(t, chat.RefusalOf(err), chat.Refuse(chat.SessionLost, chat.Facts{}))
}
