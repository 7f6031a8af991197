package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// processCPU is how long a process's living threads have run. Go keeps its threads.
func processCPU(pid int) (total time.Duration) {
	for _, path := range get(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))) {
		if stat, err := os.ReadFile(path); err == nil {
			total += ran(stat)
		}
	}
	return total
}

func ran(schedstat []byte) time.Duration {
	nanoseconds, _, _ := strings.Cut(string(schedstat), " ")
	return time.Duration(get(strconv.ParseInt(nanoseconds, 10, 64)))
}

// pss is a process's proportional share of memory, in bytes.
func pss(pid int) int64 { return procField(pid, "smaps_rollup", "Pss:") << 10 }

func procField(pid int, file, name string) int64 {
	_, rest, _ := strings.Cut(string(get(os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file)))), name)
	var value int64
	get(fmt.Sscan(rest, &value))
	return value
}

func loadAverage() string {
	all, _ := os.ReadFile("/proc/loadavg") // it is only logged
	lastMinute, _, _ := strings.Cut(string(all), " ")
	return lastMinute
}
