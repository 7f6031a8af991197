//go:build unix

package locate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// report prints the environment between two marks, which set it apart from
// banners. All that it asks of the login shell's syntax is a single-quoted
// argument, which fish, nushell and csh share with sh.
const (
	mark   = "ORCA-ENVIRONMENT"
	report = `/bin/sh -c 'printf "%s\0" ` + mark + `; /usr/bin/env -0; printf "%s\0" ` + mark + `'`
)

const (
	maxShellOutput = 4 << 20
	// pipeWait is how long a daemon that the start-up files began may hold the
	// shell's output open.
	pipeWait = 250 * time.Millisecond
)

// askShell returns the "Name=value" entries of an interactive login shell.
func (e Environment) askShell(ctx context.Context) ([]string, error) {
	shell := e.Get("SHELL")
	if shell == "" {
		return nil, nil
	}
	args := []string{"-l", "-i", "-c", report}
	if name := filepath.Base(shell); name == "csh" || name == "tcsh" {
		args = args[1:] // they take -l only by itself
	}
	var output boundedBuffer
	cmd := exec.CommandContext(ctx, shell, args...)
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.WaitDelay = e.Vars(), e.Home(), &output, pipeWait
	// In Orca's own session an interactive shell would seize its terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	err := cmd.Run()

	// A whole report counts however the shell ended.
	_, rest, _ := strings.Cut(output.kept.String(), mark+"\x00")
	listing, _, whole := strings.Cut(rest, "\x00"+mark+"\x00")
	if !whole {
		return nil, cmp.Or(err, errors.New("the shell printed no environment"))
	}
	return slices.DeleteFunc(strings.Split(listing, "\x00"), describesShell), nil
}

// describesShell reports whether an entry is true only of the shell that printed it.
func describesShell(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return slices.Contains([]string{"_", "PWD", "OLDPWD", "SHLVL"}, name)
}

type boundedBuffer struct{ kept bytes.Buffer }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.kept.Len()+len(p) > maxShellOutput {
		return 0, errors.New("the shell printed too much")
	}
	return b.kept.Write(p)
}
