package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// roleVariable has the test binary play one process of a family.
const roleVariable = "PROCESS_TEST_ROLE"

func playing(role string) Command {
	return Command{Path: os.Args[0], Env: append(os.Environ(), roleVariable+"="+role)}
}

func unsupervised(role string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = playing(role).Env
	return cmd
}

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "orca":
		c, err := Start(playing("child"))
		if err != nil {
			panic(err)
		}
		_, _ = io.Copy(os.Stdout, c.Stdout())
	case "child":
		startDescendant()
		time.Sleep(10 * time.Minute)
	case "descendant":
		time.Sleep(10 * time.Minute)
	case "quitter":
		startDescendant()
		_, _ = io.Copy(io.Discard, os.Stdin)
	case "echo":
		fmt.Printf("%q", os.Args[1:])
	case "console":
		window, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleWindow").Call()
		fmt.Print(windows.IsWindowVisible(windows.HWND(window)))
	default:
		m.Run()
	}
}

func startDescendant() {
	descendant := unsupervised("descendant")
	if err := descendant.Start(); err != nil {
		panic(err)
	}
	fmt.Println(os.Getpid(), descendant.Process.Pid)
}

func announced(t *testing.T, stdout io.Reader) (child, descendant Identity) {
	t.Helper()
	var pids [2]int
	if _, err := fmt.Fscanln(stdout, &pids[0], &pids[1]); err != nil {
		t.Fatal(err)
	}
	child, _ = identify(pids[0], "")
	descendant, _ = identify(pids[1], "")
	if child.Gone(t.Context()) || descendant.Gone(t.Context()) {
		t.Fatalf("%+v or %+v isn't running", child, descendant)
	}
	return child, descendant
}

func TestDescendantsGoWithTheChild(t *testing.T) {
	c, err := Start(playing("child"))
	if err != nil {
		t.Fatal(err)
	}
	child, descendant := announced(t, c.Stdout())
	if !c.End(expired(t)) {
		t.Error("no proof")
	}
	awaitGone(t, child, descendant)
}

func TestOrphansAreGoneOnceTheChildHasExited(t *testing.T) {
	c, err := Start(playing("quitter"))
	if err != nil {
		t.Fatal(err)
	}
	_, orphan := announced(t, c.Stdout())
	if !c.End(t.Context()) || !c.Succeeded() || !orphan.Gone(t.Context()) {
		t.Errorf("the child ended with %q, and its orphan's being gone is %t", c.Farewell(), orphan.Gone(t.Context()))
	}
}

func TestNothingOutlivesAKilledOrca(t *testing.T) {
	orca := unsupervised("orca")
	stdout, _ := orca.StdoutPipe()
	if err := orca.Start(); err != nil {
		t.Fatal(err)
	}
	child, descendant := announced(t, stdout)
	_ = orca.Process.Kill()
	_ = orca.Wait()
	awaitGone(t, child, descendant)
}
