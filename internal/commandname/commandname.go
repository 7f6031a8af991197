// Package commandname knows what the user types to run Orca's command. Advice
// that named the wrong one could start another program: on many Linux systems
// orca is GNOME's screen reader.
package commandname

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
)

const (
	built = "orca"
	// packaged is the command's name in the Linux packages, and no other program's.
	packaged = "orca-cli"
)

var current = sync.OnceValue(func() string {
	self, err := os.Executable()
	if err != nil {
		return built
	}
	return beside(self)
})

// Get returns the name that this program was called by if it is the command,
// and otherwise that of the command installed beside it.
func Get() string { return current() }

// On is [Get] for a command to be run on that machine, or on this one if it is
// empty. Another machine's name is not known, so it gets the harmless guess.
func On(machine string) string {
	if machine != "" {
		return packaged
	}
	return Get()
}

// Set says that this program is the command, and was started as path. It is
// for the start of main.
func Set(path string) {
	if name := typed(path, runtime.GOOS); name != "" {
		current = func() string { return name }
	}
}

func beside(program string) string {
	if _, err := os.Stat(filepath.Join(filepath.Dir(program), packaged)); err == nil {
		return packaged
	}
	return built
}

var oneWord = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+-]*$`)

// typed returns "" for a name that a shell would not read as it stands.
func typed(path, system string) string {
	name := filepath.Base(path)
	if extension := filepath.Ext(name); system == "windows" && strings.EqualFold(extension, ".exe") {
		name = strings.TrimSuffix(name, extension)
	}
	if !oneWord.MatchString(name) {
		return ""
	}
	return name
}
