package awake

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"go.uber.org/goleak"
)

const busVariable = "DBUS_SYSTEM_BUS_ADDRESS"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// inhibitor is a request that the fake logind got.
type inhibitor struct {
	what, mode string
	// The pipe's ends: ours reads to its end once every copy of theirs is closed.
	ours, theirs *os.File
}

// logind passes each request to the test, and answers when the test lets it.
type logind struct {
	asked  chan inhibitor
	answer chan *dbus.Error
}

func (l logind) Inhibit(what, _, _, mode string) (dbus.UnixFD, *dbus.Error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return 0, dbus.MakeFailedError(err)
	}
	fd := dbus.UnixFD(theirs.Fd())
	l.asked <- inhibitor{what, mode, ours, theirs}
	return fd, <-l.answer
}

// startLogind makes a bus of the test's own the system bus.
func startLogind(t *testing.T) (logind, *dbus.Conn) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "bus.conf")
	err := os.WriteFile(config, []byte(`<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600)
	check(t, err)
	daemon := exec.Command("dbus-daemon", "--config-file", config, "--print-address", "--nofork")
	stdout, _ := daemon.StdoutPipe()
	check(t, daemon.Start())
	t.Cleanup(func() { _ = daemon.Process.Signal(os.Interrupt); _ = daemon.Wait() })
	var address string
	_, err = fmt.Fscanln(stdout, &address)
	check(t, err)
	t.Setenv(busVariable, address)

	bus, err := dbus.Connect(address)
	check(t, err)
	l := logind{make(chan inhibitor, 1), make(chan *dbus.Error)}
	t.Cleanup(func() { close(l.answer); bus.Close() })
	check(t, bus.Export(l, "/org/freedesktop/login1", "org.freedesktop.login1.Manager"))
	_, err = bus.RequestName("org.freedesktop.login1", 0)
	check(t, err)
	return l, bus
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// grant answers the next request, and returns once the asker has hung up.
func (l logind) grant(t *testing.T, bus *dbus.Conn) inhibitor {
	t.Helper()
	i := <-l.asked
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	defer bus.RemoveSignal(signals)
	check(t, bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged")))
	l.answer <- nil
	for signal := range signals {
		if len(signal.Body) == 3 && signal.Body[2] == "" {
			break
		}
	}
	i.theirs.Close()
	return i
}

func (i inhibitor) held(t *testing.T) bool {
	t.Helper()
	raw, err := i.ours.SyscallConn()
	check(t, err)
	check(t, raw.Control(func(fd uintptr) { _, err = syscall.Read(int(fd), make([]byte, 1)) }))
	return errors.Is(err, syscall.EAGAIN)
}

func (i inhibitor) awaitRelease(t *testing.T) {
	t.Helper()
	check(t, i.ours.SetReadDeadline(time.Now().Add(30*time.Second)))
	_, err := io.ReadAll(i.ours)
	check(t, err)
}

func TestIdleSleepIsInhibitedWhileOn(t *testing.T) {
	l, bus := startLogind(t)
	var k Keeper
	defer k.Close()
	for range 2 {
		k.Set(true)
		k.Set(true)
		i := l.grant(t, bus)
		if i.what != "idle" || i.mode != "block" || !i.held(t) {
			t.Errorf("asked for %q, %q; held: %v", i.what, i.mode, i.held(t))
		}
		k.Set(false)
		i.awaitRelease(t)
	}
	if len(l.asked) > 0 {
		t.Error("asked twice for one hold")
	}
}

func TestCloseLetsGoForGoodThoughAChildRuns(t *testing.T) {
	l, bus := startLogind(t)
	var k Keeper
	k.Set(true)
	i := l.grant(t, bus)
	child := exec.Command("cat")
	stdin, _ := child.StdinPipe()
	stdout, _ := child.StdoutPipe()
	check(t, child.Start())
	defer func() { stdin.Close(); _ = child.Wait() }()
	fmt.Fprintln(stdin) // its echo shows that it is past exec
	_, _ = bufio.NewReader(stdout).ReadByte()

	k.Close()
	k.Set(true)
	if i.held(t) || k.stop != nil {
		t.Error("held after Close")
	}
}

func TestSilentLogindHoldsNothingUp(t *testing.T) {
	l, _ := startLogind(t)
	var k Keeper
	k.Set(true)
	<-l.asked
	k.Set(false)
	k.Close()
	l.answer <- nil // it was still waiting to answer
}

func TestFailureIsLoggedOnce(t *testing.T) {
	t.Setenv(busVariable, "unix:path="+filepath.Join(t.TempDir(), "none"))
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	var k Keeper
	for range 3 {
		k.Set(true)
		k.holding.Wait()
		k.Set(false)
	}
	var callers sync.WaitGroup
	for n := range 8 {
		callers.Go(func() { k.Set(n%2 == 0) })
	}
	callers.Go(k.Close)
	callers.Wait()
	if strings.Count(log.String(), "\n") != 1 {
		t.Errorf("logged %q", &log)
	}
}
