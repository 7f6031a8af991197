//go:build unix

package process

import (
	"encoding/json"
	"os/exec"
	"testing"
)

func TestStoredIdentityEndsItsProcess(t *testing.T) {
	c := mustStart(t, Command{Path: "/bin/cat"})
	stored, _ := json.Marshal(c.Identity())
	var p Identity
	if err := json.Unmarshal(stored, &p); err != nil || p != c.Identity() {
		t.Fatalf("read back %+v, %v", p, err)
	}
	if !p.End(t.Context()) || !p.Gone(t.Context()) {
		t.Error("not gone")
	}
	<-c.Exited()
}

func TestProcessThatIgnoresTheRequestIsKilled(t *testing.T) {
	c := mustStart(t, shell(`trap '' TERM; echo $$; exec sleep 600`))
	announced(t, c.Stdout())
	if !c.End(expired(t)) || c.Farewell() != "signal: killed" {
		t.Errorf("farewell %q", c.Farewell())
	}
}

func TestRecycledIDIsNeverSignalled(t *testing.T) {
	c := mustStart(t, shell(`echo $$; exec cat`))
	now := announced(t, c.Stdout())
	earlier, lastBoot := now, now
	earlier.Started--
	lastBoot.Boot = "another"
	for _, p := range []Identity{earlier, lastBoot, {}} {
		if !p.Gone(t.Context()) || !p.End(t.Context()) {
			t.Errorf("%+v is not gone", p)
		}
		if now.Gone(t.Context()) {
			t.Fatalf("ending %+v ended %+v", p, now)
		}
	}
}

func TestZombieHasExited(t *testing.T) {
	cmd := exec.Command("/bin/sleep", "600")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait() //nolint:errcheck // it was signalled
	p, err := identify(cmd.Process.Pid, "")
	if err != nil || !p.End(t.Context()) {
		t.Errorf("no proof before it is reaped: %v", err)
	}
}
