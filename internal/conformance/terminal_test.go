//go:build linux

package conformance

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

// terminal is a real agent that the user runs by themselves, on an account folder of its own.
type terminal struct {
	*user
	program realagent.Agent
	account string
	args    func(session, text string) []string
}

func eachTerminal(t *testing.T, story func(terminal)) {
	for _, agent := range subjects[:2] {
		t.Run(agent.name, func(t *testing.T) {
			t.Parallel()
			model := mockmodel.Start(t)
			m := terminal{program: agent.pinned(t, model.URL)}
			m.user, m.account = newUser(t, model), filepath.Join(m.program.Home, "work account")
			if agent.name == "claude" {
				m.program.Env["CLAUDE_CONFIG_DIR"] = m.account
				m.args = func(session, text string) []string {
					if session == "" {
						return []string{"-p", text}
					}
					return []string{"-p", "--resume", session, text}
				}
			} else {
				m.must(os.Rename(filepath.Join(m.program.Home, ".codex"), m.account))
				m.program.Env["CODEX_HOME"] = m.account
				m.args = func(session, text string) []string {
					if session == "" {
						return []string{"exec", "--skip-git-repo-check", "--sandbox", "danger-full-access", text}
					}
					return []string{"exec", "--skip-git-repo-check", "resume", session, text}
				}
			}
			m.install(agent.name, []string{m.program.Path}, m.program.Env)
			m.Serve()
			story(m)
		})
	}
}

// start returns once the model has been asked for the last of the replies.
func (m terminal) start(session, text string, replies ...mockmodel.Reply) *exec.Cmd {
	asked := len(m.model.Requests()) + len(replies)
	m.script(replies...)
	command := exec.CommandContext(m.t.Context(), m.program.Path, m.args(session, text)...)
	command.Env, command.Dir = m.program.Vars(), m.dir
	m.must(command.Start())
	m.t.Cleanup(func() { _ = command.Wait() })
	m.Await("the terminal's request", func() bool { return len(m.model.Requests()) >= asked })
	return command
}

func (m terminal) listed() (found []chat.Adoptable) {
	m.must(json.Unmarshal([]byte(m.Do("chat", "adoptable", "--dir", m.dir, "--json")), &found))
	return found
}

func (m terminal) adopt(session string) {
	m.id = chat.ID(strings.TrimSpace(m.Do("chat", "adopt", session, "--dir", m.dir)))
}

// files returns what the agent's session files hold.
func (m terminal) files() map[string]string {
	all := map[string]string{}
	m.must(fs.WalkDir(os.DirFS(m.account), ".", func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) == ".jsonl" {
			data, err := os.ReadFile(filepath.Join(m.account, path))
			all[path] = string(data)
			return err
		}
		return nil
	}))
	return all
}

func (m terminal) outline() (lines []string) {
	for _, item := range m.items() {
		line := string(item.Kind) + " " + strings.TrimSpace(item.Text)
		switch {
		case item.Turn != nil:
			line += string(item.Turn.Verdict)
		case item.Tool != nil:
			line += " from " + item.Tool.Subject
		case item.Cause != nil:
			line = strings.TrimSpace(line) + " " + string(item.Cause.Reason)
		}
		lines = append(lines, line)
	}
	return lines
}

func (m terminal) wantOutline(want ...string) {
	m.t.Helper()
	if diff := cmp.Diff(want, m.outline()); diff != "" {
		m.t.Fatalf("the history (-want +got):\n%s", diff)
	}
}

func (m terminal) wantModelTold(told bool, texts ...string) {
	m.t.Helper()
	for _, text := range texts {
		if m.model.Last().Mentions(text) != told {
			m.t.Errorf("the model was told %q: %t", text, !told)
		}
	}
}

func TestTerminalConversationImportsAndResumes(t *testing.T) {
	t.Parallel()
	eachTerminal(t, func(m terminal) {
		m.must(m.start("", "Count the quinces",
			mockmodel.Reply{mockmodel.Think("Look first."), mockmodel.Bash("echo seven")}, mockmodel.Reply{mockmodel.Say("Seven quinces.")}).Wait())
		before, found := m.files(), m.listed()
		if len(found) != 1 || found[0].Title != "Count the quinces" || found[0].Running {
			m.t.Fatalf("listed %+v", found)
		}
		session := found[0].Session
		m.adopt(session[:13])
		first := []string{"message Count the quinces", "reasoning Look first.", "tool seven from echo seven", "reply Seven quinces.", "turn completed"}
		m.wantOutline(first...)
		id := m.id
		if m.adopt(session); m.id != id || len(m.listed()) > 0 || !cmp.Equal(before, m.files()) {
			m.t.Fatal("it was adopted twice, is still listed, or its files changed")
		}

		m.converse("And the medlars?", "Two medlars.")
		m.wantModelTold(true, "Count the quinces", "Seven quinces.")
		m.restart()
		m.wantOutline(append(first, "message And the medlars?", "reply Two medlars.", "turn completed")...)
		if got := m.summary().Session; got != session {
			m.t.Errorf("it went on in %s, not %s", got, session)
		}

		m.script(mockmodel.Reply{mockmodel.Say("No pears.")})
		m.must(m.Client.Rewind(m.t.Context(), m.id, m.all(chat.KindMessage)[1].Position, "", chat.Content{Text: "And the pears?"}))
		m.wantEnd(chat.Completed)
		m.wantModelTold(true, "Seven quinces.")
		m.wantModelTold(false, "medlars")
		m.wantOutline(append(first, "message And the pears?", "reply No pears.", "turn completed")...)
		if found := m.listed(); len(found) > 0 {
			m.t.Errorf("after a rewind: %+v", found)
		}
		m.must(m.Client.Delete(m.t.Context(), m.id))
		if found := m.listed(); len(found) != 1 || found[0].Session != session {
			m.t.Errorf("only the terminal's own is to be listed again: %+v", found)
		}

		for path, text := range m.files() {
			if strings.Contains(path, session) {
				m.must(os.WriteFile(filepath.Join(m.account, path), []byte(text+`{"type":"user","mess`), 0o600))
			}
		}
		m.adopt(session)
		m.wantOutline(append(first, "message And the medlars?", "reply Two medlars.", "unreadable ", "turn completed")...)
	})
}

func TestRunningTerminalConversationIsNotResumedBeside(t *testing.T) {
	t.Parallel()
	eachTerminal(t, func(m terminal) {
		goOn := make(chan struct{})
		running := m.start("", "Count the quinces", mockmodel.Reply{mockmodel.Pause(goOn), mockmodel.Say("Seven quinces.")})
		var found []chat.Adoptable
		m.Await("the listing", func() bool { found = m.listed(); return len(found) > 0 })
		if !found[0].Running {
			m.t.Fatalf("listed %+v", found)
		}
		session := found[0].Session
		m.adopt(session)
		m.wantOutline("message Count the quinces", "note terminalRunning")
		m.send("And the medlars?")
		m.awaitItem(chat.KindMessage, chat.NotSent)
		const refused = "message And the medlars? sessionInUse"
		m.wantOutline("message Count the quinces", "note terminalRunning", refused)
		if requests := m.model.Requests(); len(requests) != 1 {
			m.t.Fatalf("the model was asked %d times", len(requests))
		}

		// A reader who stays hears the rest.
		var history chat.History
		watch := m.Client.Watch(m.id, chat.Range{At: chat.End, Before: 100})
		hear := func() {
			ctx, cancel := context.WithTimeout(m.t.Context(), patience)
			defer cancel()
			update, err := watch.Next(ctx)
			m.must(err)
			history.Apply(update)
		}
		hear()
		close(goOn)
		m.must(running.Wait())
		for !slices.ContainsFunc(history.Items(), func(item chat.Item) bool { return item.Kind == chat.KindTurn }) {
			hear()
		}

		// One that is killed leaves its marks behind, and holds nothing.
		killed := m.start(session, "And the pears?", mockmodel.Reply{mockmodel.Pause(nil)})
		m.Await("the message to be saved", func() bool {
			for _, text := range m.files() {
				if strings.Contains(text, `"content":"And the pears?"},"uuid"`) || strings.Contains(text, `"text":"And the pears?","text_elements"`) {
					return true
				}
			}
			return false
		})
		m.must(killed.Process.Kill())
		_ = killed.Wait()
		m.script(mockmodel.Reply{mockmodel.Say("Two medlars.")})
		m.Await("Retry", func() bool {
			unsent, _ := m.find(chat.KindMessage, chat.NotSent)
			return m.Client.Retry(m.t.Context(), m.id, unsent.Position) == nil // the news may just have moved it
		})
		m.wantEnd(chat.Completed)
		m.wantModelTold(true, "Seven quinces.", "And the pears?")
		m.wantOutline("message Count the quinces", "reply Seven quinces.", "turn completed", "message And the pears?", "turn stopped",
			"message And the medlars?", "reply Two medlars.", "turn completed")

		// The terminal may also go on from a turn of Orca's.
		before := m.outline()
		m.restart()
		m.must(m.start(session, "And the figs?", mockmodel.Reply{mockmodel.Say("One fig.")}).Wait())
		m.Await("the terminal's turn", func() bool { return len(m.all(chat.KindTurn)) == 4 })
		m.wantOutline(append(before, "message And the figs?", "reply One fig.", "turn completed")...)
	})
}
