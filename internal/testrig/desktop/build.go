package desktop

import (
	"flag"
	"os/exec"
	"runtime"
	"testing"

	"orca/internal/testrig/built"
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
	run := func() int { return realagent.Isolate(m.Run) }
	if testing.Short() || lacking() != "" {
		return run()
	}
	return built.With("orca-desktop", programVariable, run)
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
