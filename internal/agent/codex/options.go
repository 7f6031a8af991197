package codex

import (
	"cmp"
	"context"
	"slices"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

// mode is one of the combinations of Codex's permission settings that Orca offers.
type mode struct {
	id                          string
	access                      chat.Access
	approval, reviewer, sandbox string
}

const (
	askMode  = "ask"
	planMode = "plan"
	editMode = "workspace"

	onRequest      = "on-request"
	readOnly       = "readOnly"
	workspaceWrite = "workspaceWrite"
)

// Planning only instructs the model: it is the sandbox that keeps it from writing.
var modes = []mode{
	{planMode, chat.Plans, onRequest, "user", readOnly},
	{"read-only", chat.Refrains, "never", "user", readOnly},
	{askMode, chat.AsksFirst, onRequest, "user", readOnly},
	{editMode, chat.Edits, onRequest, "user", workspaceWrite},
	{"auto-review", chat.Judges, onRequest, "auto_review", workspaceWrite},
	{"full-access", chat.Unasked, "never", "user", "dangerFullAccess"},
}

// modeLabels are Codex's own names, for the modes that Orca's wording would disguise. Package i18n translates them.
var modeLabels = map[string]string{"read-only": "Read-only", editMode: "Workspace write", "auto-review": "Auto-review"}

func modeOf(id string) (mode, bool) {
	if i := slices.IndexFunc(modes, func(m mode) bool { return m.id == id }); i >= 0 {
		return modes[i], true
	}
	return mode{}, false
}

// Configure holds from Codex's next turn: a running one keeps its settings.
func (s *session) Configure(ctx context.Context, options chat.Options) error {
	return s.configure(ctx, func() chat.Options { return options }, false)
}

// switchMode is a change that a card's button brings about.
func (s *session) switchMode(ctx context.Context, id string) error {
	return s.configure(ctx, func() chat.Options { return chat.Options{Mode: id}.Or(s.options) }, true)
}

// configure sends every setting, since a thread keeps whatever it last had.
func (s *session) configure(ctx context.Context, pick func() chat.Options, byItself bool) error {
	var options chat.Options
	var update settings
	if err := s.do(func() {
		options = s.vetted(pick())
		update = s.settings(options)
	}); err != nil {
		return err
	}
	rejection := s.conn.Call(ctx, "thread/settings/update", update, nil)
	if err := unlessRejected(rejection); err != nil {
		return err
	}
	return s.do(func() {
		if s.main.turn != "" || s.turn.awaited {
			s.turn.held = cmp.Or(s.turn.held, s.options)
		}
		if rejection != nil { // by an administrator's requirements
			s.refuseOption(options.Unlike(s.options), s.options.Unlike(options), rejection.Error())
		} else {
			s.options = options
		}
		if byItself {
			s.emit(agent.Configured{Options: chat.Options{Mode: s.options.Mode}, ByItself: true})
		}
		s.reportOptions()
	})
}

func (s *session) reportOptions() {
	s.emit(agent.Configured{Options: s.options, Held: s.turn.held.Unlike(s.options)})
	s.emit(agent.Used{Usage: chat.Usage{Model: cmp.Or(s.turn.held.Model, s.options.Model)}})
}

// releaseOptions follows the end of Codex's turn, which the chat's may outlast.
func (s *session) releaseOptions() {
	if s.turn.held != (chat.Options{}) {
		s.turn.held = chat.Options{}
		s.reportOptions()
	}
}

// resolve fills in the defaults.
func (s *session) resolve(options chat.Options) chat.Options {
	options = options.Or(chat.Options{Model: s.config.Model, Effort: s.config.Effort, Mode: askMode})
	if m := s.model(options.Model); m.Model != "" && !slices.Contains(m.efforts(), options.Effort) {
		options.Effort = m.DefaultReasoningEffort
	}
	return options
}

// vetted refuses what Codex would take unchecked. Any model passes, since the
// list holds only OpenAI's.
func (s *session) vetted(picked chat.Options) chat.Options {
	options := s.resolve(picked)
	if picked.Effort != "" && picked.Effort != options.Effort {
		s.refuseOption(chat.Options{Effort: picked.Effort}, chat.Options{Effort: options.Effort}, "")
	}
	if _, known := modeOf(options.Mode); !known {
		options.Mode = askMode
		s.refuseOption(chat.Options{Mode: picked.Mode}, chat.Options{Mode: askMode}, "")
	}
	return options
}

func (s *session) refuseOption(refused, instead chat.Options, why string) {
	name := cmp.Or(refused.Mode, refused.Model, refused.Effort, s.options.Mode)
	s.emit(agent.Note{Cause: chat.Refuse(chat.OptionRefused, chat.Facts{Name: name, Detail: quote.Detail(why)})})
	s.emit(agent.Configured{Options: instead, ByItself: true})
}

type settings struct {
	threadRef
	Approval      string  `json:"approvalPolicy"`
	Reviewer      string  `json:"approvalsReviewer"`
	Sandbox       sandbox `json:"sandboxPolicy"`
	Summary       string  `json:"summary"`
	Collaboration struct {
		Mode     string `json:"mode"`
		Settings struct {
			Model  string `json:"model"`
			Effort string `json:"reasoning_effort,omitempty"`
		} `json:"settings"`
	} `json:"collaborationMode"`
}

type sandbox struct {
	Type          string   `json:"type"`
	Roots         []string `json:"writableRoots,omitempty"`
	Network       bool     `json:"networkAccess,omitempty"`
	ExcludeTmpdir bool     `json:"excludeTmpdirEnvVar,omitempty"`
	ExcludeTmp    bool     `json:"excludeSlashTmp,omitempty"`
}

func (s *session) settings(options chat.Options) settings {
	m, _ := modeOf(options.Mode)
	update := settings{
		threadRef: s.main.ref(), Approval: m.approval, Reviewer: m.reviewer, Sandbox: sandbox{Type: m.sandbox},
		Summary: cmp.Or(s.config.Summary, "auto"), // unasked, no reasoning is sent
	}
	if w := s.config.Workspace; m.sandbox == workspaceWrite {
		update.Sandbox = sandbox{workspaceWrite, w.Roots, w.Network, w.ExcludeTmpdir, w.ExcludeTmp}
	}
	update.Collaboration.Mode = "default"
	if m.id == planMode {
		update.Collaboration.Mode = "plan"
	}
	update.Collaboration.Settings.Model, update.Collaboration.Settings.Effort = options.Model, options.Effort
	return update
}
