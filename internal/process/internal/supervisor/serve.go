//go:build unix

package supervisor

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"orca/internal/process/internal/family"
)

func init() {
	if !slices.Equal(os.Args, arguments) {
		return
	}
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, "supervisor:", err)
		syscall.Exit(1)
	}
	syscall.Exit(0) // os.Exit takes a second under the race detector
}

// serve is the supervisor's life. As part of an initialiser it stays on the
// main thread, which the child's parent-death signal depends on.
func serve() error {
	for fd := childStdin; fd <= reportsFD; fd++ {
		syscall.CloseOnExec(fd)
	}
	orders, reports := bufio.NewReader(os.NewFile(ordersFD, "orders")), os.NewFile(reportsFD, "reports")
	self, err := family.Identify(os.Getpid())
	if err := errors.Join(err, prepare()); err != nil {
		return err
	}
	// A report fails only when Orca is dead, which the orders show.
	fmt.Fprint(reports, greeting)
	order, err := decodeOrder(orders)
	if err != nil {
		return fmt.Errorf("read order: %w", err)
	}

	// Never undone, so that a second signal can't cut the ending short.
	signalled := make(chan os.Signal, 1)
	signal.Notify(signalled, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	child, err := startChild(order)
	var errno syscall.Errno
	if err != nil && !errors.As(err, &errno) {
		return err
	}
	fmt.Fprintln(reports, uint(errno), child.PID, child.Started)
	if err != nil {
		return nil
	}
	return watch(&family.Family{Root: child, Mark: order.Mark, Adopter: self}, orders, reports, signalled)
}

// watch ends the family once its root exits, the orders end or a signal comes.
func watch(all *family.Family, orders io.Reader, reports io.Writer, signalled <-chan os.Signal) error {
	running, end := context.WithCancel(context.Background())
	defer end()
	var exited, childless atomic.Bool
	go func() {
		reap(all.Root.PID, func(status syscall.WaitStatus) {
			fmt.Fprintln(reports, uint32(status))
			exited.Store(true)
			end()
		})
		childless.Store(true)
	}()
	go func() {
		_, _ = io.Copy(io.Discard, orders) // an error means what the end does
		end()
	}()
	time.AfterFunc(100*time.Millisecond, shrink) // once those two are waiting
	select {
	case <-running.Done():
	case <-signalled:
	}
	if err := all.End(context.Background(), exited.Load); err != nil || childless.Load() {
		return err
	}
	// A listing can miss a process that forks and exits. Having no child is proof.
	return all.Kill(childless.Load)
}

func startChild(order Order) (family.Process, error) {
	pid, err := syscall.ForkExec(order.Path, order.Args, &syscall.ProcAttr{
		Dir:   order.Dir,
		Env:   order.Env,
		Files: []uintptr{childStdin, childStdout, childStderr},
		Sys:   ChildAttributes(),
	})
	for fd := childStdin; fd <= childStderr; fd++ {
		_ = syscall.Close(fd) // so that Orca notices when the child closes its own
	}
	if err != nil {
		return family.Process{}, err
	}
	return family.Identify(pid)
}

// reap waits for every child, the adopted too, until there is none.
func reap(child int, exited func(syscall.WaitStatus)) {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		if err != nil && !errors.Is(err, syscall.EINTR) {
			return
		}
		if pid == child {
			child = 0 // an adopted one may get the id next
			exited(status)
		}
	}
}
