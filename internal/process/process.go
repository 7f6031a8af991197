// Package process starts programs, and ends them with all that they started.
package process

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Command is a program to run. No shell ever sees it.
type Command struct {
	Path string
	Args []string
	Env  []string // the whole environment: nothing is inherited
	Dir  string
	// Merged sends its stderr into its stdout, in the order written.
	Merged bool
}

// Child is a program that Start started.
type Child struct {
	identity Identity
	stdin    *os.File
	stdout   *output
	stderr   Tail
	group    group

	exited chan struct{}
	status exit // set before exited is closed

	ending sync.Mutex
	ended  bool
}

// exit is how a child ended.
type exit struct {
	text    string
	success bool
}

// Start starts a program that won't outlive this process, however that dies,
// and whose descendants won't outlive it. It adds one variable to the
// environment, which marks the descendants that lose their parents.
func Start(command Command) (*Child, error) {
	mark := "ORCA_PROCESS_" + rand.Text() + "=1"
	command.Env = append(slices.Clip(command.Env), mark)
	return start(command, mark)
}

// start starts a program. One with no mark gets no supervisor.
func start(command Command, mark string) (*Child, error) {
	command, err := runnable(command)
	if err != nil {
		return nil, err
	}
	pipes, err := openPipes()
	if err != nil {
		return nil, err
	}
	defer pipes.theirs.close()

	cmd := Prepare(context.Background(), command.Path, command.Args...)
	cmd.Dir = command.Dir
	cmd.Env = append([]string{}, command.Env...) // nil would inherit ours
	cmd.Stdin, cmd.Stdout, cmd.Stderr = pipes.theirs.stdin, pipes.theirs.stdout, pipes.theirs.stderr
	if command.Merged {
		cmd.Stderr = cmd.Stdout
	}

	c := &Child{stdin: pipes.ours.stdin, stdout: newOutput(pipes.ours.stdout), exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the thread that forked ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		var err error
		c.identity, err = c.group.start(cmd, mark)
		started <- err
		if err == nil {
			c.wait(cmd, newOutput(pipes.ours.stderr))
		}
	}()
	if err := <-started; err != nil {
		pipes.ours.close()
		return nil, fmt.Errorf("start program: %w", err)
	}
	return c, nil
}

// startOwn runs launch, which starts cmd as a child of this very process. It
// leaves nothing running when it fails.
func startOwn(cmd *exec.Cmd, mark string, launch func() error) (p Identity, err error) {
	if err = launch(); err == nil {
		p, err = identify(cmd.Process.Pid, mark)
	}
	if err != nil && cmd.Process != nil {
		_ = cmd.Process.Kill() // err says more than either of these could
		_ = cmd.Wait()
	}
	return p, err
}

func waitOwn(cmd *exec.Cmd) exit {
	err := cmd.Wait()
	return exit{text: cmd.ProcessState.String(), success: err == nil}
}

func (c *Child) wait(cmd *exec.Cmd, stderr *output) {
	var draining sync.WaitGroup
	draining.Go(func() { _, _ = io.Copy(&c.stderr, stderr) }) // a short tail is the only harm
	c.status = c.group.wait(cmd, c.identity)
	c.stdin.Close()
	c.stdout.writerExited()
	stderr.writerExited()
	draining.Wait()
	close(c.exited)
}

// Stdin is the child's input. A write fails once the child has exited.
func (c *Child) Stdin() io.Writer { return c.stdin }

// CloseStdin ends the child's input.
func (c *Child) CloseStdin() { c.stdin.Close() }

// Succeeded reports whether the child has exited with status 0.
func (c *Child) Succeeded() bool { return c.hasExited() && c.status.success }

// Stdout ends once the child has exited and all that it wrote is read, even
// if a descendant still holds the pipe.
func (c *Child) Stdout() io.Reader { return c.stdout }

// Identity names the child to a later run of Orca.
func (c *Child) Identity() Identity { return c.identity }

// Exited is closed once the child has exited.
func (c *Child) Exited() <-chan struct{} { return c.exited }

// End ends the child as [Identity.End] does. After the child's own exit it
// returns once the descendants are gone too. It may be called again.
func (c *Child) End(ctx context.Context) (gone bool) {
	c.ending.Lock()
	defer c.ending.Unlock()
	if !c.ended {
		c.group.end(ctx, c)
		c.ended = c.hasExited()
	}
	return c.ended
}

func (c *Child) hasExited() bool {
	select {
	case <-c.exited:
		return true
	default:
		return false
	}
}

// Farewell returns the last of the child's stderr as plain text, below its
// exit status if it has exited.
func (c *Child) Farewell() string {
	if !c.hasExited() {
		return c.stderr.String()
	}
	return strings.TrimSpace(c.status.text + "\n" + c.stderr.String())
}

// MaxOutput is the most that Output takes from a program, in bytes.
const MaxOutput = 4 << 20

// ErrTooMuchOutput says that a program wrote more than MaxOutput.
var ErrTooMuchOutput = errors.New("the program wrote too much")

// Output runs the program to its end with no input and returns its stdout,
// also when it fails. If ctx ends first the program is killed with its
// descendants. Otherwise they are left running.
func Output(ctx context.Context, command Command) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c, err := start(command, "")
	if err != nil {
		return nil, err
	}
	c.stdin.Close()
	defer c.stdout.file.Close()

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var out []byte
	read := make(chan struct{})
	go func() {
		defer close(read)
		var err error
		out, err = io.ReadAll(io.LimitReader(c.stdout, MaxOutput+1))
		if len(out) > MaxOutput {
			out, err = out[:MaxOutput], ErrTooMuchOutput
		}
		if err != nil {
			cancel(err)
		}
	}()
	select {
	case <-c.exited:
	case <-ctx.Done():
		if !c.End(ctx) {
			return nil, context.Cause(ctx)
		}
	}
	<-read
	if ctx.Err() != nil {
		return out, context.Cause(ctx)
	}
	if !c.status.success {
		return out, errors.New(c.Farewell())
	}
	return out, nil
}
