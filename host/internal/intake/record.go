package intake

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/oneline"
)

// plainID matches an id that is safe in an address, a file's name and a git ref.
var plainID = regexp.MustCompile(`^[0-9A-Za-z][\w-]{0,127}$`)

// ID returns the id of the conversation's chat. It is always the same, so that
// no profile can hold the conversation twice.
func (c Conversation) ID() chat.ID {
	if plainID.MatchString(string(c.Record.ID)) {
		return c.Record.ID
	}
	return chat.ID(uuid.NewSHA1(uuid.NameSpaceURL, []byte(c.Key)).String())
}

// Admitted returns the record that the chat gets. It names each field that it
// takes, so that a file can't pick a mode, set a timer or give tools for workers.
func (c Conversation) Admitted() chat.Record {
	from := c.Record
	record := chat.Record{
		ID: c.ID(), Name: oneline.Of(from.Name, oneline.LongestName), Renamed: from.Renamed, StandIn: from.StandIn,
		Agent: oneline.Of(from.Agent, oneline.LongestName), Options: unprivileged(from.Options), Reported: unprivileged(from.Reported),
		Listed: from.Listed, Pinned: from.Pinned, Unread: from.Unread, Usage: from.Usage, CostOffset: from.CostOffset,
		Created: cmp.Or(plausible(from.Created), plausible(c.Active), time.Now()),
	}
	if isSession(from.Session) && isArgument(from.Until) {
		record.Session, record.Until = from.Session, from.Until
	}
	if filepath.IsAbs(from.Dir) {
		record.Dir = filepath.Clean(from.Dir)
		record.Project = record.Dir
	}
	if from.Goal != nil {
		if record.Goal = new(*from.Goal); record.Goal.State == chat.GoalActive {
			record.Goal.State = chat.GoalPaused
		}
	}
	return record
}

// Written returns when the chat counts as last written, before its items are known.
func (c Conversation) Written() time.Time {
	return cmp.Or(plausible(c.Active), plausible(c.Record.Created), time.Now())
}

func unprivileged(options chat.Options) chat.Options {
	if !isArgument(options.Model) || !isArgument(options.Effort) {
		return chat.Options{}
	}
	return chat.Options{Model: options.Model, Effort: options.Effort}
}

// isArgument reports whether an agent's command line would take the text for a value.
func isArgument(text string) bool {
	return !strings.HasPrefix(text, "-") && !strings.ContainsFunc(text, unicode.IsControl)
}

// isSession is false of a path or a pattern too: Claude Code resumes any file or address that it is given.
func isSession(id string) bool {
	return isArgument(id) && !strings.ContainsAny(id, `/\*?[`) && !strings.EqualFold(filepath.Ext(id), ".jsonl")
}

// withoutCommand keeps a file from having Orca advise a command to run.
func withoutCommand(cause *chat.Refusal) *chat.Refusal {
	if cause != nil {
		cause = new(*cause)
		cause.Facts.Command = ""
	}
	return cause
}

// plausible gives the zero time for one that the journal can't hold.
func plausible(t time.Time) time.Time {
	if t.UnixMilli() <= 0 || t.Year() > 9999 {
		return time.Time{}
	}
	return t
}
