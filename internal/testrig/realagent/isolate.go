package realagent

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// Isolate is for TestMain: os.Exit(realagent.Isolate(m.Run)). It runs the tests
// with none of the user's environment, so with no key, login shell or home for
// an agent to find, and where the system allows it in a network namespace
// that has only loopback. What comes before it in TestMain may run twice.
func Isolate(run func() int) int {
	if code, ran := rerunOffline(); ran {
		return code
	}
	home, err := os.MkdirTemp("", "orca-home")
	if err == nil {
		defer os.RemoveAll(home)
		err = scrubEnvironment(home)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "isolate tests:", err)
		return 1
	}
	return run()
}

func scrubEnvironment(home string) error {
	keep := []string{"CI", "TMPDIR", "GOCOVERDIR", "GORACE", "GODEBUG", "GOTRACEBACK"}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if slices.Contains(keep, name) || strings.HasPrefix(name, "ORCA_") || strings.HasPrefix(name, "RAPID_") {
			continue
		}
		if err := os.Unsetenv(name); err != nil {
			return err
		}
	}
	if err := os.Setenv("PATH", "/usr/bin:/bin"); err != nil {
		return err
	}
	return os.Setenv("HOME", home)
}
