package commandname

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheNameIsWhatAShellWouldTake(t *testing.T) {
	for _, c := range []struct{ path, system, want string }{
		{"/usr/bin/orca-cli", "linux", "orca-cli"},
		{"./orca-0.1", "darwin", "orca-0.1"},
		{"bin/orca.EXE", "windows", "orca"},
		{"bin/orca.exe", "linux", "orca.exe"},
		{"orca (1)", "linux", ""},
		{"$(orca)", "linux", ""},
		{"", "linux", ""},
	} {
		if got := typed(c.path, c.system); got != c.want {
			t.Errorf("typed(%q, %s) = %q, want %q", c.path, c.system, got, c.want)
		}
	}
}

func TestTheWindowNamesTheCommandBesideIt(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"orca", "orca-cli"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := beside(filepath.Join(dir, "orca-desktop")); got != name {
			t.Errorf("with %s installed, the command is %q", name, got)
		}
	}
}
