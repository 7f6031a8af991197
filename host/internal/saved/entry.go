package saved

import (
	"encoding/json"
	"reflect"
	"slices"
	"time"

	quick "github.com/segmentio/encoding/json"

	"orca/chat"
)

// entry is one chat in the file. Times are in milliseconds.
type entry struct {
	Status  chat.Status   `json:"status"`
	Verdict chat.Verdict  `json:"verdict,omitempty"`
	Took    int64         `json:"took,omitempty"`
	Prompt  string        `json:"prompt,omitempty"`
	Preview string        `json:"preview,omitempty"`
	Trouble *chat.Refusal `json:"trouble,omitempty"`
	Since   int64         `json:"since,omitempty"`
	Active  int64         `json:"active,omitempty"`
	// Point is where an idle chat's history stood. If that has moved on, a
	// crash came between a commit and this file.
	Point chat.Point `json:"point,omitzero"`

	// A copy of the record, read only when the journal can't be.
	Agent   string `json:"agent,omitempty"`
	Name    string `json:"name,omitempty"`
	Model   string `json:"model,omitempty"`
	Dir     string `json:"dir,omitempty"`
	Project string `json:"project,omitempty"`
	Created int64  `json:"created,omitempty"`
}

func parse(raw json.RawMessage) (e entry, ok bool) {
	err := quick.Unmarshal(raw, &e)
	return e, err == nil && slices.Contains([]chat.Status{chat.Idle, chat.Working, chat.Waiting}, e.Status)
}

func entryOf(s chat.Summary, point chat.Point) entry {
	if s.Status != chat.Idle {
		point = chat.Point{}
	}
	return entry{
		Status: s.Status, Verdict: s.Verdict, Took: s.Took.Milliseconds(), Prompt: s.Prompt, Preview: s.Preview,
		Trouble: s.Trouble, Since: milliseconds(s.Since), Active: milliseconds(s.Active), Point: point,
		Agent: s.Agent, Name: s.Name, Model: s.Usage.Model, Dir: s.Dir, Project: s.Project, Created: milliseconds(s.Created),
	}
}

func (e entry) equal(other entry) bool { return reflect.DeepEqual(e, other) }

func (e entry) fill(s chat.Summary) chat.Summary {
	s.Status, s.Verdict, s.Took = e.Status, e.Verdict, time.Duration(e.Took)*time.Millisecond
	s.Prompt, s.Preview, s.Trouble = e.Prompt, e.Preview, e.Trouble
	s.Since, s.Active = moment(e.Since), moment(e.Active)
	return s
}

func (e entry) record(id chat.ID) chat.Record {
	return chat.Record{
		ID: id, Listed: true, Agent: e.Agent, Name: e.Name, Usage: chat.Usage{Model: e.Model},
		Dir: e.Dir, Project: e.Project, Created: moment(e.Created),
	}
}

func milliseconds(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func moment(milliseconds int64) time.Time {
	if milliseconds == 0 {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds)
}
