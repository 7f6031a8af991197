package chat

// Action is what a tool call does, in terms that all agents share.
type Action string

// The actions. Each comment says what the call's Subject is.
const (
	Read     Action = "read"     // a path
	Search   Action = "search"   // a pattern or query
	Edit     Action = "edit"     // a path
	Run      Action = "run"      // the whole command
	Fetch    Action = "fetch"    // an address
	Delegate Action = "delegate" // the job given to a subagent
	Other    Action = "other"    // anything short, or nothing

	// The tools that Orca gives an agent.
	StartWorker Action = "startWorker" // its name or its task
	SendMail    Action = "sendMail"    // the text
	ListChats   Action = "listChats"   // nothing
)

// Tool is a tool call, made or asked for.
type Tool struct {
	Action Action `json:"action"`
	// Name is the agent's own name for the tool.
	Name    string `json:"name,omitempty"`
	Subject string `json:"subject,omitempty"`
	// Input is the call's arguments as indented JSON, when Subject and
	// Changes don't say all that it will do.
	Input    string   `json:"input,omitempty"`
	Changes  []Change `json:"changes,omitempty"`
	ExitCode *int     `json:"exitCode,omitempty"`
	// Subagent is the title of the subagent whose call it is, in one short line.
	Subagent string `json:"subagent,omitempty"`
}

// Change is an edit to one file.
type Change struct {
	Path string `json:"path"` // absolute where the agent says
	// Patch is the hunks of a unified diff, each under its "@@" line, with no
	// file header. A bare "@@" starts a hunk whose line numbers are unknown.
	Patch   string `json:"patch,omitempty"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
}
