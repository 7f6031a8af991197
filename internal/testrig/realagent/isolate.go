package realagent

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

// kept ends with what Windows needs for its sockets and its temporary folder.
var kept = []string{"CI", "TMPDIR", "GOCOVERDIR", "GORACE", "GODEBUG", "GOTRACEBACK", "SYSTEMROOT", "TMP", "TEMP"}

func scrubEnvironment(home string) error {
	path := systemPath()
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=") // Windows lists each drive's folder under no name
		if name == "" || slices.Contains(kept, strings.ToUpper(name)) || strings.HasPrefix(name, "ORCA_") || strings.HasPrefix(name, "RAPID_") {
			continue
		}
		if err := os.Unsetenv(name); err != nil {
			return err
		}
	}
	return errors.Join(os.Setenv("PATH", path), os.Setenv("HOME", home), os.Setenv("USERPROFILE", home))
}

// systemPath finds the system's programs and git.
func systemPath() string {
	if runtime.GOOS != "windows" {
		return "/usr/bin:/bin"
	}
	path := filepath.Join(os.Getenv("SystemRoot"), "System32")
	if git, err := exec.LookPath("git"); err == nil {
		path += ";" + filepath.Dir(git)
	}
	return path
}
