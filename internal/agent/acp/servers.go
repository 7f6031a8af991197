package acp

import (
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/internal/agent"
)

// servers is never nil, and holds no nil list: agents refuse a null.
func (s *session) servers() []sdk.McpServer {
	servers := []sdk.McpServer{}
	for _, server := range s.launch.Servers {
		stdio := sdk.McpServerStdio{Name: server.Name, Command: server.Command[0], Args: server.Command[1:], Env: []sdk.EnvVariable{}}
		servers = append(servers, sdk.McpServer{Stdio: &stdio})
	}
	return servers
}

// ours reports whether a call is to one of Orca's servers. Only Gemini CLI is known
// to ask about those. Its name for a tool may fit two servers, and its title only one.
func (s *session) ours(c *call) bool {
	return s.product == gemini && slices.ContainsFunc(s.launch.Servers, func(server agent.Server) bool {
		tool, served := strings.CutPrefix(c.name, "mcp_"+server.Name+"_")
		return served && c.title == tool+" ("+server.Name+" MCP Server)"
	})
}
