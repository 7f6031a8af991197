package xvfb

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A thread or a process may end at any moment, and then counts for nothing.

func (p *Program) pid() string { return strconv.Itoa(p.child.Identity().PID) }

// eachThread returns a file of each thread of a process.
func eachThread(pid, name string) (files [][]byte) {
	paths, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", name))
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil {
			files = append(files, data)
		}
	}
	return files
}

func timeOnCPU(schedstat []byte) (used time.Duration) {
	_, _ = fmt.Sscan(string(schedstat), &used)
	return used
}

// UITime returns the CPU time of the main thread, which is Fyne's UI thread.
func (p *Program) UITime() time.Duration {
	schedstat, _ := os.ReadFile(filepath.Join("/proc", p.pid(), "task", p.pid(), "schedstat"))
	return timeOnCPU(schedstat)
}

// CPUTime returns the CPU time of all the program's threads.
func (p *Program) CPUTime() (used time.Duration) {
	for _, schedstat := range eachThread(p.pid(), "schedstat") {
		used += timeOnCPU(schedstat)
	}
	return used
}

// busy reports whether a thread runs, or waits to.
func (p *Program) busy() bool {
	for _, stat := range eachThread(p.pid(), "stat") {
		if bytes.Contains(stat, []byte(") R ")) {
			return true
		}
	}
	return false
}

// Memory returns the proportional set size, in bytes, of the program and so
// many generations of its descendants.
func (p *Program) Memory(generations int) int64 { return memory(p.pid(), generations) }

func memory(pid string, generations int) (size int64) {
	rollup, _ := os.ReadFile(filepath.Join("/proc", pid, "smaps_rollup"))
	_, line, _ := strings.Cut(string(rollup), "\nPss:")
	_, _ = fmt.Sscan(line, &size)
	size <<= 10
	if generations > 0 {
		for child := range bytes.FieldsSeq(bytes.Join(eachThread(pid, "children"), nil)) {
			size += memory(string(child), generations-1)
		}
	}
	return size
}
