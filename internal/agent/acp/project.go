package acp

import (
	"os"
	"path/filepath"
	"strconv"
)

// projectNames are where a project gives Gemini CLI or OpenCode hooks, plugins,
// servers, permissions and variables. The protocol has no word for trust, and
// an agent names itself only once it runs, so these stand for every agent.
var projectNames = []string{".gemini", ".env", ".opencode", "opencode.json", "opencode.jsonc"}

// ProjectFiles looks in dir and above it, short of the home folder, whose files are the user's own.
func (Adapter) ProjectFiles(dir string) (files []string) {
	home, _ := os.UserHomeDir() // without one, no folder is it
	for up, last := ".", ""; ; up = filepath.Join(up, "..") {
		folder := filepath.Join(dir, up)
		if folder == last || folder == filepath.Clean(home) {
			return files
		}
		for _, name := range projectNames {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				files = append(files, filepath.Join(up, name))
			}
		}
		last = folder
	}
}

func (s *session) Invocation() (args, env []string) {
	env = []string{"GEMINI_CLI_TRUST_WORKSPACE=" + strconv.FormatBool(s.launch.Trusted)}
	if !s.launch.Trusted {
		env = append(env, "OPENCODE_DISABLE_PROJECT_CONFIG=1")
	}
	return nil, env
}
