package claude

import (
	"encoding/base64"
	"strings"
	"time"

	"orca/internal/agent"
)

// row is a line of a session's file, with the members of every type that Orca reads.
type row struct {
	Type      string `json:"type"`
	Subtype   string `json:"subtype"`
	UUID      string `json:"uuid"`
	Timestamp string `json:"timestamp"`
	Dir       string `json:"cwd"`
	Sidechain bool   `json:"isSidechain"`
	Meta      bool   `json:"isMeta"`
	Summary   bool   `json:"isCompactSummary"`

	Message struct {
		message
		StopReason string `json:"stop_reason"`
	} `json:"message"`
	Content string `json:"content"` // of a system row
	Failure string `json:"error"`
	Failed  bool   `json:"isApiErrorMessage"`
	Status  int    `json:"apiErrorStatus"`
	NotRun  string `json:"toolDenialKind"`
	Outcome struct {
		outcome
		Status   string            `json:"status"`
		Subagent string            `json:"agentId"`
		Content  content           `json:"content"`
		Answers  map[string]string `json:"answers"`
		Plan     string            `json:"plan"`
	} `json:"toolUseResult"`
	Attachment struct {
		Type   string  `json:"type"`
		Prompt content `json:"prompt"`
		Meta   bool    `json:"isMeta"`
	} `json:"attachment"`

	CustomTitle string `json:"customTitle"`
	AITitle     string `json:"aiTitle"`
}

// hidden is true of what the agent told the model in the user's name.
func (r row) hidden() bool { return r.Meta || r.Summary }

func (r row) time() time.Time {
	at, _ := time.Parse(time.RFC3339, r.Timestamp) // else it is unknown
	return at
}

func (r row) results() userFrame {
	frame := userFrame{Message: r.Message.message, Outcome: r.Outcome.outcome}
	for _, b := range r.Message.Content {
		frame.Meta = append(frame.Meta, callMeta{ID: b.CallID, NotRun: r.NotRun})
	}
	return frame
}

// said returns what the user wrote, without the reminders that the agent put beside it.
func (c content) said() (said agent.Said) {
	var written content
	for _, b := range c {
		if b.Type == "image" {
			data, _ := base64.StdEncoding.DecodeString(b.Source.Data) // a damaged one is no picture
			said.Images = append(said.Images, agent.Image{Data: data})
		} else if len(c) == 1 || !strings.HasPrefix(b.Text, "<system-reminder>") {
			written = append(written, b)
		}
	}
	said.Text = written.text()
	return said
}

// isMarkup is true of the texts by which the agent records commands, their output and the ends of tasks.
func isMarkup(text string) bool {
	for _, start := range []string{"<command-name>", "<command-message>", "<local-command-", "<bash-input>", "<bash-stdout>", "<task-notification>"} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

// command returns a slash command or a shell command as it was typed, or nothing for another text.
func command(text string) string {
	switch {
	case strings.HasPrefix(text, "<command-"):
		return strings.TrimSpace(tagged(text, "command-name") + " " + tagged(text, "command-args"))
	case strings.HasPrefix(text, "<bash-input>"):
		return "!" + tagged(text, "bash-input")
	default:
		return ""
	}
}

// tagged returns what stands between a tag and its end. It is no XML: nothing is escaped.
func tagged(text, tag string) string {
	_, inside, _ := strings.Cut(text, "<"+tag+">")
	inside, _, _ = strings.Cut(inside, "</"+tag+">")
	return inside
}
