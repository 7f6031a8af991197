package family

import (
	"bytes"

	"golang.org/x/sys/unix"
)

// Boot is empty: a start time is a date, fixed when the process starts.
func Boot() (string, error) { return "", nil }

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
		Process: Process{PID: pid, Started: uint64(found[0].Proc.P_starttime.Nano())},
		parent:  int(found[0].Eproc.Ppid),
		session: session,
		exited:  found[0].Proc.P_stat == zombie,
	}, nil
}

func pids() (all []int32, err error) {
	found, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	for i := range found {
		all = append(all, found[i].Proc.P_pid)
	}
	return all, err
}

func carries(pid int, mark string) bool {
	argsAndEnv, err := unix.SysctlRaw("kern.procargs2", pid)
	return err == nil && bytes.Contains(argsAndEnv, []byte("\x00"+mark+"\x00"))
}
