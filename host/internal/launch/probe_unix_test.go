//go:build unix

package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/settings"
)

func TestACPProgramThatCannotRunIsToldFromOneWithNoVersionFlag(t *testing.T) {
	t.Setenv("SHELL", "")
	for script, complaint := range map[string]string{
		"#!/bin/sh\n[ -z \"$1\" ] || exit 2; read -r _; echo '{\"id\":1,\"result\":{\"protocolVersion\":1}}'": "",
		"#!/bin/sh\necho The install script has not run >&2; exit 1":                                          "The install script has not run",
		"#!/no/such/node\n": "no such file",
	} {
		dir := t.TempDir()
		program := filepath.Join(dir, "agent")
		entry := `{"agents": {"mine": {"protocol": "acp", "command": ["` + program + `"]}}}`
		for path, text := range map[string]string{program: script, filepath.Join(dir, settings.FileName): entry} {
			if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		trouble := New(dir).Probe(t.Context(), "mine").Trouble
		if (trouble != nil) != (complaint != "") ||
			trouble != nil && (trouble.Reason != chat.AgentStartFailed || !strings.Contains(trouble.Facts.Detail, complaint)) {
			t.Errorf("%q: got %v", script, trouble)
		}
	}
}
