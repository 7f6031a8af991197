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

// ProjectFiles lists what find finds in each of dir's [ProjectFolders], relative to dir.
func ProjectFiles(dir string, find func(folder string) (paths []string)) (files []string) {
	for _, folder := range ProjectFolders(dir) {
		for _, path := range find(folder) {
			if relative, err := filepath.Rel(dir, path); err == nil {
				files = append(files, relative)
			}
		}
	}
	return files
}
