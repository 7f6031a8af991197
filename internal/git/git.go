// Package git runs the user's own git, never through a shell. It reads without
// taking a lock, and the same whatever the user has configured. Every error is
// a *chat.Refusal, or the error of the caller's context.
package git

import (
	"bytes"
	"context"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/locate"
)

const (
	// pipeLimit is how long a child of git may hold its output open after git has ended.
	pipeLimit = 2 * time.Second
	// longestComplaint is how much of the end of stderr a refusal quotes, in bytes.
	longestComplaint = 2000
)

// redirections would point git at another repository, as they do inside a hook.
var redirections = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE", "GIT_PREFIX",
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
		return program{}, chat.Refuse(chat.GitMissing, chat.Facts{Looked: looked})
	}
	return program{path, slices.DeleteFunc(environment.Vars(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(redirections, name)
	})}, nil
}

// command prepares a call in a folder. A path among its arguments is never a pattern.
func (p program) command(ctx context.Context, dir string, c call) *exec.Cmd {
	options := []string{"--no-optional-locks", "--no-pager", "-c", "core.fsmonitor="}
	env := []string{"GIT_TERMINAL_PROMPT=0"}
	if !c.forUser {
		options = append(options, "--literal-pathspecs", "-c", "core.hooksPath=/dev/null", "-c", "gc.auto=0")
		env = append(env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	}
	command := exec.CommandContext(ctx, p.path, append(options, c.args...)...)
	command.Dir, command.Env, command.Stdin, command.WaitDelay = dir, slices.Concat(p.env, env, c.env), c.stdin, pipeLimit
	hideConsole(command)
	return command
}

// run returns what a call prints, also when it fails.
func (p program) run(ctx context.Context, dir string, c call) (string, error) {
	var stdout, stderr bytes.Buffer
	command := p.command(ctx, dir, c)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	return stdout.String(), failure(ctx, err, stderr.String())
}

func failure(ctx context.Context, err error, complaint string) error {
	switch complaint = strings.TrimSpace(complaint); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case complaint == "":
		complaint = err.Error()
	}
	return chat.Refuse(chat.GitFailed, chat.Facts{Detail: strings.ToValidUTF8(complaint[max(0, len(complaint)-longestComplaint):], "")})
}
