package main

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"orca/internal/profile"
	"orca/internal/testrig/desktop"
	"orca/internal/testrig/headless"
)

var installed = flag.Bool("installed", false, "ORCA_TEST_DESKTOP and ORCA_TEST_CLI name installed programs")

func TestInstalledProgramsShareADemoChat(t *testing.T) {
	if !*installed {
		t.Skip("it runs in `make test-package`")
	}
	u, command := &user{T: t, App: desktop.New(t)}, headless.New(t)
	u.Profile, u.Env = command.Profile, append(u.Env, profile.DesktopVariable+"="+command.Profile)
	name := filepath.Base(headless.Program())
	if refused := command.Run("chat", "new", "--agent", "demo"); !strings.Contains(refused.Stderr, " "+name+" serve") {
		t.Errorf("with no host, %s says %+v", name, refused)
	}

	command.Serve()
	id := strings.TrimSpace(command.Do("chat", "new", "--agent", "demo"))
	if reply := command.Do("chat", "send", id, "help", "--wait"); !strings.Contains(reply, "Things to try") {
		t.Errorf("the command's agent replies %q", reply)
	}
	command.Quit()

	u.Launch()
	u.sees("Things to try", "Worked for")
	u.Click(composer)
	u.send("help")
	u.sees("Things to try", "Worked for", "Things to try", "Worked for")
	if history := command.Do("chat", "show", id); strings.Count(history, "Things to try") != 2 {
		t.Errorf("the window's host has %q", history)
	}
	u.Quit()
}
