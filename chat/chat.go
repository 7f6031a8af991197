// Package chat is Orca's vocabulary: chats, items, statuses and refusals, and
// the fold that turns a history's rows into items. It does no I/O.
package chat

import "time"

// ID names a chat.
type ID string

// Record is what a chat is, apart from its history.
type Record struct {
	ID   ID     `json:"id"`
	Name string `json:"name"` // empty until the first message or a rename
	// Renamed says that the user chose the name, so the agent leaves it alone.
	Renamed bool `json:"renamed,omitempty"`
	// StandIn says that a fork has yet to be named by its agent or the user.
	StandIn bool   `json:"standIn,omitempty"`
	Agent   string `json:"agent"`
	// Dir is the folder that the agent runs in.
	Dir string `json:"dir"`
	// Project is the main checkout of the repository that holds Dir, or else Dir.
	Project string `json:"project"`
	// Worktree is absent unless Dir is in a linked worktree of Project.
	Worktree *Worktree `json:"worktree,omitempty"`
	// Session is the agent's own id for the conversation. It is empty until
	// the agent has something to resume.
	Session string `json:"session,omitempty"`
	// Until, if set, is the anchor up to which the next start copies Session
	// instead of resuming it. A rewind and a fork set it.
	Until string `json:"until,omitempty"`
	// Options are what the agent is given at each start. Reported is what it
	// then says that it has taken. Show [Record.InForce] and [Record.Pending].
	Options  Options `json:"options,omitzero"`
	Reported Options `json:"reported,omitzero"`
	// Held are the options that the running turn keeps, whatever has been picked since.
	Held Options `json:"held,omitzero"`
	// Offers counts the changes to what the agent has, so that a reader knows when to ask again.
	Offers int     `json:"offers,omitempty"`
	Goal   *Goal   `json:"goal,omitempty"`
	Limits []Limit `json:"limits,omitempty"`
	Later  *Later  `json:"later,omitempty"`
	// UserPaused says that the user paused the queue, if it is paused, so Later leaves it alone.
	UserPaused bool `json:"userPaused,omitempty"`

	// Parent is the chat that started this one as its worker. It may be closed or gone.
	Parent ID `json:"parent,omitempty"`
	// Workers says that the user has given the agent the tools for workers and mail.
	Workers  bool     `json:"workers,omitempty"`
	Spent    Spent    `json:"spent,omitzero"`
	MailHold MailHold `json:"mailHold,omitempty"`

	// Origin is absent unless the chat was imported.
	Origin *Origin `json:"origin,omitempty"`

	Listed bool  `json:"listed"`
	Pinned bool  `json:"pinned,omitempty"`
	Unread bool  `json:"unread,omitempty"`
	Usage  Usage `json:"usage,omitzero"`
	// CostOffset is how far Usage.CostUSD is above the agent's own total, which may start again.
	CostOffset float64   `json:"costOffset,omitempty"`
	Created    time.Time `json:"created"`
}

// InForce returns the options that the agent works with now.
func (r Record) InForce() Options { return r.Held.Or(r.Reported).Or(r.Options) }

// Pending returns those options that hold only from the next turn.
func (r Record) Pending() Options { return r.Reported.Or(r.Options).Unlike(r.InForce()) }

// Usage is what an agent last reported about itself. Zero means unknown.
type Usage struct {
	Model       string  `json:"model,omitempty"`
	ContextUsed int     `json:"contextUsed,omitempty"` // tokens
	ContextSize int     `json:"contextSize,omitempty"` // tokens
	CostUSD     float64 `json:"costUSD,omitempty"`
}

// Limit is how much of one of an account's allowances is spent.
type Limit struct {
	Window time.Duration `json:"window,omitempty"` // that it covers
	Used   float64       `json:"used"`             // from 0 to 1
	Resets time.Time     `json:"resets,omitzero"`
}

// Later is a message that the host sends by itself, as when a limit resets.
type Later struct {
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

// Agent is one agent that a chat can be started with.
type Agent struct {
	Name  string `json:"name"`  // its key in the settings
	Title string `json:"title"` // its product name, never translated
	// Scripted marks an agent that works offline from a script, with no model.
	Scripted bool `json:"scripted,omitempty"`
	// Untested marks a preset that Orca's tests have never run.
	Untested bool `json:"untested,omitempty"`
}

// Health is what asking an agent's program about itself showed.
type Health struct {
	Path    string `json:"path,omitempty"`
	Version string `json:"version,omitempty"`
	// SignedIn is false when the agent is signed out and when it can't say.
	SignedIn bool `json:"signedIn,omitempty"`
	// Trouble is why the agent can't be used. Its Command fact is the fix.
	Trouble *Refusal `json:"trouble,omitempty"`
}
