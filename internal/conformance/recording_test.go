//go:build linux

package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"orca/internal/testrig/realagent"
	"orca/internal/testrig/tape"
)

// A recording is an archive of the history that a scenario left, then a tape for each process.
func recordingOf(agent subject, s scenario) string {
	return filepath.Join("testdata", agent.name, s.file()+".txtar")
}

// rootName stands for the scratch folder.
const rootName = "/ROOT"

// omitted is what a recording leaves out: an agent's long descriptions of its models and
// commands, its preamble to the model, and the machine's name.
var omitted = regexp.MustCompile(`("(?:description|shortDescription|hint|argumentHint)":")(?:[^"\\]|\\.){40,}"|` +
	`("serverName":"|"text":"<session_context>|"availabilityNux":\{"message":")(?:[^"\\]|\\.)*"`)

func (u *user) saveRecording(path, history string, programs ...realagent.Agent) {
	module, err := realagent.ModuleRoot()
	u.must(err)
	tools, err := filepath.EvalSymlinks(filepath.Join(module, ".tools"))
	u.must(err)
	names := []string{u.Root, rootName, tools, "/TOOLS", module, "/MODULE"}
	for _, program := range programs {
		names = append(names, filepath.Dir(program.Home), "/AGENT")
	}
	portable := strings.NewReplacer(names...)
	archive := txtar.Archive{Comment: []byte(history)}
	for i, frames := range u.deck.Tapes() {
		frames = tape.Dub(portable.Replace(frames), func(frame string) []string { return []string{omitted.ReplaceAllString(frame, `$1$2…"`)} })
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprint("process ", i+1), Data: []byte(frames)})
	}
	u.must(os.MkdirAll(filepath.Dir(path), 0o750))
	u.must(os.WriteFile(path, txtar.Format(&archive), 0o600))
}

func (u *user) loadRecording(path string, noise []string) (history string) {
	archive, err := txtar.ParseFile(path)
	u.must(err)
	var tapes []string
	for _, file := range archive.Files {
		frames := strings.ReplaceAll(string(file.Data), rootName, u.Root)
		tapes = append(tapes, tape.Dub(frames, func(frame string) []string { return append([]string{frame}, noise...) }))
	}
	u.must(u.deck.Load(tapes))
	return string(archive.Comment)
}

// describe writes the history, an item a line.
func (u *user) describe() string {
	var text strings.Builder
	for _, item := range u.items() {
		fmt.Fprintf(&text, "%s %s", item.Kind, item.State)
		if tool := item.Tool; tool != nil {
			fmt.Fprintf(&text, " %s %q", tool.Action, tool.Subject)
			if tool.ExitCode != nil {
				fmt.Fprintf(&text, " exit %d", *tool.ExitCode)
			}
		}
		if item.Card != nil {
			for _, choice := range item.Card.Choices {
				fmt.Fprintf(&text, " [%s]", strings.TrimSpace(string(choice.Effect)+" "+choice.Scope))
			}
		}
		if item.Text != "" {
			fmt.Fprintf(&text, " %q", item.Text)
		}
		if item.Turn != nil {
			fmt.Fprintf(&text, " (%s)", item.Turn.Verdict)
		}
		if item.Cause != nil {
			fmt.Fprintf(&text, " %s %q", item.Cause.Reason, item.Cause.Facts.Detail)
		}
		text.WriteString("\n")
	}
	return strings.ReplaceAll(text.String(), u.Root, rootName)
}
