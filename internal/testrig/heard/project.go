package heard

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"orca/internal/agent"
	"orca/internal/process"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

// Project is a folder, a real agent and the mock model that it calls.
type Project struct {
	Dir     string
	Model   *mockmodel.Server
	Program realagent.Agent
	Child   *process.Child // the latest

	t testing.TB
}

// NewProject returns an empty folder for one of the pinned agents, such as [realagent.Claude].
func NewProject(t testing.TB, pinned func(t testing.TB, modelURL string) realagent.Agent) *Project {
	t.Helper()
	model := mockmodel.Start(t)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return &Project{t: t, Dir: dir, Model: model, Program: pinned(t, model.URL)}
}

// Path returns the path of a file in the folder.
func (p *Project) Path(name string) string { return filepath.Join(p.Dir, name) }

// Exists reports whether the folder has that file.
func (p *Project) Exists(name string) bool {
	_, err := os.Stat(p.Path(name))
	return err == nil
}

// Run starts the program for a session that emits to log, and returns how its handshake went.
func (p *Project) Run(session agent.Session, log *Log) error {
	p.t.Helper()
	args, env := session.Invocation()
	child, err := process.Start(process.Command{
		Path: p.Program.Path, Args: slices.Concat(p.Program.Args, args), Env: append(p.Program.Vars(), env...), Dir: p.Dir,
	})
	if err != nil {
		p.t.Fatal(err)
	}
	p.Child = child
	go func() {
		defer close(log.Events)
		if err := session.Serve(child.Stdin(), child.Stdout()); err != nil {
			p.t.Error(err)
		}
	}()
	p.t.Cleanup(func() {
		child.End(p.t.Context())
		for range log.Events { // waits for Serve
		}
		if p.t.Failed() {
			p.t.Log(child.Farewell())
		}
	})
	ctx, cancel := context.WithTimeout(p.t.Context(), Patience)
	defer cancel()
	return session.Handshake(ctx)
}

// Stop ends the program, and fails the test unless it is proven gone.
func (p *Project) Stop() {
	p.t.Helper()
	if !p.Child.End(p.t.Context()) {
		p.t.Fatal("the agent is still running")
	}
}
