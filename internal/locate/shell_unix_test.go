//go:build unix

package locate

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// runReport is how a fake shell runs its last argument.
const runReport = `for last; do :; done; eval "$last"`

// docked is the environment of a launch from a dock, with a fake login shell.
func docked(t *testing.T, name, script string) (e Environment, home string) {
	home = t.TempDir()
	shell := install(t, filepath.Join(home, name), "#!/bin/sh\n"+script)
	return Of([]string{"HOME=" + home, "SHELL=" + shell, "KEPT=1", pathOf("/usr/bin", "/bin")}), home
}

func TestLoginShellsEnvironmentIsReadPastItsBanners(t *testing.T) {
	e, home := docked(t, "fish", `[ "$1 $2 $3" = "-l -i -c" ] || exit
printf 'Welcome\nFAKE=banner\n\033[1m'
export PATH="$HOME/tools" LINES2='a
b=c'
`+runReport+`
echo BYE=1; exit 1`)
	agent := install(t, filepath.Join(home, "tools", program), "")
	got := e.login(t.Context())
	wantFound(t, got, program, agent)
	if !slices.Equal(got.path()[:3], []string{filepath.Dir(agent), "/usr/bin", "/bin"}) {
		t.Errorf("PATH is %v", got.path())
	}
	for name, want := range map[string]string{"LINES2": "a\nb=c", "KEPT": "1", "FAKE": "", "BYE": "", "PWD": "", "SHLVL": ""} {
		if got.Get(name) != want {
			t.Errorf("%s is %q, want %q", name, got.Get(name), want)
		}
	}
}

func TestCshIsNotGivenTheLoginFlag(t *testing.T) {
	e, _ := docked(t, "tcsh", `[ "$1" = -l ] && exit; export READ=1; `+runReport)
	if got := e.login(t.Context()); got.Get("READ") != "1" {
		t.Errorf("got %v", got.Vars())
	}
}

func TestBrokenShellLeavesTheUsualFolders(t *testing.T) {
	for name, script := range map[string]string{"fails": "exit 1", "floods": "yes", "prompts": "read answer", "is cut short": `printf '` + mark + `\0HALF=1\0'`} {
		t.Run(name, func(t *testing.T) {
			e, home := docked(t, "sh", script)
			agent := install(t, filepath.Join(home, ".bun/bin", program), "")
			got := e.login(t.Context())
			wantFound(t, got, program, agent)
			if !slices.Contains(got.path(), filepath.Dir(agent)) || got.Get("KEPT") != "1" || got.Get("HALF") != "" {
				t.Errorf("got %v", got.Vars())
			}
		})
	}
}

func fifo(t *testing.T, home string) string {
	path := filepath.Join(home, "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestHangingShellIsKilledWithItsChildren(t *testing.T) {
	e, home := docked(t, "sh", `trap '' TERM; sleep 1000 >"$HOME/fifo"`)
	path := fifo(t, home)
	ctx, timeOut := context.WithCancel(t.Context())
	result := make(chan Environment)
	go func() { result <- e.login(ctx) }()
	held, err := os.Open(path) // returns once the child has the other end
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	timeOut()
	if _, err := io.ReadAll(held); err != nil || (<-result).Get("KEPT") != "1" {
		t.Errorf("the environment is lost (%v)", err)
	}
}

func TestDaemonThatHoldsTheOutputIsNeitherAwaitedNorKilled(t *testing.T) {
	e, home := docked(t, "sh", `cat "$HOME/fifo" & export READ=1; `+runReport)
	path := fifo(t, home)
	if got := e.login(t.Context()); got.Get("READ") != "1" {
		t.Errorf("got %v", got.Vars())
	}
	if err := os.WriteFile(path, nil, 0o600); err != nil { // needs the daemon, and ends it
		t.Error(err)
	}
}

func TestWithoutAShellPathIsLeftAlone(t *testing.T) {
	t.Setenv("SHELL", "")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("PATH", "/nowhere")
	if got := Login(t.Context()); strings.Join(got.path(), ":") != "/nowhere" {
		t.Errorf("PATH is %v", got.path())
	}
}

func TestShellThatHangsIsGivenUpForTheUsualFolders(t *testing.T) {
	if testing.Short() {
		t.Skip("waits out the shell's time")
	}
	e, home := docked(t, "nu", "exec /bin/sleep 1000")
	for _, name := range []string{"HOME", "SHELL", "PATH"} {
		t.Setenv(name, e.Get(name))
	}
	agent := install(t, filepath.Join(home, ".local/bin", program), "")
	wantFound(t, Login(t.Context()), program, agent)
}
