// Package bench measures the real programs, from outside, on profiles of years
// of use, and holds each figure against its target. It needs Linux.
package bench

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// row is one measurement, which gives one or more lines of the table.
type row struct {
	name    string // for -rows
	measure func(*rig)
}

// Main runs the rows that the command line picks, and returns the exit code.
// A missed target is a result; only a row that can't be measured is a failure.
func Main() int {
	var names []string
	for _, row := range rows {
		names = append(names, row.name)
	}
	cache, _ := os.UserCacheDir() // else the folder is a relative one
	r := &rig{}
	picked := flag.String("rows", strings.Join(names, ","), "the rows to measure")
	flag.BoolVar(&r.small, "small", false, "use small profiles and short runs, for a quick try")
	flag.StringVar(&r.cache, "profiles", filepath.Join(cache, "orca-bench"), "the `folder` that keeps the profiles between runs")
	flag.StringVar(&r.bin, "bin", "", "a `folder` of programs that are already built")
	flag.Parse()
	chosen := strings.Split(*picked, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			log.Printf("no row is named %q: there are %s", name, strings.Join(names, ", "))
			return 2
		}
	}
	if runtime.GOOS != "linux" {
		log.Print("the measurements need Linux")
		return 2
	}
	var stop func()
	r.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := r.attempt(func() { r.run(chosen) }); err != nil {
		log.Print(err)
		return 1
	}
	fmt.Print(r.table)
	if slices.ContainsFunc(r.table, func(l line) bool { return l.verdict == failed }) {
		return 1
	}
	return 0
}

// rig is what a row works with. Its methods end the row when they fail.
type rig struct {
	ctx        context.Context // ends on an interrupt
	small      bool
	cache, bin string
	scratch    string // on the same disk as the profiles
	table      table
	cleanups   []func()
}

func (r *rig) run(chosen []string) {
	r.cache = get(filepath.Abs(r.cache))
	must(os.MkdirAll(r.cache, 0o700))
	r.scratch = get(os.MkdirTemp(r.cache, "run"))
	r.cleanup(func() { _ = os.RemoveAll(r.scratch) })
	for _, row := range rows {
		if !slices.Contains(chosen, row.name) || r.ctx.Err() != nil {
			continue
		}
		began := time.Now()
		if err := r.attempt(func() { row.measure(r) }); err != nil {
			r.add(line{work: row.name, measured: err.Error(), verdict: failed})
		}
		log.Printf("%s took %s at a load average of %s", row.name, time.Since(began).Round(time.Second), loadAverage())
	}
}

// failure is what must panics with.
type failure struct{ error }

func must(err error) {
	if err != nil {
		_, file, number, _ := runtime.Caller(1)
		panic(failure{fmt.Errorf("%s:%d: %w", filepath.Base(file), number, err)})
	}
}

func get[T any](value T, err error) T {
	if err != nil {
		_, file, number, _ := runtime.Caller(1)
		panic(failure{fmt.Errorf("%s:%d: %w", filepath.Base(file), number, err)})
	}
	return value
}

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// attempt runs work and then its cleanups, and returns its failure.
func (r *rig) attempt(work func()) (err error) {
	outer := r.cleanups
	r.cleanups = nil
	defer func() {
		for _, cleanup := range slices.Backward(r.cleanups) {
			cleanup()
		}
		r.cleanups = outer
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// cleanup runs when the row ends, however it does, the last added first.
func (r *rig) cleanup(undo func()) { r.cleanups = append(r.cleanups, undo) }

// scaled picks a count or a duration by the run's scale.
func scaled[T any](r *rig, full, small T) T {
	if r.small {
		return small
	}
	return full
}

// program returns the path of orca or orca-desktop, which it builds at first use.
func (r *rig) program(name string) string { return r.build(name, "orca/cmd/"+name) }

func (r *rig) build(name, source string) string {
	if r.bin != "" {
		return get(filepath.Abs(filepath.Join(r.bin, name)))
	}
	path := filepath.Join(r.scratch, "bin", name)
	if _, err := os.Stat(path); err != nil {
		build := exec.CommandContext(r.ctx, "go", "build", "-o", path, source)
		build.Stderr = os.Stderr
		must(build.Run())
	}
	return path
}

// patience is how long a row waits for what must happen.
const patience = 20 * time.Minute

// await polls, so it is for setting a scene and not for timing one.
func (r *rig) await(what string, condition func() bool) {
	for deadline := time.Now().Add(patience); !condition(); r.sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			failf("gave up waiting for %s", what)
		}
	}
}

func (r *rig) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-r.ctx.Done():
		must(r.ctx.Err())
	}
}
