package process

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestNoConsoleWindowOpens(t *testing.T) {
	command := playing("console")
	control := exec.Command(command.Path)
	control.Env, control.SysProcAttr = command.Env, &windows.SysProcAttr{CreationFlags: windows.CREATE_NEW_CONSOLE}
	if shown, err := control.Output(); string(shown) != "true" {
		t.Skipf("no console has a window on this desktop: %q, %v", shown, err)
	}
	if shown, err := Output(t.Context(), command); string(shown) != "false" {
		t.Errorf("a child's window is shown: %q, %v", shown, err)
	}
}

// npmFolder has the test binary as node.exe and as a package's program.
func npmFolder(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "Test User", "npm (x86)")
	program, err := os.ReadFile(os.Args[0])
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, "node_modules"), 0o700)
	}
	for _, name := range []string{"node.exe", `node_modules\agent.exe`} {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), program, 0o700)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestArgumentsOfBatchFilesStayText(t *testing.T) {
	dir := npmFolder(t)
	plain := []string{"--goto", `C:\Test User\a.go:3`, "", `C:\Test User\`, "a=b,c"}
	hostile := []string{`a&b "c" %X%`, `" & echo ran > ran.txt & "`, "!X! ^ | <\r\n", `\"\`, "日本語", ""}
	const ownFile = "@setlocal\r\n@set program=%~dp0node.exe\r\n@\"%program%\" %*\r\n"
	for name, test := range map[string]struct {
		script     string
		args, want []string // want is nil when refused
	}{
		"shim of a program": {`@"%dp0%\node_modules\agent.exe"   %*`, hostile, hostile},
		"shim of a script": {
			`@"%~dp0\node.exe"  "%~dp0\node_modules\cli.js" %*`, hostile,
			slices.Concat([]string{filepath.Join(dir, "node_modules", "cli.js")}, hostile),
		},
		"other file, plain arguments":   {ownFile, plain, plain},
		"other file, hostile arguments": {ownFile, hostile, nil},
	} {
		command := playing("echo")
		command.Path, command.Args, command.Dir = filepath.Join(dir, "claude.cmd"), test.args, dir
		command.Env = append(command.Env, "X=expanded")
		if err := os.WriteFile(command.Path, []byte(test.script), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := Output(t.Context(), command)
		if test.want == nil && !refusedForShell(err) || test.want != nil && string(got) != fmt.Sprintf("%q", test.want) {
			t.Errorf("%s: got %s, %v; want %q", name, got, err, test.want)
		}
		prepared := Prepare(t.Context(), command.Path, hostile...)
		prepared.Dir, prepared.Env = dir, command.Env
		if err := prepared.Run(); !refusedForShell(err) {
			t.Errorf("%s: prepared with hostile arguments, it ended with %v", name, err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "ran.txt")); err == nil {
		t.Error("an argument was run")
	}
}

func refusedForShell(err error) bool {
	return err != nil && strings.Contains(err.Error(), "cmd.exe would interpret")
}
