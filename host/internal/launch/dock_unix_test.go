//go:build unix

package launch

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"orca/internal/settings"
)

// With SHELL set the system's folders are searched too, so only names that no machine has are sought.
func TestAgentAndItsInterpreterAreFoundFromADockByOneLogin(t *testing.T) {
	home := t.TempDir()
	tools := filepath.Join(home, "tools")
	for path, text := range map[string]string{
		"fish":                  "#!/bin/sh\necho Welcome; echo once >> \"$HOME/logins\"; export PATH=\"$HOME/tools:$PATH\"; eval \"$4\"",
		"tools/orca-test-node":  "#!/bin/sh\necho 1.2.3",
		"tools/orca-test-agent": "#!/usr/bin/env orca-test-node",
		settings.FileName: `{"agents": {"mine": {"protocol": "acp", "command": ["orca-test-agent"]},
			"lost": {"protocol": "acp", "command": ["orca-test-lost"]}}}`,
	} {
		if os.MkdirAll(tools, 0o700) != nil || os.WriteFile(filepath.Join(home, path), []byte(text+"\n"), 0o700) != nil {
			t.Fatal("can't write", path)
		}
	}
	t.Setenv("HOME", home)
	t.Setenv("PATH", "/usr/bin:/bin")
	t.Setenv("SHELL", filepath.Join(home, "fish"))

	launcher := New(home)
	var probes sync.WaitGroup
	for range 3 {
		probes.Go(func() {
			if got := launcher.Probe(t.Context(), "mine"); got.Version != "1.2.3" || got.Path != filepath.Join(tools, "orca-test-agent") {
				t.Errorf("got %+v", got)
			}
		})
	}
	probes.Wait()
	lost := launcher.Probe(t.Context(), "lost").Trouble
	if lost == nil || !slices.Contains(lost.Facts.Looked, tools) || !slices.Contains(lost.Facts.Looked, filepath.Join(home, ".local/bin")) {
		t.Errorf("the missing agent gave %+v", lost)
	}
	if logins, _ := os.ReadFile(filepath.Join(home, "logins")); string(logins) != "once\n" {
		t.Errorf("the shell ran %q", logins)
	}
}
