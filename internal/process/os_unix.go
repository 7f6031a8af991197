//go:build unix

package process

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"orca/internal/process/internal/family"
	"orca/internal/process/internal/supervisor"
)

// ownProgram is a variable so that tests can take the program away.
var ownProgram = supervisor.OwnProgram

func runnable(command Command) (Command, error) {
	if slices.ContainsFunc(command.Env, func(entry string) bool { return strings.Contains(entry, "\x00") }) {
		return Command{}, errors.New("an environment variable holds a NUL")
	}
	return command, nil
}

// group is the supervisor that a child runs under, if it has one.
type group struct{ supervisor *supervisor.Supervisor }

func (g *group) start(cmd *exec.Cmd, mark string) (Identity, error) {
	if mark != "" && cmd.Err == nil {
		err := g.startSupervisor(cmd)
		if err == nil {
			return g.startSupervised(cmd, mark)
		}
		slog.Warn("starting a program with no supervisor: it may outlive a crash", "program", cmd.Path, "error", err)
	}
	cmd.SysProcAttr = supervisor.ChildAttributes()
	return startOwn(cmd, mark, cmd.Start)
}

func (g *group) startSupervisor(cmd *exec.Cmd) error {
	program, err := ownProgram()
	if err == nil {
		g.supervisor, err = supervisor.Start(program, cmd.Stdin.(*os.File), cmd.Stdout.(*os.File), cmd.Stderr.(*os.File))
	}
	return err
}

func (g *group) startSupervised(cmd *exec.Cmd, mark string) (p Identity, err error) {
	child, err := g.supervisor.Run(supervisor.Order{Path: cmd.Path, Dir: cmd.Dir, Mark: mark, Args: cmd.Args, Env: cmd.Environ()})
	if err == nil {
		p, err = identityOf(child, mark)
	}
	if err != nil {
		// The program may have started even so, and nobody would know it.
		all := family.Family{Root: g.supervisor.Process, Mark: mark}
		err = errors.Join(err, all.Kill(g.supervisor.Process.Gone))
		g.supervisor.Close()
	}
	return p, err
}

func (g *group) wait(cmd *exec.Cmd, child Identity) exit {
	if g.supervisor == nil {
		return waitOwn(cmd)
	}
	defer g.supervisor.Close()
	status, err := g.supervisor.ChildExit()
	if err == nil {
		return exitOf(status)
	}
	// The supervisor's death says nothing of the child, which must not run on without one.
	slog.Warn("ending a program that lost its supervisor", "pid", child.PID, "error", err)
	for gone := child.End(context.Background()); !gone; gone = child.Gone(context.Background()) {
		time.Sleep(250 * time.Millisecond)
	}
	return exit{text: "ended because its supervisor died"}
}

// exitOf words a status as [os.ProcessState] does.
func exitOf(status syscall.WaitStatus) exit {
	if status.Signaled() {
		return exit{text: "signal: " + status.Signal().String()}
	}
	return exit{text: fmt.Sprint("exit status ", status.ExitStatus()), success: status.ExitStatus() == 0}
}

// end doesn't leave the work to the supervisor, which may die in the middle of it.
func (g *group) end(ctx context.Context, c *Child) {
	if g.supervisor == nil {
		c.identity.end(ctx, family.Process{}, c.hasExited)
		return
	}
	g.supervisor.Wake()
	c.identity.end(ctx, g.supervisor.Process, c.hasExited)
	select {
	case <-g.supervisor.Exited():
	case <-time.After(500 * time.Millisecond): // it still has a survivor to wait for
	}
}
