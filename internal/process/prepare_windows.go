package process

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// adapt gives a console program a console with no window, which its descendants share.
func adapt(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if isBatch(cmd.Path) {
		runWithShell(cmd)
	}
}

// runWithShell names cmd.exe itself. The one that Windows would start runs the
// user's AutoRun command first, and loses the quotes around a path with a
// space as soon as an argument has quotes too.
func runWithShell(cmd *exec.Cmd) {
	words := []string{`"` + cmd.Path + `"`}
	for _, arg := range cmd.Args[1:] {
		words = append(words, syscall.EscapeArg(arg))
	}
	system, err := windows.GetSystemDirectory()
	cmd.Err = cmp.Or(cmd.Err, checkBatch(cmd.Path, cmd.Args[1:]), err)
	cmd.Path, cmd.SysProcAttr.CmdLine = filepath.Join(system, "cmd.exe"), `cmd.exe /d /s /c "`+strings.Join(words, " ")+`"`
}
