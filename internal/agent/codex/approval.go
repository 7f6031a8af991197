package codex

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/internal/agent/wire"
)

// approvalRequest has the members of the requests to run, to edit and to be granted more.
type approvalRequest struct {
	ThreadID, ItemID, Reason string
	Command, Cwd             string
	NetworkApprovalContext   *json.RawMessage
	AdditionalPermissions    *json.RawMessage
	AvailableDecisions       []json.RawMessage // strings and objects
	GrantRoot                string
	Permissions              json.RawMessage
}

type decision[T string | json.RawMessage] struct {
	Decision T `json:"decision"`
}

var (
	accepted = decision[string]{"accept"}
	declined = decision[string]{"decline"} // and the turn goes on
)

// amendment is a decision that has Codex store a rule.
type amendment struct {
	AcceptWithExecpolicyAmendment struct {
		Prefix []string `json:"execpolicy_amendment"`
	}
	ApplyNetworkPolicyAmendment struct {
		Rule struct{ Host, Action string } `json:"network_policy_amendment"`
	}
}

// commandCard words each lasting choice from the very decision that it sends back.
func (s *session) commandCard(t *thread, r approvalRequest) *card {
	c := newCard(chat.KindApproval, r.Reason)
	details := circumstances{Network: r.NetworkApprovalContext, Permissions: r.AdditionalPermissions}
	if r.Cwd != s.launch.Dir {
		details.Dir = r.Cwd
	}
	c.Tool = &chat.Tool{Action: chat.Run, Name: "exec_command", Subject: unwrapped(r.Command), Input: indented(details)}
	if started := t.calls[r.ItemID]; started != nil && r.Command == "" { // it runs already, and wants the network
		c.Tool.Subject = started.command
	}
	c.offer(chat.Allow, "", accepted)
	for _, available := range r.AvailableDecisions {
		a, result := wire.Lenient[amendment](available), decision[json.RawMessage]{available}
		switch prefix, rule := a.AcceptWithExecpolicyAmendment.Prefix, a.ApplyNetworkPolicyAmendment.Rule; {
		case len(prefix) > 0:
			c.offer(chat.AllowAlways, prefixScope(prefix), result)
		case rule.Host != "" && rule.Action == "allow":
			c.offer(chat.AllowAlways, rule.Host, result)
		case rule.Host != "" && rule.Action == "deny":
			c.offer(chat.DenyAlways, rule.Host, result)
		}
	}
	c.offer(chat.Deny, "", declined)
	return c
}

// prefixScope names the commands that begin with those words.
func prefixScope(prefix []string) string {
	var scope strings.Builder
	for _, word := range prefix {
		if quoted := strconv.Quote(word); word == "" || quoted != `"`+word+`"` || strings.ContainsAny(word, " '*") {
			word = quoted
		}
		scope.WriteString(word + " ")
	}
	return scope.String() + "*"
}

// patchCard takes its changes from the item, since the request has none.
func (s *session) patchCard(t *thread, r approvalRequest) *card {
	c := newCard(chat.KindApproval, r.Reason)
	c.Tool = &chat.Tool{Action: chat.Edit, Name: "apply_patch"}
	if started := t.calls[r.ItemID]; started != nil {
		c.Tool.Subject, c.Tool.Changes = started.tool.Subject, slices.Clone(started.tool.Changes)
	}
	c.offer(chat.Allow, "", accepted)
	if s.options.Mode == askMode && s.withinProject(c.Tool.Changes) {
		c.offer(chat.AllowEdits, "", accepted)
	}
	c.offer(chat.Deny, "", declined)
	return c
}

// editsFreely reports whether the mode allows an edit that Codex asks about
// only because its turn began in another.
func (s *session) editsFreely(edit *chat.Tool) bool {
	return s.options.Mode == editMode && s.withinProject(edit.Changes)
}

// withinProject errs on the side of asking. It refuses links, and all that is
// hidden, which takes in what Codex's sandbox protects: .git, .codex and the like.
func (s *session) withinProject(changes []chat.Change) bool {
	for _, change := range changes {
		relative, err := filepath.Rel(s.launch.Dir, change.Path)
		if err != nil || !filepath.IsLocal(relative) || filepath.Clean(change.Path) != change.Path {
			return false
		}
		path := s.launch.Dir
		for name := range strings.SplitSeq(relative, string(filepath.Separator)) {
			path = filepath.Join(path, name)
			info, err := os.Lstat(path)
			if plain := errors.Is(err, fs.ErrNotExist) || err == nil && (info.IsDir() || info.Mode().IsRegular()); !plain || name[0] == '.' {
				return false
			}
		}
	}
	return len(changes) > 0
}

// permissionCard widens the sandbox by what the model asks for, for one turn.
func permissionCard(r approvalRequest) *card {
	type grant struct {
		Permissions json.RawMessage `json:"permissions"`
		Scope       string          `json:"scope"`
	}
	c := newCard(chat.KindApproval, r.Reason)
	c.Tool = &chat.Tool{Action: chat.Other, Name: "request_permissions", Input: indented(r.Permissions)}
	c.offer(chat.Allow, "", grant{r.Permissions, "turn"})
	c.offer(chat.Deny, "", grant{json.RawMessage("{}"), "turn"})
	return c
}
