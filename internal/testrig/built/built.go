// Package built builds Orca's programs for the tests that run them.
package built

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// With is for TestMain, while it still has the user's Go environment. It calls run with the path
// of cmd/NAME's binary in a variable, and builds none if that variable already names one.
func With(name, variable string, run func() int) int {
	if os.Getenv(variable) != "" {
		return run()
	}
	dir, err := os.MkdirTemp("", "orca-build")
	if err == nil {
		defer os.RemoveAll(dir)
		err = build(name, variable, filepath.Join(dir, name))
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "build %s: %v\n", name, err)
		return 1
	}
	return run()
}

func build(name, variable, program string) error {
	cmd := exec.Command("go", "build", "-o", program, "orca/cmd/"+name)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	return os.Setenv(variable, program)
}
