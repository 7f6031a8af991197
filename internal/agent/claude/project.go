package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"orca/internal/agent"
	"orca/internal/smallfile"
)

// ProjectFiles implements [agent.Adapter].
func (Adapter) ProjectFiles(dir string) []string {
	return agent.ProjectFiles(dir, func(folder string) []string {
		paths := append(configuration(filepath.Join(folder, ".claude")), filepath.Join(folder, ".mcp.json"))
		return slices.DeleteFunc(paths, func(path string) bool { return !actsUnasked(path) })
	})
}

// upwards lists dir and each folder above it.
func upwards(dir string) []string {
	folders := []string{filepath.Clean(dir)}
	for folder := folders[0]; filepath.Dir(folder) != folder; folder = filepath.Dir(folder) {
		folders = append(folders, filepath.Dir(folder))
	}
	return folders
}

func configuration(dir string) []string {
	paths := []string{filepath.Join(dir, "settings.json"), filepath.Join(dir, "settings.local.json")}
	for _, pattern := range []string{"agents/*.md", "agents/*/*.md", "commands/*.md", "commands/*/*.md", "skills/*/SKILL.md"} {
		matches, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		for _, match := range matches {
			paths = append(paths, filepath.Join(dir, match))
		}
	}
	return paths
}

// activeKey matches the front matter by which a skill or a subagent brings
// hooks, servers or permissions of its own.
var activeKey = regexp.MustCompile(`hooks|mcpServers|allowed-tools|permissionMode`)

// actsUnasked takes a file that it can't read for one that does.
func actsUnasked(path string) bool {
	data, err := smallfile.Read(path, maxFile)
	switch {
	case err != nil:
		_, missing := os.Stat(path)
		return missing == nil || errors.Is(missing, fs.ErrPermission)
	case strings.HasSuffix(path, ".md"):
		front, _, closed := bytes.Cut(data, []byte("\n---"))
		return closed && activeKey.Match(front)
	case filepath.Base(path) == "settings.local.json":
		return !onlyGrants(data) || tracked(path)
	default:
		return true
	}
}

// onlyGrants reports whether settings hold nothing but what Always allow writes.
func onlyGrants(settings []byte) bool {
	var grants map[string]map[string][]string
	err := json.Unmarshal(settings, &grants)
	return err == nil && len(grants) == 1 && len(grants["permissions"]) == 1 && grants["permissions"]["allow"] != nil
}

// tracked reports whether a settings file came with its repository, and so
// not from the user. It searches git's index, since git itself would run
// commands that the repository configures.
func tracked(path string) bool {
	for _, folder := range upwards(filepath.Dir(path)) {
		git := filepath.Join(folder, ".git")
		if link, err := smallfile.Read(git, maxFile); err == nil { // a worktree or a submodule
			if git = strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:")); !filepath.IsAbs(git) {
				git = filepath.Join(folder, git)
			}
		}
		if index, err := smallfile.Read(filepath.Join(git, "index"), maxFile); !errors.Is(err, fs.ErrNotExist) {
			// A compressed index keeps only the end of a name.
			return err != nil || bytes.Contains(index, []byte("local.json\x00")) && bytes.Contains(index, []byte(".claude"))
		}
	}
	return false
}
