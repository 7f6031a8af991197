package remote

import (
	"bufio"
	"context"
	"errors"
	"net"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"orca/internal/process"
)

// exitLimit is how long a command has to exit, once it is asked to or its output has ended.
const exitLimit = time.Second

// stream is a running command's input and output as a connection.
//
// It is not a [process.Child], which can't ask on the terminal, and which
// would end the host that a command on this machine has started.
type stream struct {
	stdin, stdout *os.File
	output        *bufio.Reader // of stdout
	stderr        process.Tail
	stop          context.CancelFunc

	hungUp atomic.Bool // the output ended before Close
	exited chan struct{}
	status int // set before exited is closed
}

func start(path string, args, environment []string, prompt bool) (*stream, error) {
	theirInput, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	stdout, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close())
	}
	defer theirOutput.Close()

	ctx, stop := context.WithCancel(context.Background())
	s := &stream{stdin: stdin, stdout: stdout, output: bufio.NewReaderSize(stdout, 64<<10), stop: stop, exited: make(chan struct{})}
	cmd := process.Prepare(ctx, path, args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = environment, theirInput, theirOutput, &s.stderr, exitLimit
	confine(cmd, prompt)
	context.AfterFunc(ctx, s.closePipes)
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // Linux sends the parent-death signal when the thread that forked ends
		defer runtime.UnlockOSThread()
		defer close(s.exited)
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() // the status tells
			s.status = cmd.ProcessState.ExitCode()
		}
	}()
	if err := <-started; err != nil {
		stop()
		return nil, err
	}
	return s, nil
}

func (s *stream) closePipes() {
	s.stdin.Close()
	s.stdout.Close()
}

func (s *stream) Read(p []byte) (int, error) {
	n, err := s.output.Read(p)
	s.note(err)
	return n, err
}

func (s *stream) Write(p []byte) (int, error) {
	n, err := s.stdin.Write(p)
	s.note(err)
	return n, err
}

// note gives a command that has hung up the time to say why.
func (s *stream) note(err error) {
	if err == nil || errors.Is(err, os.ErrClosed) {
		return
	}
	s.hungUp.Store(true)
	select {
	case <-s.exited:
	case <-time.After(exitLimit):
	}
}

// Close returns once the command has exited.
func (s *stream) Close() error {
	s.stop()
	<-s.exited
	return nil
}

// Farewell is the last that a command said before it hung up.
func (s *stream) Farewell() string {
	if !s.hungUp.Load() {
		return ""
	}
	return s.stderr.String()
}

func (*stream) LocalAddr() net.Addr  { return &net.UnixAddr{Net: "stdio"} }
func (*stream) RemoteAddr() net.Addr { return &net.UnixAddr{Net: "stdio"} }

// Pipes on Windows have no deadlines. The client's pings take their place.

func (*stream) SetDeadline(time.Time) error      { return nil }
func (*stream) SetReadDeadline(time.Time) error  { return nil }
func (*stream) SetWriteDeadline(time.Time) error { return nil }
