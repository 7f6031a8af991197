package app

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"orca/internal/settings"
)

// script installs a shell script on the rig's PATH.
func (r *rig) script(name, body string) {
	if runtime.GOOS == "windows" {
		r.t.Skip("needs a POSIX shell")
	}
	r.must(os.WriteFile(filepath.Join(r.home, name), []byte("#!/bin/sh\n"+body+"\n"), 0o700))
}

func (r *rig) awaitFile(path, want string) {
	r.t.Helper()
	r.await(want, func() bool {
		text, _ := os.ReadFile(path) // it may not be there yet
		return strings.Contains(string(text), want)
	})
}

// pick opens a menu by its button, and picks the item that many down.
func (r *rig) pick(button string, down int) {
	r.press(button)
	r.do(func() {
		for range down {
			r.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
		}
		r.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	})
}

func TestSettingsAreSavedBesideWhatTheUserWroteAndHoldAtOnce(t *testing.T) {
	r := newRig(t)
	r.script("zed", `echo "$@" > "$HOME/opened"`)
	r.script("code", "")
	file := filepath.Join(r.profile, settings.FileName)
	r.write(file, "{\n\t\"future\": 1.0 // mine\n}\n")
	r.launch("", "Welcome")
	r.do(func() { r.chord(0, fyne.KeyComma) })
	r.press("Send at once")
	r.pick("Needs me or finishes", 3)
	r.awaitText("Off")
	r.await("the editors", func() bool { // they are sought in the background
		r.find(func(o fyne.CanvasObject) bool { return labelOf(o) == "Automatic" }).(fyne.Tappable).Tapped(nil)
		menu := r.canvas().Overlays().Top()
		defer r.canvas().Overlays().Remove(menu)
		return len(menu.(interface{ Items() []*fyne.MenuItem }).Items()) == 5
	})
	r.pick("Automatic", 3)
	r.awaitText("zed")
	r.press("Open settings.json")
	r.awaitFile(filepath.Join(r.home, "opened"), file)
	r.pick("System", 4)
	r.awaitText("Réglages")
	r.awaitFile(file, `{
	"future": 1.0, // mine
	"queueing": false,
	"notifications": "off",
	"editor": ["zed"],
	"language": "fr"
}`)
}

func TestAddedAgentIsFoundWithItsVersionAndNoneOfOrcasOwnVariables(t *testing.T) {
	r := newRig(t)
	r.script("my agent", `echo "scale=$FYNE_SCALE cache=$MESA_SHADER_CACHE_DIR." > "$HOME/got"; echo 4.5.6`)
	t.Setenv(scaleVariable, "2")
	r.write(filepath.Join(r.profile, windowFile), `{"zoom": 1.1}`)
	r.launch("", "Welcome")
	r.press("Manage agents…")
	r.press("Add agent…")
	r.enter("Mine")
	r.enter(`"my agent"`)
	r.awaitText("Mine  4.5.6")
	r.awaitFile(filepath.Join(r.home, "got"), "scale=2 cache=.")
}

func TestSecondAccountIsToldToSignInToItsOwnFolder(t *testing.T) {
	r := newRig(t)
	r.script("claude", `[ "$1" = --version ] && echo 1.2.3 || echo '{"loggedIn": false}'`)
	r.launch("", "Signed out")
	r.press("Manage agents…")
	r.press("Claude Code")
	r.press("Add another account…")
	r.press("Add")
	r.awaitText("CLAUDE_CONFIG_DIR='" + filepath.Join(r.home, ".claude-2") + "' " + filepath.Join(r.home, "claude") + " auth login")
}

func TestSendKeyHoldsFromTheNextKey(t *testing.T) {
	r := newRig(t)
	r.settings(`"theme": "dark",`)
	r.launch(r.project, filepath.Base(r.project))
	r.do(func() { r.chord(0, fyne.KeyComma) })
	r.press(map[bool]string{false: "Ctrl+Enter", true: "⌘Enter"}[runtime.GOOS == "darwin"])
	r.press("Light") // changes are taken up in order, and this one shows
	r.await("the light theme", func() bool {
		red, _, _, _ := r.toolkit.Settings().Theme().Color(theme.ColorNameBackground, 0).RGBA()
		return red == 0xffff
	})
	r.do(func() { r.chord(0, fyne.KeyComma) })
	r.await("the composer", func() bool { return r.draft() == "" })
	r.enter("one")
	r.await("a line break", func() bool { return r.draft() == "one\n" })
}
