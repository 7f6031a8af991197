package profile

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"orca/chat"
)

const (
	variable       = "ORCA_TEST_PROFILE"
	holderVariable = "ORCA_TEST_HOLD"
)

func TestMain(m *testing.M) {
	if os.Getenv(holderVariable) == "" {
		m.Run()
		return
	}
	held, err := Acquire(variable)
	fmt.Println(err)
	_, _ = io.Copy(io.Discard, os.Stdin) // until it is killed, or the test ends
	runtime.KeepAlive(held)
}

func acquire(t *testing.T) *Profile {
	t.Helper()
	profile, err := Acquire(variable)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = profile.Release() })
	return profile
}

func wantRefusal(t *testing.T, reason chat.Reason, dir string) {
	t.Helper()
	_, err := Acquire(variable)
	if got := chat.RefusalOf(err); got == nil || got.Reason != reason || got.Facts.Path != dir || got.Facts.Name != variable {
		t.Fatalf("got %+v, want %s", got, reason)
	}
}

func TestLockDiesWithItsOwner(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("深い folder ", 14)+"end")
	t.Setenv(variable, dir)
	owner := exec.CommandContext(t.Context(), os.Args[0])
	owner.Env = []string{variable + "=" + dir, holderVariable + "=1"}
	_, _ = owner.StdinPipe()
	output, _ := owner.StdoutPipe()
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	if said, _ := bufio.NewReader(output).ReadString('\n'); said != "<nil>\n" {
		t.Fatalf("the owner said %q", said)
	}
	wantRefusal(t, chat.ProfileOwned, dir)

	_ = owner.Process.Kill()
	_ = owner.Wait()
	if err := acquire(t).Release(); err != nil {
		t.Fatal(err)
	}
	acquire(t)
}

func TestDefaultIsInTheConfigFolder(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv(variable, "")
	config, _ := os.UserConfigDir()
	if got := acquire(t); got.Custom || got.Dir != filepath.Join(config, "orca-desktop") {
		t.Errorf("got %+v", got)
	}
}

func TestChosenProfileIsAbsoluteAndPrivate(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("here", 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv(variable, "here")
	profile := acquire(t)
	profile.Logger().Info("hello")
	log, _ := os.ReadFile("here/logs/orca.log")
	if !profile.Custom || !filepath.IsAbs(profile.Dir) || !strings.Contains(string(log), "hello") {
		t.Errorf("got %+v and the log %q", profile, log)
	}
	_ = filepath.Walk(profile.Dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil || runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s is open to others (%v)", path, err)
		}
		return nil
	})
}

func TestSharedFolderStaysShared(t *testing.T) {
	dir := t.TempDir()
	if err := os.Chmod(dir, 0o777|os.ModeSticky); err != nil {
		t.Fatal(err)
	}
	t.Setenv(variable, dir)
	acquire(t)
	if info, err := os.Stat(dir); err != nil || info.Mode().Perm() != 0o777 {
		t.Errorf("got %v and %v", info, err)
	}
}

func TestFileIsNoProfile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(variable, path)
	wantRefusal(t, chat.ProfileUnusable, path)
}

func TestLogsRotateAndOldOnesGo(t *testing.T) {
	t.Setenv(variable, t.TempDir())
	profile := acquire(t)
	logs := func() []string {
		paths, _ := filepath.Glob(filepath.Join(profile.Dir, "logs", "orca*.log"))
		return paths
	}
	for range (oldLogs + 3) * logMegabytes {
		profile.Logger().Info(strings.Repeat("x", 1<<20-100))
	}
	for deadline := time.Now().Add(time.Minute); len(logs()) != oldLogs+1; time.Sleep(time.Millisecond) { // they go in the background
		if time.Now().After(deadline) {
			t.Fatalf("the logs are %q", logs())
		}
	}
	for _, path := range logs() {
		if info, err := os.Stat(path); err != nil || info.Size() > logMegabytes<<20 || runtime.GOOS != "windows" && info.Mode() != 0o600 {
			t.Errorf("%s is %+v (%v)", path, info, err)
		}
	}
}

func TestFirstVariableThatIsSetPicksTheProfile(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "second")
	t.Setenv(DesktopVariable, second)
	for value, want := range map[string]string{first: first, "": second} {
		t.Setenv(HeadlessVariable, value)
		if got, err := Locate(HeadlessVariable, DesktopVariable); got != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}
