package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// stubborn prints its pid and ignores SIGTERM.
const stubborn = `sh -c 'trap "" TERM; echo $$; exec sleep 600'`

// escapes each start a descendant that has cut some of its ties.
var escapes = map[string]string{
	"own session, no mark":         `env -i setsid ` + stubborn + ` &`,
	"orphan, no mark":              `(env -i ` + stubborn + ` &);`,
	"orphan, own session":          `(setsid ` + stubborn + ` &);`,
	"orphan, own session, no mark": `(env -i setsid ` + stubborn + ` &);`,
}

// escaped makes a script that prints the descendant's pid only once its ties
// are cut, and exits with its input. The descendant holds the output open.
func escaped(escape string) string {
	return `mkfifo "$1/pid"; exec 3<>"$1/pid"; { ` + escape + ` } 4>&1 >&3; read pid <&3; echo $pid; exec cat`
}

func TestDescendantsGoWithTheChild(t *testing.T) {
	for name, escape := range escapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := mustStart(t, shell(escaped(escape), t.TempDir()))
			sibling := mustStart(t, shell(escaped(escape), t.TempDir()))
			descendant, nephew := announced(t, c.Stdout()), announced(t, sibling.Stdout())
			if !c.End(expired(t)) || !descendant.Gone(t.Context()) {
				t.Error("something survived")
			}
			if sibling.Identity().Gone(t.Context()) || nephew.Gone(t.Context()) {
				t.Error("another child's family was ended")
			}
			sibling.stdin.Close()
			awaitGone(t, nephew)
		})
	}
}

func TestNothingOutlivesAKilledOrca(t *testing.T) {
	for name, target := range map[string]int{"the process": 1, "its group": -1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := startOrca(t, os.Args[0])
			var all []Identity
			for _, escape := range escapes {
				o.run(`echo $PPID; echo $$; ` + strings.ReplaceAll(escaped(escape), "$1", t.TempDir()))
				all = append(all, announced(t, o.stdout), announced(t, o.stdout), announced(t, o.stdout))
			}
			if err := syscall.Kill(target*o.Process.Pid, syscall.SIGKILL); err != nil {
				t.Fatal(err)
			}
			awaitGone(t, all...)
		})
	}
}

func TestStoredIdentityFindsDescendantsWithNoSupervisor(t *testing.T) {
	superviseWith(t, "/nowhere")
	var children, descendants []Identity
	for name, escape := range escapes {
		if name != "orphan, own session, no mark" { // only an adopter knows that one
			c := mustStart(t, shell(escaped(escape), t.TempDir()))
			children, descendants = append(children, c.Identity()), append(descendants, announced(t, c.Stdout()))
		}
	}
	for i, child := range children {
		if !child.End(expired(t)) || !descendants[i].Gone(t.Context()) {
			t.Errorf("something of %+v survived", child)
		}
	}
}

func TestAdoptedOrphanIsReaped(t *testing.T) {
	c := mustStart(t, shell(`pid=$(sh -c 'sleep 600 >/dev/null & echo $!'); kill $pid
		while [ -e /proc/$pid ]; do :; done; echo reaped; exec cat`))
	var word string
	if _, err := fmt.Fscanln(c.Stdout(), &word); err != nil || c.hasExited() {
		t.Errorf("the orphan's exit was taken for the child's: %v", err)
	}
}

func TestChildInheritsNoFileOfItsSupervisors(t *testing.T) {
	list := shell(`ls /proc/$$/fd; :`)
	unsupervised, _ := Output(t.Context(), list) // has what our own parent left open
	out, _ := io.ReadAll(mustStart(t, list).Stdout())
	if got := strings.Fields(string(out)); len(got) < 3 || len(got) > len(strings.Fields(string(unsupervised))) {
		t.Errorf("descriptors %q, and unsupervised %q", out, unsupervised)
	}
}

func TestChildIsAskedToExitWhenOrcaAndSupervisorAreBothKilled(t *testing.T) {
	o := startOrca(t, os.Args[0])
	o.run(`echo $PPID; echo $$; exec sleep 600`)
	supervisor, child := announced(t, o.stdout), announced(t, o.stdout)
	send(t, supervisor, syscall.SIGSTOP)
	o.kill()
	send(t, supervisor, syscall.SIGKILL)
	awaitGone(t, child)
}

func TestSupervisionSurvivesAnUpgrade(t *testing.T) {
	program := filepath.Join(t.TempDir(), "orca")
	// Written from here, it could be open in a fork and so too busy to run.
	if err := exec.Command("cp", os.Args[0], program).Run(); err != nil {
		t.Fatal(err)
	}
	o := startOrca(t, program)
	if os.Remove(program) != nil || os.Symlink("/bin/false", program) != nil {
		t.Fatal("can't replace the program")
	}
	o.run(`setsid sleep 600 & echo $!; wait`)
	descendant := announced(t, o.stdout)
	o.kill()
	awaitGone(t, descendant)
}

func TestChildIsNotStartedTwiceWhenItsSupervisorDiesBeforeAnswering(t *testing.T) {
	pid := filepath.Join(t.TempDir(), "pid")
	superviseWith(t, scriptFile(t, `echo supervisor 1 >&7; read args env path dir mark rest <&6; exec 6<&-
		eval "export $mark"; sh -c 'echo $$ >"$0"; exec sleep 600 7>&-' "`+pid+`" &`))
	if c, err := Start(Command{Path: "/bin/cat"}); err == nil {
		c.End(t.Context())
		t.Fatal("started")
	}
	written, _ := os.ReadFile(pid)
	if !announced(t, strings.NewReader(string(written))).Gone(t.Context()) {
		t.Error("the first one runs on")
	}
}

// BenchmarkSupervisorMemory has each binary supervise twenty children, and
// reports the largest of its supervisors.
func BenchmarkSupervisorMemory(b *testing.B) {
	for _, name := range []string{"orca", "orca-desktop"} {
		b.Run(name, func(b *testing.B) { measureSupervisors(b, name) })
	}
}

func measureSupervisors(b *testing.B, name string) {
	program := filepath.Join(b.TempDir(), name)
	if out, err := exec.Command("go", "build", "-o", program, "orca/cmd/"+name).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	superviseWith(b, program)
	for b.Loop() {
		var children []*Child
		for range 20 {
			children = append(children, mustStart(b, Command{Path: "/bin/cat"}))
		}
		time.Sleep(time.Second) // it is their idle size that counts
		for _, field := range []string{"Rss", "Pss", "Anonymous"} {
			var most float64
			for _, c := range children {
				most = max(most, megabytes(b, c.group.supervisor.Process.PID, field))
			}
			if b.ReportMetric(most, field+"-MB"); most > 15 {
				b.Errorf("%s is %.1f MB", field, most)
			}
		}
		for _, c := range children {
			c.End(b.Context())
		}
	}
}

func megabytes(b *testing.B, pid int, field string) float64 {
	rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	_, rest, _ := strings.Cut(string(rollup), "\n"+field+":")
	var kibibytes float64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		b.Fatal(err)
	}
	return kibibytes * 1024 / 1e6
}
