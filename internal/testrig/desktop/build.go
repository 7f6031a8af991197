package desktop

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"orca/internal/testrig/realagent"
)

// programVariable names the binary under test. Set it to test one that is already built.
const programVariable = "ORCA_TEST_DESKTOP"

// Main is for TestMain: os.Exit(desktop.Main(m)). It builds cmd/orca-desktop
// while it still has the user's Go environment, then runs the tests under
// [realagent.Isolate]. The test cache knows only of the packages that a test
// imports, so run these with -count=1.
func Main(m *testing.M) int {
	flag.Parse()
	if os.Getenv(programVariable) == "" && !testing.Short() && lacking() == "" {
		dir, err := os.MkdirTemp("", "orca-build")
		if err == nil {
			defer os.RemoveAll(dir)
			err = build(filepath.Join(dir, "orca-desktop"))
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "build orca-desktop:", err)
			return 1
		}
	}
	return realagent.Isolate(m.Run)
}

func build(program string) error {
	cmd := exec.Command("go", "build", "-o", program, "orca/cmd/orca-desktop")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	return os.Setenv(programVariable, program)
}

// lacking says why there can be no display, if there can't.
func lacking() string {
	if runtime.GOOS != "linux" {
		return "a test's own display needs Linux"
	}
	for _, tool := range []string{"Xvfb", "xdotool", "xclip"} {
		if _, err := exec.LookPath(tool); err != nil {
			return tool + " is not installed"
		}
	}
	return ""
}
