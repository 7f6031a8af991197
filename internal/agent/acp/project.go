package acp

import (
	"os"
	"path/filepath"
	"strconv"

	"orca/internal/agent"
)

// projectNames are where a project gives Gemini CLI or OpenCode hooks, plugins,
// servers, permissions and variables. The protocol has no word for trust, and
// an agent names itself only once it runs, so these stand for every agent.
var projectNames = []string{".gemini", ".env", ".opencode", "opencode.json", "opencode.jsonc"}

// ProjectFiles implements [agent.Adapter].
func (Adapter) ProjectFiles(dir string) []string {
	return agent.ProjectFiles(dir, func(folder string) (paths []string) {
		for _, name := range projectNames {
			path := filepath.Join(folder, name)
			if _, err := os.Stat(path); err == nil {
				paths = append(paths, path)
			}
		}
		return paths
	})
}

func (s *session) Invocation() (args, env []string) {
	env = []string{"GEMINI_CLI_TRUST_WORKSPACE=" + strconv.FormatBool(s.launch.Trusted)}
	if !s.launch.Trusted {
		env = append(env, "OPENCODE_DISABLE_PROJECT_CONFIG=1")
	}
	return nil, env
}
