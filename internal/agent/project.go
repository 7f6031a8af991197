package agent

import (
	"os"
	"path/filepath"
)

// ProjectFolders lists where agents look for a project's files: dir and each
// folder above it, short of the user's home, whose files are the user's own.
func ProjectFolders(dir string) (folders []string) {
	home, _ := os.UserHomeDir() // without one, no folder is it
	for folder := filepath.Clean(dir); folder != filepath.Clean(home); folder = filepath.Dir(folder) {
		if folders = append(folders, folder); filepath.Dir(folder) == folder {
			break
		}
	}
	return folders
}
