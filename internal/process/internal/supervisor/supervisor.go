//go:build unix

package supervisor

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"orca/internal/process/internal/family"
)

// answerLimit is how long a supervisor may take to greet, and to start its child.
const answerLimit = 10 * time.Second

// Supervisor is Orca's side of one supervisor process.
type Supervisor struct {
	Process family.Process

	handle          *os.Process
	orders, reports *os.File
	lines           *bufio.Reader // of reports
	exited          chan struct{}
}

// Start starts program as a supervisor whose child will have these files.
// Nothing else has been started when it fails.
func Start(program string, stdin, stdout, stderr *os.File) (*Supervisor, error) {
	s := &Supervisor{exited: make(chan struct{})}
	if err := s.spawn(program, stdin, stdout, stderr); err != nil {
		s.Close()
		return nil, fmt.Errorf("start supervisor: %w", err)
	}
	var err error
	s.Process, err = family.Identify(s.handle.Pid)
	go func() {
		defer close(s.exited)
		_, _ = s.handle.Wait() // its reports say all that matters
	}()
	if err == nil {
		err = s.greeted()
	}
	if err != nil {
		_ = s.handle.Kill() // fails only when it has exited
		s.Close()
		return nil, fmt.Errorf("greet supervisor: %w", err)
	}
	return s, nil
}

func (s *Supervisor) spawn(program string, stdin, stdout, stderr *os.File) error {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer null.Close()
	var orders, reports *os.File
	if orders, s.orders, err = os.Pipe(); err != nil {
		return err
	}
	defer orders.Close()
	if s.reports, reports, err = os.Pipe(); err != nil {
		return err
	}
	defer reports.Close()
	s.lines = bufio.NewReader(s.reports)
	// It has our environment, which the loader may need, and not the child's.
	s.handle, err = os.StartProcess(program, arguments, &os.ProcAttr{
		Env: append([]string{"GOMAXPROCS=1"}, os.Environ()...),
		Files: []*os.File{
			null, null, stderr,
			childStdin: stdin, childStdout: stdout, childStderr: stderr, ordersFD: orders, reportsFD: reports,
		},
		Sys: &syscall.SysProcAttr{Setsid: true},
	})
	return err
}

func (s *Supervisor) greeted() error {
	_ = s.reports.SetReadDeadline(time.Now().Add(answerLimit)) // a pipe always takes one
	line, err := s.lines.ReadString('\n')
	if err == nil && line != greeting {
		return fmt.Errorf("another version answered %q", line)
	}
	return err
}

// Run has the supervisor start its child. The error is an [os.PathError] if
// the system refused. After any other the child may be running.
func (s *Supervisor) Run(order Order) (child family.Process, err error) {
	deadline := time.Now().Add(answerLimit)
	err = errors.Join(s.orders.SetWriteDeadline(deadline), s.reports.SetReadDeadline(deadline))
	if err == nil {
		_, err = io.WriteString(s.orders, order.encode())
	}
	var errno uint
	if err == nil {
		_, err = fmt.Fscanln(s.lines, &errno, &child.PID, &child.Started)
	}
	if err != nil {
		return family.Process{}, fmt.Errorf("ask supervisor: %w", err)
	}
	if errno != 0 {
		return family.Process{}, &os.PathError{Op: "fork/exec", Path: order.Path, Err: syscall.Errno(errno)}
	}
	return child, s.reports.SetReadDeadline(time.Time{})
}

// ChildExit waits for the child to exit. An error means that the supervisor
// died first.
func (s *Supervisor) ChildExit() (syscall.WaitStatus, error) {
	var status uint32
	_, err := fmt.Fscanln(s.lines, &status)
	return syscall.WaitStatus(status), err
}

// Wake continues a supervisor that somebody has stopped.
func (s *Supervisor) Wake() {
	_ = s.handle.Signal(syscall.SIGCONT) // fails only when it has exited
}

// Close is, to the supervisor, the same as Orca's death.
func (s *Supervisor) Close() {
	s.orders.Close()
	s.reports.Close()
}

// Exited is closed once the supervisor itself has exited.
func (s *Supervisor) Exited() <-chan struct{} { return s.exited }
