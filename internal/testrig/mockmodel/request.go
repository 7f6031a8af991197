package mockmodel

import (
	"slices"
	"strings"
)

// Request is what the agent told the model in one call.
type Request struct {
	Model    string
	Effort   string
	Subagent bool
	Side     Side // empty for a call that carries the conversation on
	// Tools holds the name of each tool that the model may call.
	Tools []string
	// Texts holds each piece of text in the conversation, of any role, the
	// agent's own reminders included.
	Texts []string
	// Results holds the text of each tool result.
	Results []string
	// Images holds the media type of each picture in a message.
	Images []string
}

// Side is the purpose of a call that an agent makes for itself. Such a call
// takes no reply from the script.
type Side string

// What agents ask on the side.
const (
	Titling    Side = "titling"
	Compaction Side = "compaction"
	Routing    Side = "routing" // which model to use, who speaks next, whether a model exists
)

// What the side requests are told.
const (
	Title   = "A scripted title"
	Summary = "A scripted conversation."
)

// Mentions reports whether any text or tool result contains s.
func (r Request) Mentions(s string) bool {
	return slices.ContainsFunc(slices.Concat(r.Texts, r.Results), func(text string) bool { return strings.Contains(text, s) })
}
