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

// ProjectFiles implements [agent.Adapter]. The paths are relative to dir.
func (Adapter) ProjectFiles(dir string) (files []string) {
	for _, folder := range agent.ProjectFolders(dir) {
		up, _ := filepath.Rel(dir, folder) // the one is above the other
		for _, name := range projectNames {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				files = append(files, filepath.Join(up, name))
			}
		}
	}
	return files
}

func (s *session) Invocation() (args, env []string) {
	env = []string{"GEMINI_CLI_TRUST_WORKSPACE=" + strconv.FormatBool(s.launch.Trusted)}
	if !s.launch.Trusted {
		env = append(env, "OPENCODE_DISABLE_PROJECT_CONFIG=1")
	}
	return nil, env
}
