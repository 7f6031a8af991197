package acp

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/patch"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

// call is all that has been said about one tool call.
type call struct {
	key, dir string

	name, title string
	kind        sdk.ToolKind
	status      sdk.ToolCallStatus
	path        string
	rawInput    json.RawMessage
	input       arguments
	fragment    *string // the text that an edit replaces, if an input named it
	output      string
	changes     []chat.Change
	exitCode    *int

	shown     bool // it has a tool's row
	delegates bool // it is shown as a subagent
	proposes  bool // it is shown as a plan
	denied    bool
	stopped   bool // it was unfinished when the user pressed Stop
	left      bool // its turn is over
	reported  *agent.ToolCall
}

// arguments are the members of a raw input that say more than a title does.
type arguments struct {
	Command, Pattern, Query, URL string
	Description, Prompt          string
	SubagentType                 string `json:"subagent_type"`
	OldString, Content           *string
	Todos                        []todo
}

// metadata is what OpenCode adds to a raw output.
type metadata struct {
	Exit   *int
	Diff   string
	Exists *bool
}

// silentExit is Gemini CLI's only mention of an exit code: for a command that failed without output.
const silentExit = "Command exited with code: "

// apply takes an update, whose absent fields keep their value.
func (c *call) apply(update sdk.ToolCallUpdate) {
	assign(&c.name, update.Name)
	assign(&c.title, update.Title)
	assign(&c.kind, update.Kind)
	assign(&c.status, update.Status)
	if locations, _ := update.Locations.Value(); len(locations) > 0 {
		c.path = c.absolute(locations[0].Path)
	}
	if assign(&c.rawInput, update.RawInput) {
		c.input = wire.Lenient[arguments](c.rawInput)
		c.fragment = cmp.Or(c.input.OldString, c.fragment)
	}
	rawOutput, _ := update.RawOutput.Value()
	extra := wire.Lenient[struct{ Metadata metadata }](rawOutput).Metadata
	c.exitCode = cmp.Or(extra.Exit, c.exitCode)
	if content, set := update.Content.Value(); set {
		c.setContent(content, extra)
	}
	if c.name == "run_shell_command" {
		c.output = withoutOwnFolder(c.output, c.dir)
	}
	if c.output == "" {
		c.output = wire.Lenient[string](rawOutput)
	}
	if said, found := strings.CutPrefix(c.output, silentExit); found && c.name == "run_shell_command" {
		if code, err := strconv.Atoi(said); err == nil {
			c.exitCode = &code
		}
	}
	if created := extra.Exists != nil && !*extra.Exists; created && c.changes == nil && c.input.Content != nil {
		c.changes = []chat.Change{patch.Between(c.path, "", *c.input.Content)}
	}
}

// withoutOwnFolder leaves, of what Gemini CLI says of a command in the chat's own
// folder, its description and whether it runs in the background.
func withoutOwnFolder(text, dir string) string {
	rest, own := strings.CutPrefix(text, "[current working directory "+dir+"]")
	if !own {
		return text
	}
	rest, background := strings.CutSuffix(rest, " [background]")
	if rest = strings.TrimSuffix(strings.TrimPrefix(rest, " ("), ")"); background {
		rest += " [background]"
	}
	return strings.TrimSpace(rest)
}

func assign[T any](field *T, update sdk.Patch[T]) bool {
	value, set := update.Value()
	if set {
		*field = value
	}
	return set
}

// setContent keeps the changes when the content has none: a finished write may
// no longer carry the diff that was approved.
func (c *call) setContent(content []sdk.ToolCallContent, extra metadata) {
	var texts []string
	var changes []chat.Change
	for _, entry := range content {
		switch {
		case entry.Content != nil:
			texts = append(texts, textOf(entry.Content.Content))
		case entry.Diff != nil:
			changes = append(changes, c.change(*entry.Diff, extra))
		}
	}
	c.output = strings.Join(texts, "\n")
	if changes != nil {
		c.changes = changes
	}
}

// textOf returns nothing for images and sound.
func textOf(content sdk.ContentBlock) string {
	switch {
	case content.Text != nil:
		return content.Text.Text
	case content.ResourceLink != nil:
		return content.ResourceLink.Uri
	case content.Resource != nil && content.Resource.Resource.TextResourceContents != nil:
		return content.Resource.Resource.TextResourceContents.Text
	default:
		return ""
	}
}

// change reads a diff, which should hold whole files. OpenCode's last holds
// only the fragment that its input named, so the approved change says more, and
// so does the patch beside it.
func (c *call) change(diff sdk.ToolCallContentDiff, extra metadata) chat.Change {
	path, before := c.absolute(diff.Path), *cmp.Or(diff.OldText, new(string))
	switch {
	case c.fragment == nil || *c.fragment != before:
		return patch.Between(path, before, diff.NewText)
	case len(c.changes) == 1 && c.changes[0].Path == path:
		return c.changes[0]
	case extra.Diff != "":
		return patch.FromUnified(path, extra.Diff)
	default:
		return patch.Excerpt(path, before, diff.NewText)
	}
}

func (c *call) absolute(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.dir, path)
}

// state doesn't take "completed" for success: agents say it of a command that
// failed, and of one that was killed.
func (c *call) state() chat.State {
	failed := c.status == sdk.ToolCallStatusFailed
	switch {
	case c.denied:
		return chat.Denied
	case !failed && c.status != sdk.ToolCallStatusCompleted:
		return chat.Running
	case c.stopped && (failed || c.kind == sdk.ToolKindExecute && c.exitCode == nil):
		return chat.Cancelled
	case failed || c.exitCode != nil && *c.exitCode != 0:
		return chat.Errored
	default:
		return chat.Done
	}
}

func (c *call) tool() chat.Tool {
	tool := chat.Tool{Action: chat.Other, Name: c.name, Subject: c.title, Changes: c.changes, ExitCode: c.exitCode}
	var subject string
	switch {
	case c.kind == sdk.ToolKindRead:
		tool.Action, subject = chat.Read, c.path
	case c.kind == sdk.ToolKindSearch:
		tool.Action, subject = chat.Search, cmp.Or(c.input.Pattern, c.input.Query)
	case c.kind == sdk.ToolKindEdit && c.changes != nil:
		tool.Action, subject = chat.Edit, c.changes[0].Path
	case c.kind == sdk.ToolKindEdit:
		tool.Action, subject = chat.Edit, c.path
	case c.kind == sdk.ToolKindExecute:
		tool.Action, subject = chat.Run, c.input.Command
	case c.kind == sdk.ToolKindFetch:
		tool.Action, subject = chat.Fetch, c.input.URL
	case c.input.SubagentType != "" || c.name == "invoke_agent":
		tool.Action, subject = chat.Delegate, c.input.Description
	}
	tool.Subject = cmp.Or(subject, c.title)
	if c.changes == nil && c.inputSaysMore(tool) {
		tool.Input = quote.JSON(c.rawInput)
	}
	return tool
}

// onlyAnnounced reports whether the arguments are still to come. Until then
// the title is the tool's name, not a path or a command.
func (c *call) onlyAnnounced() bool {
	return c.status == sdk.ToolCallStatusPending && !c.denied && c.rawInput != nil && !c.inputSaysMore(chat.Tool{})
}

// inputSaysMore reports whether the input holds anything but the subject, the
// chat's own folder and a command's description.
func (c *call) inputSaysMore(tool chat.Tool) bool {
	members := wire.Lenient[map[string]json.RawMessage](c.rawInput)
	for name, raw := range members {
		value := wire.Lenient[string](raw)
		said := value != "" && (value == tool.Subject || value == c.dir)
		if !said && (name != "description" || tool.Action != chat.Run) {
			return true
		}
	}
	return members == nil && len(c.rawInput) > 0
}
