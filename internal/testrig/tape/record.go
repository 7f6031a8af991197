package tape

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"

	"orca/internal/agent/wire"
)

func (d Deck) record(command, args []string) error {
	number, err := d.claim()
	if err != nil {
		return err
	}
	tape, err := os.OpenFile(d.file(number, ".tape"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	agent := exec.Command(command[0], slices.Concat(command[1:], args)...)
	agent.Stderr = os.Stderr
	stdin, inErr := agent.StdinPipe()
	stdout, outErr := agent.StdoutPipe()
	_, startErr := fmt.Fprintln(tape, startLine(args))
	if err := errors.Join(inErr, outErr, startErr, agent.Start()); err != nil {
		return err
	}
	go func() {
		defer stdin.Close()
		_ = relay(os.Stdin, stdin, tape, toAgent) // the agent then sees its input end
	}()
	return errors.Join(relay(stdout, os.Stdout, tape, fromAgent), agent.Wait())
}

// relay writes a frame down before passing it on, so that a tape has each cause before its effect.
func relay(from io.Reader, to, tape io.Writer, direction string) error {
	return wire.ReadLines(from, func(frame []byte) {
		fmt.Fprintf(tape, "%s%s\n", direction, frame)
		fmt.Fprintf(to, "%s\n", frame)
	})
}
