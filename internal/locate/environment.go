// Package locate finds programs as the user's terminal would, however Orca
// was started.
package locate

import (
	"maps"
	"runtime"
	"slices"
	"strings"
)

// Environment is a set of environment variables. It never changes.
type Environment struct {
	// entries holds each "Name=value" under its key.
	entries map[string]string
	// windows selects that system's rules for names and programs.
	windows bool
}

// Of returns the environment of those entries, each "Name=value".
func Of(entries []string) Environment {
	return Environment{windows: runtime.GOOS == "windows"}.overlaid(entries)
}

// With returns the environment with vars set.
func (e Environment) With(vars map[string]string) Environment {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		entries = append(entries, name+"="+vars[name])
	}
	return e.overlaid(entries)
}

// Vars returns every "Name=value", sorted. It is never nil, which os/exec
// would take to mean this process's environment.
func (e Environment) Vars() []string {
	return append([]string{}, slices.Sorted(maps.Values(e.entries))...)
}

func (e Environment) overlaid(entries []string) Environment {
	all := make(map[string]string, len(e.entries)+len(entries))
	maps.Copy(all, e.entries)
	for _, entry := range entries {
		if name, _, valid := strings.Cut(entry, "="); valid && name != "" {
			all[e.key(name)] = entry
		}
	}
	e.entries = all
	return e
}

// Get returns a variable's value, or nothing.
func (e Environment) Get(name string) string {
	_, value, _ := strings.Cut(e.entries[e.key(name)], "=")
	return value
}

func (e Environment) key(name string) string {
	if e.windows {
		return strings.ToUpper(name)
	}
	return name
}
