//go:build unix

package api

import (
	"errors"
	"os/exec"
	"testing"
)

func TestStartOutlastsAnOwnerThatIsQuitting(t *testing.T) {
	r := newRig(t)
	r.quit()
	starts := 0
	r.must(StartHost(r.ctx, r.profile, func() *exec.Cmd {
		if starts++; starts == 1 {
			return exec.Command("/bin/sh", "-c", "exit 3")
		}
		r.serve(Options{})
		return exec.Command("/bin/sh", "-c", "exit 0")
	}))
	if starts != 2 {
		t.Errorf("started %d hosts, want 2", starts)
	}
}

func TestStartTellsOfAHostThatEnded(t *testing.T) {
	for script, want := range map[string]int{"exit 0": 0, "exit 1": 1} {
		err := StartHost(t.Context(), t.TempDir(), func() *exec.Cmd { return exec.Command("/bin/sh", "-c", script) })
		if exit, ended := errors.AsType[*exec.ExitError](err); !ended || exit.ExitCode() != want {
			t.Errorf("%s gave %v", script, err)
		}
	}
}
