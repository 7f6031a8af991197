// Package desktop tests the real orca-desktop in a real window: on an X server
// of the test's own, with real key presses and clicks, and by what is drawn.
package desktop

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"orca/internal/process"
	"orca/internal/profile"
	"orca/internal/settings"
)

// App is Orca on a display, with a scratch profile and home. It has an empty
// PATH and no login shell, so it finds only the agents that its settings name.
type App struct {
	*Display
	Profile string
	// Env is the whole environment of the next launch.
	Env []string

	noFonts bool
	child   *process.Child
}

// New returns an app that is not launched yet. The package's TestMain must be [Main].
func New(t testing.TB) *App {
	t.Helper()
	a := &App{Display: NewDisplay(t), Profile: t.TempDir()}
	a.Env = []string{
		"DISPLAY=" + a.name, "LANG=en_US.UTF-8", "LIBGL_ALWAYS_SOFTWARE=1", "FYNE_SCALE=1",
		"HOME=" + t.TempDir(), "PATH=" + t.TempDir(), profile.DesktopVariable + "=" + a.Profile,
		// Unset, these would lead to the user's own desktop session and system.
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(t.TempDir(), "none"),
		"DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + filepath.Join(t.TempDir(), "none"),
	}
	return a
}

// InstallGit puts git, and nothing else, on the PATH of the next launch.
func (a *App) InstallGit() {
	a.t.Helper()
	dir := a.t.TempDir()
	git, err := exec.LookPath("git")
	if err == nil {
		err = os.Symlink(git, filepath.Join(dir, "git"))
	}
	if err != nil {
		a.t.Fatal(err)
	}
	a.Env = append(a.Env, "PATH="+dir, "GIT_CONFIG_NOSYSTEM=1")
}

// WriteSettings replaces the profile's settings.json.
func (a *App) WriteSettings(text []byte) {
	a.t.Helper()
	if err := os.WriteFile(filepath.Join(a.Profile, settings.FileName), text, 0o600); err != nil {
		a.t.Fatal(err)
	}
}

// Command returns what Launch runs, for a test that runs it in another way.
func (a *App) Command(args ...string) process.Command {
	command := process.Command{Path: os.Getenv(programVariable), Args: args, Env: a.Env}
	if a.noFonts {
		return a.hiding("/usr/share/fonts", command)
	}
	return command
}

// Launch starts Orca and returns once its window is at the screen's top left
// corner and has the keyboard. What it shows may take longer.
func (a *App) Launch(args ...string) {
	a.t.Helper()
	child, err := process.Start(a.Command(args...))
	if err != nil {
		a.t.Fatal(err)
	}
	a.child = child
	go func() { _, _ = io.Copy(io.Discard, child.Stdout()) }()
	a.t.Cleanup(func() {
		child.End(context.WithoutCancel(a.t.Context()))
		if a.t.Failed() {
			a.t.Logf("orca-desktop: %s", child.Farewell())
		}
	})

	var window string
	a.Await("the window", func() bool {
		if a.exited() {
			a.t.Fatal("orca-desktop exited before it showed a window")
		}
		// By the class that its desktop entry gives. The search fails when there is none.
		found, _ := a.try("xdotool", "search", "--onlyvisible", "--class", "^orca-desktop$")
		window, _, _ = strings.Cut(found, "\n")
		return window != ""
	})
	a.xdotool("windowmove", window, "0", "0", "windowfocus", "--sync", window)
}

// AwaitTitle waits until the window has that title.
func (a *App) AwaitTitle(title string) {
	a.t.Helper()
	a.Await("the title "+title, func() bool {
		found, _ := a.try("xdotool", "search", "--onlyvisible", "--name", ".", "getwindowname")
		return strings.TrimSpace(found) == title
	})
}

// Focus waits for a window with that title among several, and puts it in front with the keyboard.
func (a *App) Focus(title string) {
	a.t.Helper()
	var window string
	a.Await("a window titled "+title, func() bool {
		found, _ := a.try("xdotool", "search", "--onlyvisible", "--name", ".")
		for window = range strings.FieldsSeq(found) {
			if name, _ := a.try("xdotool", "getwindowname", window); strings.TrimSpace(name) == title {
				return true
			}
		}
		return false
	})
	a.xdotool("windowmove", window, "0", "0", "windowraise", window, "windowfocus", "--sync", window)
}

// Quit presses the chord that quits, and fails the test unless Orca exits cleanly.
func (a *App) Quit() {
	a.t.Helper()
	a.Press("ctrl+q")
	_, _ = a.try("xdotool", "key", "ctrl+q") // says yes, if work that is under way makes it ask
	a.AwaitExit()
}

// AwaitExit fails the test unless Orca exits cleanly.
func (a *App) AwaitExit() {
	a.t.Helper()
	a.Await("orca-desktop to exit", a.exited)
	if status, _, _ := strings.Cut(a.child.Farewell(), "\n"); status != "exit status 0" {
		a.t.Fatalf("orca-desktop ended with %s", status)
	}
}

// Kill ends Orca as a crash would, and leaves its agents to their fate.
func (a *App) Kill() {
	a.t.Helper()
	if a.exited() {
		a.t.Fatal("orca-desktop had already exited")
	}
	running, err := os.FindProcess(a.child.Identity().PID)
	if err == nil {
		err = running.Kill()
	}
	if err != nil {
		a.t.Fatal(err)
	}
	<-a.child.Exited()
}

func (a *App) exited() bool {
	select {
	case <-a.child.Exited():
		return true
	default:
		return false
	}
}
