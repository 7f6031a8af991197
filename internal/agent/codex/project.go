package codex

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/internal/agent"
)

// ProjectFiles implements [agent.Adapter].
func (Adapter) ProjectFiles(dir string) []string { return agent.ProjectFiles(dir, configuration) }

// configuration lists what Codex loads from a folder only if it trusts it.
func configuration(folder string) (paths []string) {
	for _, name := range []string{"config.toml", "hooks.json", "rules", "agents"} {
		path := filepath.Join(folder, ".codex", name)
		if _, err := os.Stat(path); err == nil || errors.Is(err, fs.ErrPermission) {
			paths = append(paths, path)
		}
	}
	return paths
}

// trustSetting overrides, for one process, what Codex thinks of each folder
// that has configuration. It is empty if none has.
func trustSetting(dir string, trusted bool) string {
	level := `={trust_level="untrusted"}`
	if trusted {
		level = `={trust_level="trusted"}`
	}
	folders := agent.ProjectFolders(dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && resolved != dir {
		folders = append(folders, agent.ProjectFolders(resolved)...)
	}
	slices.Sort(folders)
	var entries []string
	for _, folder := range slices.Compact(folders) {
		if len(configuration(folder)) > 0 {
			quoted, _ := json.Marshal(folder) // which is TOML too, but for DEL
			entries = append(entries, strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)+level)
		}
	}
	if entries == nil {
		return ""
	}
	return "projects={" + strings.Join(entries, ",") + "}"
}
