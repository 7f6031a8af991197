package acp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
	"orca/internal/testrig/realagent"
)

// A scenario is a conversation between the adapter and a child process that
// plays an agent. Each side follows its own lines, in order:
//
//	> a … b   the agent reads a line that holds a, and then b
//	< text    the agent writes a line
//	~ json    the agent writes a session/update of session S
//	! action  the test calls the session
//	= event   the adapter emits this next, in which … stands for anything
//	+ name    the lines of testdata/name.part
//
// $TESTDATA stands for that folder's absolute path, and /project for one of this system's shape.
const scenarioVariable = "ORCA_TEST_SCENARIO"

func TestMain(m *testing.M) {
	if path := os.Getenv(scenarioVariable); path != "" {
		playAgent(path)
		return
	}
	os.Exit(realagent.Isolate(func() int {
		code := m.Run()
		if err := goleak.Find(); code == 0 && err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
		return code
	}))
}

func TestScenarios(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no scenarios")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			t.Parallel()
			playHost(t, path)
		})
	}
}

var inProject = regexp.MustCompile(`/project\b[/\w.]*`)

func absolute(path string) string {
	path, _ = filepath.Abs(path) // the scenario fails without it
	return path
}

func readScenario(path string) []string {
	text, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	native := inProject.ReplaceAllStringFunc(string(text), func(path string) string { return strings.ReplaceAll(absolute(path), `\`, `\\`) })
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(native, "$TESTDATA", filepath.ToSlash(absolute("testdata")))) {
		line = strings.TrimRight(line, "\r\n")
		if name, included := strings.CutPrefix(line, "+ "); included {
			lines = append(lines, readScenario("testdata/"+name+".part")...)
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func updateLine(update string) string {
	return `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"S","update":` + update + "}}\n"
}

func playAgent(path string) {
	input := bufio.NewReader(os.Stdin)
	for _, line := range readScenario(path) {
		switch verb, text, _ := strings.Cut(line, " "); verb {
		case "<":
			fmt.Println(text)
		case "~":
			fmt.Print(updateLine(text))
		case ">":
			if got, _ := input.ReadString('\n'); !holds(got, text) {
				fmt.Fprintf(os.Stderr, "the agent read %s want %s", got, text)
				os.Exit(1)
			}
		}
	}
}

func holds(text, parts string) bool {
	found := true
	for part := range strings.SplitSeq(parts, " … ") {
		if _, text, found = strings.Cut(text, part); !found {
			break
		}
	}
	return found
}

func playHost(t *testing.T, path string) {
	var session agent.Session
	launch := agent.Launch{Dir: absolute("/project")}
	events := make(chan string, 1000)
	for _, line := range readScenario(path) {
		verb, text, _ := strings.Cut(line, " ")
		action, argument, _ := strings.Cut(text, " ")
		var err error
		switch {
		case verb == "=":
			if got := <-events; got != text && (!strings.Contains(text, " … ") || !holds(got, text)) {
				t.Fatalf("\n got %s\nwant %s", got, text)
			}
		case verb != "!":
		case action == "with": // members of the launch
			err = json.Unmarshal([]byte(argument), &launch)
		case action == "start":
			launch.Resume = argument
			session = startAgent(t, path, launch, events)
			err = session.Handshake(t.Context())
		case action == "fail": // a start that must fail in that way
			resume, want, _ := strings.Cut(argument, " → ")
			launch.Resume = strings.Trim(resume, "-")
			session = startAgent(t, path, launch, events)
			if got := session.Handshake(t.Context()); got == nil || got.Error() != want {
				t.Fatalf("\n got %v\nwant %s", got, want)
			}
		case action == "prompt":
			message, _ := strconv.Unquote(argument)
			err = session.Prompt(t.Context(), agent.Prompt{ID: "id", Text: message})
		case action == "show":
			err = session.Prompt(t.Context(), agent.Prompt{ID: "id", Images: []agent.Image{{MediaType: "image/png", Data: []byte(argument)}}})
		case action == "answer":
			key, choice, _ := strings.Cut(argument, " ")
			choice, reason, _ := strings.Cut(choice, " ")
			err = session.Answer(t.Context(), key, chat.Answer{Choice: choice, Reason: reason})
		case action == "configure":
			err = session.(agent.Configurer).Configure(t.Context(), wire.Lenient[chat.Options]([]byte(argument)))
		case action == "stop":
			err = session.Interrupt(t.Context())
		default:
			t.Fatalf("no such action: %s", line)
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	for event := range events {
		t.Errorf("unexpected: %s", event)
	}
}

// startAgent closes events when the agent's output has ended.
func startAgent(t *testing.T, path string, launch agent.Launch, events chan<- string) agent.Session {
	var complaint bytes.Buffer
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env, child.Stderr = []string{scenarioVariable + "=" + path, "GORACE=atexit_sleep_ms=0"}, &complaint
	stdin, _ := child.StdinPipe()
	stdout, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	session := Adapter{}.Prepare(launch, func(event agent.Event) { events <- brief(event) })
	served := make(chan struct{})
	go func() {
		defer close(served)
		defer close(events)
		if err := session.Serve(stdin, stdout); err != nil {
			t.Error(err)
		}
		if err := child.Wait(); err != nil && !t.Failed() {
			t.Errorf("%v: %s", err, &complaint)
		}
	}()
	t.Cleanup(func() { <-served })
	return session
}

// brief is an event in one line.
func brief(event agent.Event) string {
	var parts []any
	switch e := event.(type) {
	case agent.Text:
		parts = []any{e.Key, e.Kind, strconv.Quote(e.Delta)}
	case agent.TextEnded:
		parts = []any{e.Key}
	case agent.ToolCall:
		parts = []any{e.Key, e.State, asJSON(e.Tool), strconv.Quote(e.Output)}
	case agent.Asked:
		parts = []any{e.Key, asJSON(e.Tool), asJSON(e.Card)}
		if e.Kind == chat.KindPlan {
			parts[1] = strconv.Quote(e.Plan)
		}
	case agent.TurnEnded:
		if parts = []any{e.Verdict}; e.Cause != nil {
			parts = append(parts, e.Cause)
		}
	case agent.Note:
		parts = []any{strconv.Quote(e.Cause.Error())}
	case agent.TurnStarted:
	default:
		parts = []any{asJSON(e)}
	}
	name := strings.TrimPrefix(fmt.Sprintf("%T", event), "agent.")
	return strings.TrimSpace(name + " " + fmt.Sprintln(parts...))
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}
