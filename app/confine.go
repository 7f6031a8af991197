package app

import (
	"path/filepath"
	"runtime"

	"orca/internal/locate"
	"orca/internal/profile"
)

// confine keeps the toolkit's and the graphics driver's files inside a custom
// profile. Fyne makes its settings folder as it starts to run, wherever the
// environment says. Release puts that variable back for Orca itself, so call it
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
		locate.SetOwn("MESA_SHADER_CACHE_DIR", cache)
		locate.SetOwn("__GL_SHADER_DISK_CACHE_PATH", cache)
	}
	locate.SetOwn(name, cache)
	return func() { locate.RestoreOwn(name) }
}
