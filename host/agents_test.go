package host

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/settings"
)

func TestSignedOutSecondAccountNamesItsOwnFolder(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.puppets.settings.Agents = []settings.Agent{{Name: c.summary().Agent, Protocol: "codex", Env: map[string]string{"CODEX_HOME": "/work"}}}
		c.send("hello")
		c.agent().do(agent.TurnEnded{Verdict: chat.Failed, Cause: chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: "codex login"})})
		if command := c.summary().Trouble.Facts.Command; !strings.Contains(command, "CODEX_HOME='/work'") {
			r.Errorf("the fix is %q", command)
		}
	})
}
