package process

import (
	"bytes"
	"syscall"

	"golang.org/x/sys/unix"
)

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// bootID isn't needed: a start time is a date, fixed when the process starts.
func bootID() (string, error) { return "", nil }

func inspect(pid int) (entry, error) {
	found, err := unix.SysctlKinfoProcSlice("kern.proc.pid", pid)
	if err != nil {
		return entry{}, err
	}
	if len(found) == 0 {
		return entry{}, errNoProcess
	}
	const zombie = 5
	session, _ := unix.Getsid(pid) // a zombie has none
	return entry{
		pid:     pid,
		parent:  int(found[0].Eproc.Ppid),
		session: session,
		started: uint64(found[0].Proc.P_starttime.Nano()),
		exited:  found[0].Proc.P_stat == zombie,
	}, nil
}

func carries(pid int, mark string) bool {
	argsAndEnv, err := unix.SysctlRaw("kern.procargs2", pid)
	return err == nil && bytes.Contains(argsAndEnv, []byte("\x00"+mark+"\x00"))
}
