package app

import (
	"os"
	"path/filepath"
	"runtime"

	"orca/internal/profile"
)

// confine keeps the toolkit's and the graphics driver's files inside a custom
// profile. Fyne makes its settings folder as it starts to run, wherever the
// environment says. Release puts that variable back for the agents, so call it
// as soon as Fyne runs, before the host opens.
func confine(owned *profile.Profile) (release func()) {
	if !owned.Custom {
		return func() {}
	}
	cache := filepath.Join(owned.Dir, "cache")
	name := "XDG_CONFIG_HOME"
	switch runtime.GOOS {
	case "darwin":
		name = "HOME"
	case "windows":
		name = "USERPROFILE"
	default:
		setVariable("MESA_SHADER_CACHE_DIR", cache)
		setVariable("__GL_SHADER_DISK_CACHE_PATH", cache)
	}
	before, wasSet := os.LookupEnv(name)
	setVariable(name, cache)
	return func() {
		if wasSet {
			setVariable(name, before)
		} else {
			_ = os.Unsetenv(name) // fails as setVariable does
		}
	}
}

// setVariable can fail only on a malformed name or a NUL, which no caller has.
func setVariable(name, value string) { _ = os.Setenv(name, value) }
