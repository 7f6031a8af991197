package family

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// Boot names this boot, which start times count from.
var Boot = sync.OnceValues(func() (string, error) {
	id, err := os.ReadFile("/proc/sys/kernel/random/boot_id")
	return string(bytes.TrimSpace(id)), err
})

// inspect reads the start time in ticks since boot. The one that gopsutil
// gives is a date, which moves when the clock is set.
func inspect(pid int) (entry, error) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESRCH) {
		return entry{}, errNoProcess
	} else if err != nil {
		return entry{}, err
	}
	// These count from behind the program's name, which may hold anything.
	const state, parent, session, threads, started = 0, 1, 3, 17, 19
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= started {
		return entry{}, fmt.Errorf("inspect process %d: %d fields", pid, len(fields))
	}
	// The first thread shows as a zombie while the others still run.
	zombie := fields[state] == "Z" && (fields[threads] == "0" || fields[threads] == "1")
	e := entry{Process: Process{PID: pid}, exited: zombie || fields[state] == "X"}
	_, err = fmt.Sscan(fields[parent]+" "+fields[session]+" "+fields[started], &e.parent, &e.session, &e.Started)
	return e, err
}

func pids() (all []int32, err error) {
	names, err := os.ReadDir("/proc")
	for _, name := range names {
		if pid, err := strconv.ParseInt(name.Name(), 10, 32); err == nil {
			all = append(all, int32(pid))
		}
	}
	return all, err
}

func carries(pid int, mark string) bool {
	env, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return err == nil && slices.Contains(strings.Split(string(env), "\x00"), mark)
}
