package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"orca/chat"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/sshd"
)

// laptop is a machine whose commands reach another through ssh.
type laptop struct {
	*testing.T
	*sshd.Server
	home string
}

func newLaptop(t *testing.T) *laptop { return &laptop{t, sshd.New(t), t.TempDir()} }

func (l *laptop) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

// output is what a running command has printed so far.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type running struct {
	*exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr output
}

// start runs a command with ORCA_HOST set.
func (l *laptop) start(args ...string) *running {
	l.Helper()
	ctx, cancel := context.WithTimeout(l.Context(), headless.Patience)
	r := &running{Cmd: exec.CommandContext(ctx, headless.Program(), args...)}
	r.Env = append(headless.Environment(l.home), "PATH="+l.Bin, hostVariable+"="+sshd.Name)
	r.Dir, r.Stdout, r.Stderr = l.home, &r.stdout, &r.stderr
	var err error
	r.stdin, err = r.StdinPipe()
	l.must(err)
	l.must(r.Start())
	l.Cleanup(func() {
		cancel()
		r.result()
	})
	return r
}

func (r *running) result() headless.Result {
	_ = r.Wait() // the exit code tells
	return headless.Result{Exit: r.ProcessState.ExitCode(), Stdout: r.stdout.String(), Stderr: r.stderr.String()}
}

func (l *laptop) do(args ...string) string {
	l.Helper()
	result := l.start(args...).result()
	if result.Exit != 0 {
		l.Fatalf("orca %q: %+v", args, result)
	}
	return strings.TrimSpace(result.Stdout)
}

func (l *laptop) sees(o *output, text string) {
	l.Helper()
	l.Far.Await(text, func() bool { return strings.Contains(o.String(), text) })
}

// texts returns the text of each item of a kind, as the far machine has them.
func (l *laptop) texts(id string, kind chat.Kind) (texts []string) {
	l.Helper()
	var shown struct{ Items []chat.Item }
	l.must(json.Unmarshal([]byte(l.Far.Do("chat", "show", id, "--json")), &shown))
	for _, item := range shown.Items {
		if item.Kind == kind {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

const cutAndMended = "Can’t reach farbox. Reconnecting…\nConnected to farbox again.\n"

func TestReplyCutMidwayEndsWithTheSameTranscriptOnBothSides(t *testing.T) {
	l := newLaptop(t)
	id := l.do("--host", sshd.Name, "chat", "new", "--agent", "actor", "--dir", "~")
	open := func(gate string) { l.must(os.WriteFile(filepath.Join(l.Far.Root, gate), nil, 0o600)) }
	send := l.start("chat", "send", id, "--wait", "stream 20\nsay before\nawait "+l.Far.Root+"/cut\nstream 20\nsay unheard\nawait "+l.Far.Root+"/mended\nsay after")
	l.sees(&send.stdout, "before")
	ps := l.start("worktree", "ps", "--watch", "--json")
	l.sees(&ps.stdout, `"status":"working"`)

	l.Down()
	l.sees(&send.stderr, "Can’t reach")
	open("cut")
	l.Far.Await("the agent to go on alone", func() bool { return strings.Contains(strings.Join(l.texts(id, chat.KindReply), ""), "unheard") })
	l.Up()
	l.sees(&send.stdout, "unheard")
	open("mended")

	got, there := send.result(), l.texts(id, chat.KindReply)
	if len(there) != 1 || !strings.HasSuffix(there[0], "after") || got != (headless.Result{Stdout: there[0] + "\n", Stderr: cutAndMended}) {
		t.Errorf("printed %+v\nof %q", got, there)
	}
	if here, there := l.do("chat", "show", id), l.Far.Do("chat", "show", id); here != there {
		t.Errorf("here:\n%s\nthere:\n%s", here, there)
	}
	l.sees(&ps.stdout, `"verdict":"completed"`)
	if lines := strings.Split(ps.stdout.String(), "\n"); len(slices.Compact(slices.Clone(lines))) != len(lines) || !strings.Contains(ps.stderr.String(), `"reconnected"`) {
		t.Errorf("the watch printed %q and %s", lines, &ps.stderr)
	}
	l.must(ps.Process.Kill())
	l.Far.Await("every ssh to end with its command", func() bool {
		_, alive := l.Clients()
		return alive == nil
	})
}

// sendInDoubt starts a send that the host stores, and whose answer is lost.
func (l *laptop) sendInDoubt() (id string, send *running) {
	l.Far.Serve()
	id = l.Far.Do("chat", "new", "--agent", "actor")
	send = l.start("chat", "send", id[:8], "-")
	_, err := io.WriteString(send.stdin, strings.Repeat("x", 128<<10)) // more than a pipe holds, so it has connected
	l.must(err)
	l.Deafen()
	l.must(send.stdin.Close())
	l.Far.Await("the message", func() bool { return l.texts(id, chat.KindMessage) != nil })
	return id, send
}

func TestSendInDoubtIsStoredOnce(t *testing.T) {
	l := newLaptop(t)
	id, send := l.sendInDoubt()
	l.Cut()
	if got := send.result(); got != (headless.Result{Stderr: cutAndMended}) {
		t.Errorf("got %+v", got)
	}
	l.Far.Do("chat", "wait", id)
	if messages := l.texts(id, chat.KindMessage); len(messages) != 1 {
		t.Errorf("%d messages", len(messages))
	}
}

func TestSendThatStaysInDoubtNamesItsClientID(t *testing.T) {
	l := newLaptop(t)
	id, send := l.sendInDoubt()
	l.Far.Quit()
	l.Cut()
	got := send.result()
	_, key, _ := strings.Cut(strings.TrimSpace(got.Stderr), "--client-id ")
	if got.Exit != exitRefused || !strings.Contains(got.Stderr, "The connection to farbox was lost") || key == "" {
		t.Fatalf("got %+v", got)
	}
	l.do("chat", "send", id, "again", "--client-id", key)
	if messages := l.texts(id, chat.KindMessage); len(messages) != 1 {
		t.Errorf("%d messages", len(messages))
	}
}

func TestWaitRidesOutACutAndEndsWhenTheHostStops(t *testing.T) {
	l := newLaptop(t)
	l.Far.Serve()
	id := l.Far.Do("chat", "new", "--agent", "actor")
	l.Far.Do("chat", "send", id, "hang")
	l.must(os.WriteFile(filepath.Join(l.Far.Root, ".login"), []byte(`/usr/bin/mkfifo fifo$$; /usr/bin/tee said <fifo$$ & exec >fifo$$`), 0o600))
	wait := l.start("chat", "wait", id)
	l.Far.Await("the wait to begin", func() bool {
		said, _ := os.ReadFile(filepath.Join(l.Far.Root, "said"))
		return bytes.Contains(said, []byte(`"cursor"`))
	})
	l.Cut()
	l.sees(&wait.stderr, cutAndMended)
	l.Far.Kill()
	if got := wait.result(); got.Exit != exitRefused || !strings.HasSuffix(got.Stderr, "Orca has stopped on farbox. Connect again to start it.\n") {
		t.Errorf("got %+v", got)
	}
}

func TestFoldersAreTheHostsAndPicturesAreOurs(t *testing.T) {
	l := newLaptop(t)
	project := filepath.Join(l.Far.Root, "project")
	git := exec.Command("git", "init", "-q", "-b", "far-branch", project)
	git.Env = headless.Environment(l.home)
	l.must(git.Run())
	var picture bytes.Buffer
	l.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2))))
	l.must(os.WriteFile(filepath.Join(l.home, "shot.png"), picture.Bytes(), 0o600))

	id := l.do("chat", "new", "--agent", "actor", "--dir", "~/project")
	l.do("chat", "send", id, "say seen", "--image", "shot.png")
	for _, want := range [][]string{
		{"3×2", "chat", "show", id},
		{project + "  far-branch", "worktree", "ps"},
		{project, "worktree", "list", "--dir", "project"},
		{" on farbox\n", "doctor"},
		{`"path":"` + l.Far.Profile + `","exists":true,"owner":"serve"`, "doctor", "--json"},
		{id, "__complete", "chat", "close", ""},
	} {
		if got := l.start(want[1:]...).result(); !strings.Contains(got.Stdout, want[0]) {
			t.Errorf("orca %q lacks %q:\n%+v", want[1:], want[0], got)
		}
	}
	if got := l.start("chat", "rewind", id, "999", "again").result(); !strings.Contains(got.Stderr, "orca --host farbox chat show ") {
		t.Errorf("the advice leads to this machine: %+v", got)
	}
	l.do("chat", "close", id)
	if files, _ := os.ReadDir(l.home); len(files) != 1 {
		t.Errorf("this machine now has %v", files)
	}
}

func TestWhatCannotGoToAnotherMachineIsRefusedBeforeSSHRuns(t *testing.T) {
	l := newLaptop(t)
	for _, want := range [][]string{
		{"hostNameInvalid", "--host", "-oProxyCommand=id", "chat", "list"},
		{"hostNameInvalid", "chat", "list", "--host=-Fconfig"},
		{"hostNameInvalid", "chat", "list", "--host", ""},
		{"onlyHere", "--host", sshd.Name, "serve"},
		{"onlyHere", "--host", sshd.Name, "dial-stdio"},
		{"usage", "chat", "new", "--agent", "actor"},
		{"usage", "chat", "adoptable"},
		{"usage", "worktree", "list"},
		{"usage", "worktree", "setup", "make"},
	} {
		if got := l.start(append(want[1:], "--json")...).result(); got.Exit == 0 || !strings.Contains(got.Stderr, `"reason":"`+want[0]+`"`) {
			t.Errorf("orca %q: %+v", want[1:], got)
		}
	}
	if all, _ := l.Clients(); all != nil {
		t.Error("ssh was run")
	}
	l.Down()
	if got := l.start("worktree", "ps", "--watch").result(); got.Exit != exitRefused || !strings.HasPrefix(got.Stderr, "Orca can’t reach farbox.") {
		t.Errorf("a watch of a machine that was never reached: %+v", got)
	}
}
