package process

import (
	"errors"
	"fmt"
	"os"
)

// ends are one side of a child's three pipes.
type ends struct{ stdin, stdout, stderr *os.File }

func (e ends) close() {
	e.stdin.Close()
	e.stdout.Close()
	e.stderr.Close()
}

// pipes are made here because those of os/exec either close before they are
// read to the end or wait for every descendant.
type pipes struct{ ours, theirs ends }

func openPipes() (pipes, error) {
	var p pipes
	var errs [3]error
	p.theirs.stdin, p.ours.stdin, errs[0] = os.Pipe()
	p.ours.stdout, p.theirs.stdout, errs[1] = os.Pipe()
	p.ours.stderr, p.theirs.stderr, errs[2] = os.Pipe()
	if err := errors.Join(errs[:]...); err != nil {
		p.ours.close()
		p.theirs.close()
		return pipes{}, fmt.Errorf("open pipes: %w", err)
	}
	return p, nil
}
