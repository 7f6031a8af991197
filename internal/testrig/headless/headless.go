// Package headless gives tests the real orca command, and hosts that it serves.
package headless

import (
	"bufio"
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v3/process"

	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/built"
	"orca/internal/testrig/realagent"
)

// programVariable names the binary under test. Set it to test one that is already built.
const programVariable = "ORCA_TEST_CLI"

// Patience is how long a test waits for what must happen.
const Patience = time.Minute

// Main is for TestMain: os.Exit(headless.Main(m)). It builds cmd/orca while it
// still has the user's Go environment, then runs the tests under
// [realagent.Isolate]. The test binary is also the agent [actor.Name].
func Main(m *testing.M) int {
	actor.TakeOver()
	flag.Parse()
	return Built(func() int { return realagent.Isolate(m.Run) })
}

// Built is for a TestMain that is another rig's. It runs that with cmd/orca built.
func Built(run func() int) int { return built.With("orca", programVariable, run) }

// Program returns the path of the orca command.
func Program() string { return os.Getenv(programVariable) }

// Environment is all that the command is given, for a scratch folder.
func Environment(root string) []string {
	return []string{
		"PATH=" + filepath.Dir(Program()) + ":/usr/bin:/bin", "HOME=" + root, "LANG=en_US.UTF-8",
		profile.HeadlessVariable + "=" + filepath.Join(root, "profile"),
		"GORACE=atexit_sleep_ms=0", // or each agent takes a second to exit
	}
}

// Orca is a scratch profile with the actor among its agents, and its host while it has one.
type Orca struct {
	// Root holds the profile and the actors' log. Run chats in it, for [Orca.Survivors].
	Root, Profile string
	Client        *api.Client

	t    testing.TB
	host *exec.Cmd
}

// New returns a profile with no host yet.
func New(t testing.TB) *Orca {
	t.Helper()
	o := &Orca{t: t}
	var err error
	o.Root, err = filepath.EvalSymlinks(t.TempDir())
	o.must(err)
	o.Profile = filepath.Join(o.Root, "profile")
	o.Client = api.NewClient(o.Profile)
	o.must(actor.Install(o.Profile, o.Root))
	t.Cleanup(func() {
		if o.host != nil {
			o.Kill()
		}
		if left := o.Survivors(Patience); left != nil {
			t.Errorf("still running: %q", left)
		}
	})
	return o
}

func (o *Orca) must(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}

func (o *Orca) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(o.t.Context(), Program(), args...)
	cmd.Env, cmd.Dir = Environment(o.Root), o.Root
	return cmd
}

// Result is how a command ended.
type Result struct {
	Exit           int
	Stdout, Stderr string
}

// Run runs the command to its end.
func (o *Orca) Run(args ...string) Result {
	o.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := o.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	o.must(cmd.Start())
	defer time.AfterFunc(Patience, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // the exit code tells
	return Result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// Do runs a command that must succeed, and returns its output.
func (o *Orca) Do(args ...string) string {
	o.t.Helper()
	result := o.Run(args...)
	if result.Exit != 0 {
		o.t.Fatalf("orca %.200q: %+v", args, result)
	}
	return strings.TrimSpace(result.Stdout)
}

// Serve starts a host, and returns its process id once it is ready.
func (o *Orca) Serve() int {
	o.t.Helper()
	host := o.command("serve")
	host.Stderr = os.Stderr
	stdout, err := host.StdoutPipe()
	o.must(err)
	o.must(host.Start())
	o.host = host
	_, err = bufio.NewReader(stdout).ReadString('\n')
	o.must(err)
	return host.Process.Pid
}

// Kill ends the host with SIGKILL. It fails the test if the host had already ended.
func (o *Orca) Kill() {
	o.t.Helper()
	if state := o.end(syscall.SIGKILL); state.Exited() {
		o.t.Errorf("the host had ended by itself: %v", state)
	}
}

// Quit ends the host with SIGTERM.
func (o *Orca) Quit() {
	o.t.Helper()
	if state := o.end(syscall.SIGTERM); !state.Success() {
		o.t.Errorf("the host ended with %v", state)
	}
}

func (o *Orca) end(signal os.Signal) *os.ProcessState {
	host := o.host
	o.host = nil
	_ = host.Process.Signal(signal) // the state tells
	_ = host.Wait()
	return host.ProcessState
}

// Survivors waits up to patience for every process but the host whose working
// folder is in Root to exit, and returns the command lines of those that don't.
// It shares no code or marks with Orca's own way of finding descendants.
func (o *Orca) Survivors(patience time.Duration) []string {
	o.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		var alive []string
		pids, err := process.Pids()
		o.must(err)
		for _, pid := range pids {
			p := process.Process{Pid: pid}
			dir, _ := p.Cwd() // one that has exited has none
			if strings.HasPrefix(dir+"/", o.Root+"/") && (o.host == nil || int(pid) != o.host.Process.Pid) {
				line, _ := p.Cmdline()
				alive = append(alive, line)
			}
		}
		if alive == nil || !time.Now().Before(deadline) {
			return alive
		}
	}
}

// Await fails the test unless the condition comes true.
func (o *Orca) Await(what string, condition func() bool) {
	o.t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			o.t.Fatalf("gave up waiting for %s", what)
		}
	}
}
