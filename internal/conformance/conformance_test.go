//go:build linux

package conformance

import (
	"flag"
	"os"
	"testing"

	"orca/internal/testrig/headless"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
	"orca/internal/testrig/tape"
)

var recording = flag.Bool("record", false, "rewrite the recordings in testdata, and the table in the docs")

func TestMain(m *testing.M) {
	tape.TakeOver()
	os.Exit(headless.Main(m))
}

type subject struct {
	name, title string
	pinned      func(t testing.TB, modelURL string) realagent.Agent
}

var subjects = []subject{
	{"claude", "Claude Code", realagent.Claude},
	{"codex", "Codex", realagent.Codex},
	{"gemini", "Gemini CLI", realagent.Gemini},
	{"opencode", "OpenCode", realagent.OpenCode},
}

func TestRealAgents(t *testing.T) {
	results := readTable(t)
	for _, agent := range subjects {
		for _, scenario := range scenarios {
			t.Run(agent.name+"/"+scenario.file(), func(t *testing.T) {
				t.Parallel()
				model := mockmodel.Start(t)
				program, spare := agent.pinned(t, model.URL), agent.pinned(t, model.URL)
				u := newUser(t, model)
				command := append([]string{program.Path}, program.Args...)
				if *recording {
					command = u.deck.Recorder(command)
				}
				u.reinstall = func() { u.install(agent.name, command, spare.Env) }
				u.begin(agent.name, command, program.Env)
				scenario.play(u)
				history := u.end()
				results.check(t, scenario.name, agent.title, u.remarks)
				if *recording && !t.Failed() {
					u.saveRecording(recordingOf(agent, scenario), history, program, spare)
				}
			})
		}
	}
}

func TestRecordings(t *testing.T) {
	for _, agent := range subjects {
		for _, scenario := range scenarios {
			t.Run(agent.name+"/"+scenario.file(), func(t *testing.T) {
				t.Parallel()
				replay(t, agent, scenario)
			})
		}
	}
}

func TestNoiseAfterEveryFrameChangesNothing(t *testing.T) {
	for _, agent := range subjects {
		t.Run(agent.name, func(t *testing.T) {
			t.Parallel()
			replay(t, agent, scenario{"Approve", approve}, "Update available!", "\xff\xfe{", "null", "[]", "{}",
				`{"type":"novel","jsonrpc":"2.0","method":"novel/event","params":{"kind":"novel"}}`)
		})
	}
}

// replay has the agent say the lines of noise after each frame of its recording.
func replay(t *testing.T, agent subject, s scenario, noise ...string) {
	u := newUser(t, nil)
	want := u.loadRecording(recordingOf(agent, s), noise)
	u.begin(agent.name, u.deck.Player(), nil)
	s.play(u)
	if got := u.end(); got != want {
		t.Errorf("the history is\n%s\nand with the real agent it was\n%s", got, want)
	}
}
