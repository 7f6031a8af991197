package supervisor

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// OwnProgram is the path that starts this binary again. It still does after
// an upgrade has replaced or removed the file.
func OwnProgram() (string, error) { return "/proc/self/exe", nil }

// ChildAttributes give a child a session of its own, and have it asked to exit
// when the thread that started it ends.
func ChildAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
}

// prepare makes this process the parent of each descendant that loses its own,
// whatever that has done to its session and environment.
func prepare() error {
	_ = os.WriteFile("/proc/self/comm", []byte(arguments[0]), 0) // or ps calls it "exe"
	return os.NewSyscallError("prctl", unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
}
