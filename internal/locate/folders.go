package locate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// usualFolders lists where installers put agents and the runtimes that they need.
func (e Environment) usualFolders() []string {
	if e.windows {
		return slices.Concat(
			under(e.Home(), ".local/bin", ".bun/bin", "scoop/shims"),
			under(e.Get("APPDATA"), "npm"),
			under(e.Get("LOCALAPPDATA"), "Microsoft/WinGet/Links", "pnpm", "Volta/bin"),
			under(e.Get("ProgramFiles"), "nodejs"),
		)
	}
	folders := under(e.Home(), ".local/bin", "bin", ".claude/local", ".opencode/bin", ".npm-global/bin", ".bun/bin",
		".volta/bin", ".local/share/pnpm", "Library/pnpm", ".local/share/mise/shims", ".asdf/shims", ".nix-profile/bin")
	folders = append(folders, e.nvmFolders()...)
	// A desktop session always names a shell. An environment without one was
	// put together on purpose, and is held to its own PATH and HOME.
	if e.Get("SHELL") != "" {
		folders = append(folders, "/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin", "/snap/bin")
	}
	return folders
}

// nvmFolders lists the bin folders of nvm's versions of Node, newest first.
func (e Environment) nvmFolders() []string {
	var folders []string
	for _, root := range under(e.Home(), ".nvm/versions/node") {
		versions, _ := os.ReadDir(root) // most people have no nvm
		slices.SortFunc(versions, func(a, b os.DirEntry) int { return slices.Compare(numbers(b.Name()), numbers(a.Name())) })
		for _, version := range versions {
			folders = append(folders, filepath.Join(root, version.Name(), "bin"))
		}
	}
	return folders
}

func numbers(version string) []int {
	var major, minor, patch int
	_, _ = fmt.Sscanf(version, "v%d.%d.%d", &major, &minor, &patch) // any other name sorts last
	return []int{major, minor, patch}
}

// withFolders returns the environment with those of dirs that exist at the end
// of its PATH.
func (e Environment) withFolders(dirs []string) Environment {
	path := e.path()
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			path = append(path, dir)
		}
	}
	if len(path) == 0 {
		return e
	}
	return e.With(map[string]string{"PATH": strings.Join(distinct(path), string(filepath.ListSeparator))})
}

// Home returns the user's home folder, or "".
func (e Environment) Home() string {
	if e.windows {
		return e.Get("USERPROFILE")
	}
	return e.Get("HOME")
}

func under(root string, names ...string) []string {
	if root == "" {
		return nil
	}
	var dirs []string
	for _, name := range names {
		dirs = append(dirs, filepath.Join(root, name))
	}
	return dirs
}
