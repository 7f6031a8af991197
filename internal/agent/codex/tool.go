package codex

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"orca/chat"
	"orca/internal/agent/patch"
	"orca/internal/agent/quote"
)

// commandAction is Codex's reading of one part of a command.
type commandAction struct{ Type, Command, Path, Query string }

type fileChange struct {
	Path, Diff string
	Kind       struct {
		Type     string
		MovePath string `json:"move_path"`
	}
}

type toolResult struct {
	Content           []struct{ Text string }
	StructuredContent json.RawMessage
}

// tool describes an item that is a tool call, made in a chat that works in dir.
func (it item) tool(dir string) (tool chat.Tool, isCall bool) {
	switch it.Type {
	case "commandExecution":
		return it.commandTool(dir), true
	case "fileChange":
		tool = chat.Tool{Action: chat.Edit, Name: "apply_patch"}
		for _, change := range it.Changes {
			tool.Subject, tool.Changes = cmp.Or(tool.Subject, change.Path), append(tool.Changes, change.changes()...)
		}
		return tool, true
	case "mcpToolCall":
		return chat.Tool{Action: chat.Other, Name: it.Server + "." + it.Tool, Input: indented(it.Arguments)}, true
	case "webSearch":
		if it.Action.URL != "" {
			return chat.Tool{Action: chat.Fetch, Name: "web_search", Subject: it.Action.URL}, true
		}
		return chat.Tool{Action: chat.Search, Name: "web_search", Subject: it.Query}, true
	case "imageView":
		return chat.Tool{Action: chat.Read, Name: "view_image", Subject: it.Path}, true
	case "imageGeneration":
		return chat.Tool{Action: chat.Other, Name: "image_generation", Subject: it.SavedPath}, true
	case "sleep":
		return chat.Tool{Action: chat.Other, Name: "sleep"}, true
	default:
		return chat.Tool{}, false
	}
}

// commandTool calls a command a read or a search only if that is all it does.
func (it item) commandTool(dir string) chat.Tool {
	tool := chat.Tool{Action: chat.Run, Name: "exec_command", Subject: unwrapped(it.Command), ExitCode: it.ExitCode}
	if it.Cwd != "" && it.Cwd != dir {
		tool.Input = indented(circumstances{Dir: it.Cwd})
	}
	if len(it.CommandActions) != 1 || !sameWords(it.CommandActions[0].Command, tool.Subject) {
		return tool
	}
	switch only := it.CommandActions[0]; {
	case only.Type == "read" && only.Path != "":
		tool.Action, tool.Subject = chat.Read, only.Path
	case only.Type == "search" && only.Query != "":
		tool.Action, tool.Subject = chat.Search, only.Query
	}
	return tool
}

// sameWords allows for Codex's own way of quoting.
func sameWords(command, other string) bool {
	words, err := shlex.Split(command)
	others, otherErr := shlex.Split(other)
	return err == nil && otherErr == nil && slices.Equal(words, others)
}

// circumstances are what a command's text doesn't say of it.
type circumstances struct {
	Dir         string           `json:"cwd,omitempty"`
	Network     *json.RawMessage `json:"network,omitempty"`
	Permissions *json.RawMessage `json:"permissions,omitempty"`
}

var systemShell = regexp.MustCompile(`^(/usr|/usr/local|/opt/homebrew)?/bin/(ba|z|da)?sh -l?c `)

// unwrapped returns the script of "/bin/bash -lc 'script'". Any other program
// stays in view, whatever it is called.
func unwrapped(command string) string {
	if systemShell.MatchString(command) {
		if words, err := shlex.Split(command); err == nil && len(words) == 3 {
			return words[2]
		}
	}
	return command
}

// changes shows a move under both names. For a file that comes or goes, Codex's
// diff is the file's content.
func (c fileChange) changes() []chat.Change {
	switch moved := c.Kind.MovePath; {
	case c.Kind.Type == "add":
		return []chat.Change{patch.Between(c.Path, "", c.Diff)}
	case c.Kind.Type == "delete":
		return []chat.Change{patch.Between(c.Path, c.Diff, "")}
	case moved != "":
		return []chat.Change{{Path: c.Path}, patch.FromUnified(moved, strings.TrimSuffix(c.Diff, paragraph+"Moved to: "+moved))}
	default:
		return []chat.Change{patch.FromUnified(c.Path, c.Diff)}
	}
}

func (it item) output() string {
	var texts []string
	for _, content := range it.Result.Content {
		if content.Text != "" {
			texts = append(texts, content.Text)
		}
	}
	return cmp.Or(it.AggregatedOutput, it.Error.Message, strings.Join(texts, "\n"), indented(it.Result.StructuredContent), it.RevisedPrompt)
}

// indented returns a value as JSON for a reader, or nothing if it holds nothing.
func indented(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil || out.String() == "null\n" || out.String() == "{}\n" {
		return ""
	}
	return quote.JSON(bytes.TrimSpace(out.Bytes()))
}
