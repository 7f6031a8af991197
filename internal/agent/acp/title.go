package acp

import (
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/internal/agent"
	"orca/internal/agent/rpc"
	"orca/internal/agent/wire"
)

// seekTitle asks an agent that lists its sessions what it calls this one, after
// each turn until it has a name. OpenCode makes one and never announces it.
func (s *session) seekTitle() {
	if !s.untitled || s.can.SessionCapabilities.List == nil {
		return
	}
	s.request(sdk.AgentMethodSessionList, sdk.ListSessionsRequest{Cwd: &s.launch.Dir}, func(response rpc.Response) {
		list := wire.Lenient[struct {
			Sessions []struct {
				SessionID sdk.SessionId
				Title     string
			}
		}](response.Result)
		for _, listed := range list.Sessions {
			if listed.SessionID == s.id && s.untitled {
				s.title(listed.Title)
			}
		}
	})
}

func (s *session) title(name string) {
	placeholder := s.product == openCode && strings.HasPrefix(name, "New session - ")
	if strings.TrimSpace(name) != "" && !placeholder {
		s.untitled = false
		s.emit(agent.Titled{Title: name})
	}
}
