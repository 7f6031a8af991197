// Package electron reads the chats of the Electron Orca, and never changes its files.
package electron

import (
	"os"
	"path/filepath"
	"slices"
)

// The parts of a profile.
const (
	sharedName  = "agent-session-journal.db"
	perChatName = "agent-session-journal"
	recordsName = "agent-sessions/agent-sessions.json"
)

// UsualProfile returns the folder where the Electron Orca keeps its data on
// this system, if there are chats in it.
func UsualProfile() (dir string, found bool) {
	config, err := os.UserConfigDir() // Electron's own choice, on all three systems
	if dir = filepath.Join(config, "orca"); err != nil || !IsProfile(dir) {
		return "", false
	}
	return dir, true
}

// IsProfile reports whether a folder has any part of a profile. It opens none.
func IsProfile(dir string) bool {
	return slices.ContainsFunc([]string{sharedName, perChatName, recordsName}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}
