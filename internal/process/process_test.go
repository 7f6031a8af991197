//go:build unix

package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	if os.Getenv(orcaVariable) != "" {
		playOrca()
		return
	}
	goleak.VerifyTestMain(m)
}

func shell(script string, args ...string) Command {
	return Command{Path: "/bin/sh", Args: append([]string{"-c", script, "sh"}, args...), Env: []string{"PATH=/usr/bin:/bin"}}
}

func mustStart(t testing.TB, command Command) *Child {
	t.Helper()
	c, err := Start(command)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.End(t.Context()) })
	return c
}

// announced reads the pid that a script printed.
func announced(t *testing.T, stdout io.Reader) Identity {
	t.Helper()
	var pid int
	if _, err := fmt.Fscanln(stdout, &pid); err != nil {
		t.Fatal(err)
	}
	p, err := identify(pid, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.End(t.Context()) })
	return p
}

func TestChildTalksOverItsPipes(t *testing.T) {
	c := mustStart(t, Command{Path: "/bin/cat"})
	fmt.Fprintln(c.Stdin(), "hello")
	if line, _ := bufio.NewReader(c.Stdout()).ReadString('\n'); line != "hello\n" {
		t.Errorf("read %q", line)
	}
	if c.Identity().Gone(t.Context()) {
		t.Error("a running child is gone")
	}
}

func TestEndMayBeCalledFromManyGoroutines(t *testing.T) {
	c := mustStart(t, Command{Path: "/bin/cat"})
	var callers sync.WaitGroup
	for range 6 {
		callers.Go(func() {
			if !c.End(t.Context()) {
				t.Error("not gone")
			}
		})
	}
	callers.Wait()
	if got := c.Farewell(); got != "signal: terminated" {
		t.Errorf("farewell %q: it should have been asked, not killed", got)
	}
}

func TestMissingProgramIsToldApart(t *testing.T) {
	if _, err := Start(Command{Path: t.TempDir() + "/none"}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestPipesEndThoughADescendantHoldsThem(t *testing.T) {
	c := mustStart(t, shell(`exec 3<&0; sleep 600 <&3 & head -c 300000 /dev/zero`))
	if out, err := io.ReadAll(c.Stdout()); len(out) != 300000 || err != nil {
		t.Errorf("read %d bytes, %v", len(out), err)
	}
	if _, err := c.Stdin().Write(make([]byte, 2*maxPipe)); err == nil {
		t.Error("wrote to a child that has exited")
	}
}

func TestLastWordsAreReadAfterTheExit(t *testing.T) {
	c := mustStart(t, shell(`sleep 600 & printf last`))
	<-c.Exited()
	if out, _ := io.ReadAll(c.Stdout()); string(out) != "last" {
		t.Errorf("read %q", out)
	}
}

func TestPipesEndThoughADescendantFloodsThem(t *testing.T) {
	c := mustStart(t, shell(`yes & yes >&2 &`))
	<-c.Exited()
	if n, err := io.Copy(io.Discard, c.Stdout()); n > maxPipe || err != nil {
		t.Errorf("read %d bytes, %v", n, err)
	}
}

func TestFarewellIsAShortPlainTail(t *testing.T) {
	c := mustStart(t, shell(`yes noise | head -c 5000000 >&2; printf '\033[31mbad \377\a key\033[0m\n' >&2; exit 3`))
	<-c.Exited()
	got := c.Farewell()
	if !strings.HasPrefix(got, "exit status 3\n") || !strings.HasSuffix(got, "bad ? key") || len(got) > 2*tailSize {
		t.Errorf("farewell of %d bytes: %q", len(got), got)
	}
}

func TestOutputPassesArgumentsAndNoEnvironmentOfOurs(t *testing.T) {
	args := []string{`a&b "c" %X%`, "$(id)", "", "-n"}
	out, err := Output(t.Context(), shell(`printf '%s\n' "$@"`, args...))
	if got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err != nil || !slices.Equal(got, args) {
		t.Errorf("got %q, %v", got, err)
	}
	if out, err := Output(t.Context(), Command{Path: "/usr/bin/env"}); len(out) > 0 || err != nil {
		t.Errorf("inherited %d bytes, %v", len(out), err)
	}
}

func TestOutputIsReturnedOnFailure(t *testing.T) {
	out, err := Output(t.Context(), shell(`cat; printf out; echo why >&2; exit 1`))
	if string(out) != "out" || err == nil || err.Error() != "exit status 1\nwhy" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestOutputLeavesADaemonRunning(t *testing.T) {
	out, err := Output(t.Context(), shell(`sleep 600 & echo $!`))
	if err != nil {
		t.Fatal(err)
	}
	if announced(t, strings.NewReader(string(out))).Gone(t.Context()) {
		t.Error("the daemon was ended")
	}
}

func TestOutputIsBounded(t *testing.T) {
	if out, err := Output(t.Context(), shell(`yes`)); len(out) != MaxOutput || !errors.Is(err, ErrTooMuchOutput) {
		t.Errorf("got %d bytes, %v", len(out), err)
	}
}

func TestOutputEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Output(ctx, shell(`trap '' TERM; sleep 600`)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
