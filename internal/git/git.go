// Package git runs the user's own git, never through a shell. It reads without
// taking a lock, and the same whatever the user has configured. Every error is
// a *chat.Refusal, or the error of the caller's context.
package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/locate"
	"orca/internal/process"
)

const (
	// pipeLimit is how long a child of git may hold its output open after git has ended.
	pipeLimit = 2 * time.Second
	// longestComplaint is how much of the end of stderr a refusal quotes, in bytes.
	longestComplaint = 2000

	noHooks = "core.hooksPath=/dev/null"
)

// redirections would point git at another repository, as they do inside a hook,
// or change how it reads a path and writes a patch.
var redirections = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_CONFIG", "GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_ATTR_SOURCE",
}

// call is one run of git.
type call struct {
	args  []string
	env   []string
	stdin io.Reader
	// forUser runs git as the user's terminal would, with its hooks and the network.
	forUser bool
}

// program is git with the environment to run it in.
type program struct {
	path string
	env  []string
}

func find(environment locate.Environment) (program, error) {
	path, looked := environment.Find("git")
	if path == "" {
		return program{}, chat.Refuse(chat.GitMissing, chat.Facts{Looked: looked, Home: environment.Home()})
	}
	return program{path, slices.DeleteFunc(environment.Vars(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(redirections, name)
	})}, nil
}

// command prepares a call in a folder. Unless it is for the user, whose hooks
// would inherit that, a path among its arguments is never a pattern.
func (p program) command(ctx context.Context, dir string, c call) *exec.Cmd {
	options := []string{"--no-optional-locks", "--no-pager", "-c", "core.fsmonitor="}
	env := []string{"GIT_TERMINAL_PROMPT=0"}
	if !c.forUser {
		options = append(options, "--literal-pathspecs", "-c", noHooks, "-c", "gc.auto=0")
		env = append(env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	}
	command := process.Prepare(ctx, p.path, append(options, c.args...)...)
	command.Dir, command.Env, command.Stdin, command.WaitDelay = dir, slices.Concat(p.env, env, c.env), c.stdin, pipeLimit
	detach(command)
	return command
}

// run returns what a call prints, also when it fails.
func (p program) run(ctx context.Context, dir string, c call) (string, error) {
	var stdout strings.Builder
	complaint, err := p.pipe(ctx, dir, c, &stdout)
	return stdout.String(), failure(ctx, err, complaint)
}

// ask is run for a call that says no by exiting with 1.
func (p program) ask(ctx context.Context, dir string, c call) (out string, yes bool, err error) {
	var stdout strings.Builder
	complaint, err := p.pipe(ctx, dir, c, &stdout)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && ctx.Err() == nil {
		return stdout.String(), false, nil
	}
	return stdout.String(), err == nil, failure(ctx, err, complaint)
}

// scan hands read what a call prints as it comes, and ends git if read stops early.
func (p program) scan(ctx context.Context, dir string, c call, read func(*bufio.Reader) error) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	reader, writer := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		complaint, err := p.pipe(running, dir, c, writer)
		writer.CloseWithError(failure(ctx, err, complaint))
	}()
	err := read(bufio.NewReaderSize(reader, 64<<10))
	stop()
	_ = reader.Close() // it can't fail
	<-ended
	return failure(ctx, err, "")
}

func (p program) pipe(ctx context.Context, dir string, c call, stdout io.Writer) (complaint string, err error) {
	var stderr ending
	command := p.command(ctx, dir, c)
	command.Stdout, command.Stderr = stdout, &stderr
	if err = command.Run(); errors.Is(err, exec.ErrWaitDelay) && c.forUser { // a hook left something running
		err = nil
	}
	return string(stderr), err
}

// ending keeps the end of what is written to it.
type ending []byte

func (e *ending) Write(p []byte) (int, error) {
	*e = append(*e, p...)
	*e = (*e)[max(0, len(*e)-longestComplaint):]
	return len(p), nil
}

func failure(ctx context.Context, err error, complaint string) error {
	switch complaint = strings.TrimSpace(complaint); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, new(*chat.Refusal)):
		return err
	case complaint == "":
		complaint = err.Error()
	}
	return chat.Refuse(chat.GitFailed, chat.Facts{Detail: strings.ToValidUTF8(complaint[max(0, len(complaint)-longestComplaint):], "")})
}
