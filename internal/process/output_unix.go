//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"
)

// maxPipe is the most that a pipe can hold.
const maxPipe = 1 << 20

// output reads a pipe that descendants may hold open, or flood, after the
// child has exited.
type output struct {
	file *os.File
	left int // of what the child can have left in the pipe
}

func newOutput(file *os.File) *output { return &output{file: file, left: maxPipe} }

// writerExited wakes the reader, which from then on never waits.
func (o *output) writerExited() {
	_ = o.file.SetReadDeadline(time.Now()) // fails only when the pipe was read to its end
}

func (o *output) Read(p []byte) (int, error) {
	n, err := o.file.Read(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		n, err = o.readLeft(p)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, os.ErrClosed) {
		o.file.Close()
		return n, io.EOF
	}
	return n, err
}

func (o *output) readLeft(p []byte) (n int, err error) {
	raw, err := o.file.SyscallConn()
	if err != nil {
		return 0, err
	}
	// The pipe is non-blocking, so this fails just when it is empty.
	err = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), p[:min(len(p), o.left)]) })
	if err != nil || n <= 0 {
		return 0, io.EOF
	}
	o.left -= n
	return n, nil
}
