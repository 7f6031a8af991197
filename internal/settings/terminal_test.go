//go:build unix

package settings

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTerminalCommandsRunTheAgentsOwnProgramOnItsAccount(t *testing.T) {
	home := t.TempDir()
	program := filepath.Join(home, "it's $mine", "codex")
	err := errors.Join(os.Mkdir(filepath.Dir(program), 0o700), os.WriteFile(program, []byte("#!/bin/sh\necho \"$CODEX_HOME:$*\"\n"), 0o700))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{program, "~/it's $mine/codex"} {
		agent := Agent{Protocol: "codex", Command: []string{path}, Env: map[string]string{"CODEX_HOME": "/a b"}}
		for command, want := range map[string]string{agent.InAccount("codex login"): "/a b:login\n", agent.InTerminal(): "/a b:\n"} {
			shell := exec.Command("/bin/sh", "-c", command)
			shell.Env = []string{"HOME=" + home, "PATH=" + home}
			if said, err := shell.Output(); string(said) != want {
				t.Errorf("%s said %q (%v), want %q", command, said, err, want)
			}
		}
	}
}
