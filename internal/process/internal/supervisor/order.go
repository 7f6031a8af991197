//go:build unix

package supervisor

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// The exchange, a line each:
//
//	supervisor: the greeting
//	Orca:       the order, and then nothing until it closes the pipe or dies
//	supervisor: errno, pid and start time of the child
//	supervisor: the child's wait status
//
// After an upgrade on macOS the two sides are different builds. So arguments
// never changes, and greeting changes whenever anything else here does.
const greeting = "supervisor 1\n"

// arguments has neither Orca's name nor the agent's, so that killing either by
// name spares the supervisor.
var arguments = []string{"supervisor", "--supervise"}

// The supervisor's file descriptors.
const (
	childStdin = iota + 3
	childStdout
	childStderr
	ordersFD
	reportsFD
)

// Order is the program that a supervisor is to run.
type Order struct {
	Path, Dir string
	Mark      string // the entry of Env that only its descendants carry
	Args, Env []string
}

// encode quotes where JSON would spoil a name that isn't UTF-8.
func (o Order) encode() string {
	var line strings.Builder
	fmt.Fprintf(&line, "%d %d", len(o.Args), len(o.Env))
	for _, word := range slices.Concat([]string{o.Path, o.Dir, o.Mark}, o.Args, o.Env) {
		fmt.Fprintf(&line, " %q", word)
	}
	return line.String() + "\n"
}

func decodeOrder(r io.Reader) (o Order, err error) {
	var args, env uint
	if _, err := fmt.Fscanf(r, "%d %d", &args, &env); err != nil {
		return Order{}, err
	}
	words := make([]string, 3+args+env)
	for i := range words {
		if _, err := fmt.Fscanf(r, " %q", &words[i]); err != nil {
			return Order{}, err
		}
	}
	return Order{Path: words[0], Dir: words[1], Mark: words[2], Args: words[3 : 3+args], Env: words[3+args:]}, nil
}
