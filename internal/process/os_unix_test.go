//go:build unix

package process

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// orcaVariable has the test binary stand in for Orca.
const orcaVariable = "PROCESS_TEST_ORCA"

// playOrca starts each line of its input as a script, and passes on what they print.
func playOrca() {
	for scripts := bufio.NewScanner(os.Stdin); scripts.Scan(); {
		c, err := Start(shell(scripts.Text()))
		if err != nil {
			panic(err)
		}
		go io.Copy(os.Stdout, c.Stdout()) //nolint:errcheck // the test misses what is lost
	}
}

// orca is a process that runs playOrca and leads a process group.
type orca struct {
	*exec.Cmd
	stdin  io.Writer
	stdout io.Reader
}

func startOrca(t *testing.T, program string) orca {
	t.Helper()
	o := orca{Cmd: exec.Command(program)}
	o.Env, o.SysProcAttr = []string{orcaVariable + "=1"}, &syscall.SysProcAttr{Setpgid: true}
	o.stdin, _ = o.StdinPipe()
	o.stdout, _ = o.StdoutPipe()
	if err := o.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(o.kill)
	return o
}

func (o orca) run(script string) { fmt.Fprintln(o.stdin, script) }

func (o orca) kill() {
	_ = o.Process.Kill()
	_ = o.Wait()
}

func send(t *testing.T, p Identity, signal syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(p.PID, signal); err != nil {
		t.Fatal(err)
	}
}

// superviseWith puts another program in our own one's place, and returns the log.
func superviseWith(t testing.TB, program string) *strings.Builder {
	var log strings.Builder
	own, logger := ownProgram, slog.Default()
	t.Cleanup(func() { ownProgram = own; slog.SetDefault(logger) })
	ownProgram = func() (string, error) { return program, nil }
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	return &log
}

func scriptFile(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "script")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOrphanedChildIsAskedAndGivenTimeBeforeItIsKilled(t *testing.T) {
	if testing.Short() {
		t.Skip("waits out the child's time")
	}
	t.Parallel()
	asked := filepath.Join(t.TempDir(), "asked")
	o := startOrca(t, os.Args[0])
	// Its pipes are broken by then, so it mustn't write to them.
	o.run(`trap ': >"` + asked + `"' TERM; echo $PPID; echo $$; exec 2>&-; while :; do sleep 1; done`)
	supervisor, child := announced(t, o.stdout), announced(t, o.stdout)
	died := time.Now()
	o.kill()
	awaitGone(t, child, supervisor)
	if _, err := os.Stat(asked); err != nil || time.Since(died) < 5500*time.Millisecond {
		t.Errorf("killed after %v; asked: %v", time.Since(died), err)
	}
}

func TestIdentityIsTheChildsOwn(t *testing.T) {
	c := mustStart(t, shell(`echo $$; echo $PPID; exec cat`))
	child, supervisor := announced(t, c.Stdout()), announced(t, c.Stdout())
	if child.process() != c.Identity().process() || supervisor.PID == os.Getpid() {
		t.Errorf("identity %+v of %+v under %+v", c.Identity(), child, supervisor)
	}
	c.End(t.Context())
	awaitGone(t, supervisor)
}

func TestChildGetsItsCommandByteForByte(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	args := []string{"", "a\nb", `"%q\`, "\xff\xfe", "日本語", strings.Repeat("long ", 20000)}
	command := shell(`printf '%s\0' "$(pwd -P)" "$TWICE" "$GOMAXPROCS" "$@"`, args...)
	command.Dir, command.Env = dir, []string{"TWICE=first", "TWICE=last"}
	out, _ := io.ReadAll(mustStart(t, command).Stdout())
	if got := strings.Split(string(out), "\x00"); !slices.Equal(got, slices.Concat([]string{dir, "last", ""}, args, []string{""})) {
		t.Errorf("got %.40q", got)
	}
}

func TestSystemsRefusalIsPassedOn(t *testing.T) {
	for want, command := range map[error]Command{
		fs.ErrPermission: {Path: "/etc/passwd"},
		fs.ErrNotExist:   {Path: "/bin/cat", Dir: "/nowhere"},
		syscall.EINVAL:   {Path: "/bin/cat", Args: []string{"\x00"}},
		exec.ErrNotFound: {Path: "no-such-program"},
	} {
		if _, err := Start(command); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if _, err := Start(Command{Path: "/bin/cat", Env: []string{"A=\x00"}}); err == nil {
		t.Error("started without one of its variables")
	}
}

func TestStdoutEndsWhenALiveChildClosesIt(t *testing.T) {
	c := mustStart(t, shell(`exec sleep 600 >&-`))
	if _, err := io.ReadAll(c.Stdout()); err != nil || c.hasExited() {
		t.Errorf("read: %v; exited: %v", err, c.hasExited())
	}
}

func TestChildOfAKilledSupervisorIsAliveUntilItIsEnded(t *testing.T) {
	c := mustStart(t, shell(`trap '' TERM; echo $PPID; exec cat`))
	supervisor := announced(t, c.Stdout())
	send(t, supervisor, syscall.SIGKILL)
	<-c.group.supervisor.Exited()

	fmt.Fprintln(c.Stdin(), "alive")
	if line, _ := bufio.NewReader(c.Stdout()).ReadString('\n'); line != "alive\n" || c.hasExited() {
		t.Errorf("taken for dead: read %q", line)
	}
	if !c.End(expired(t)) || !c.Identity().Gone(t.Context()) {
		t.Error("not gone")
	}
}

func TestChildDoesNotRunOnWithoutItsSupervisor(t *testing.T) {
	for signal, farewell := range map[syscall.Signal]string{
		syscall.SIGKILL: "ended because its supervisor died",
		syscall.SIGTERM: "signal: terminated",
	} {
		c := mustStart(t, shell(`sleep 600 & echo $!; echo $PPID; exec cat`))
		descendant := announced(t, c.Stdout())
		send(t, announced(t, c.Stdout()), signal)
		<-c.Exited()
		if !c.Identity().Gone(t.Context()) || c.Farewell() != farewell {
			t.Errorf("after %v: farewell %q", signal, c.Farewell())
		}
		awaitGone(t, descendant)
	}
}

func TestStoppedSupervisorHoldsNothingUp(t *testing.T) {
	c := mustStart(t, shell(`echo $PPID; exec cat`))
	send(t, announced(t, c.Stdout()), syscall.SIGSTOP)
	if !c.End(t.Context()) {
		t.Error("no proof")
	}
}

func TestStartWithNoSupervisorIsLogged(t *testing.T) {
	for name, program := range map[string]string{
		"removed":         "/nowhere",
		"broken":          scriptFile(t, "exit 1"),
		"another version": scriptFile(t, "echo supervisor 0 >&7; exec sleep 600"),
	} {
		t.Run(name, func(t *testing.T) {
			log := superviseWith(t, program)
			out, _ := io.ReadAll(mustStart(t, shell(`printf $PPID`)).Stdout())
			if string(out) != strconv.Itoa(os.Getpid()) || !strings.Contains(log.String(), "no supervisor") {
				t.Errorf("parent %q, log %q", out, log)
			}
		})
	}
}

func TestSupervisorStartsBeforeTheLargePackages(t *testing.T) {
	t.Setenv("GODEBUG", "inittrace=1")
	c := mustStart(t, shell(`exit`))
	<-c.Exited()
	trace := c.Farewell()
	if !strings.Contains(trace, "init os @") || strings.Contains(trace, "init path/filepath @") || strings.Contains(trace, "init regexp") {
		t.Errorf("initialised:\n%s", trace)
	}
}
