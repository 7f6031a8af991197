package api

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"orca/internal/process"
)

// exitOwned is how either program ends when its profile has another owner.
const exitOwned = 3

// StartHost runs a host that outlives this process, and returns once any host answers on the
// profile. It tries again while the profile has a silent owner, which may be starting or quitting.
// A host that ends for another cause gives an *exec.ExitError.
func StartHost(ctx context.Context, profile string, command func() *exec.Cmd) error {
	for failures := 1; ; failures++ {
		err := startOnce(ctx, NewClient(profile), command)
		if exit, ended := errors.AsType[*exec.ExitError](err); !ended || exit.ExitCode() != exitOwned {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(Pause(failures), time.Second)):
		}
	}
}

func startOnce(ctx context.Context, client *Client, command func() *exec.Cmd) error {
	child, err := process.StartDetached(command)
	if err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() {
		_ = child.Wait() // even a clean exit leaves no host
		exited <- &exec.ExitError{ProcessState: child.ProcessState}
	}()
	for {
		var exit error
		select {
		case exit = <-exited:
		case <-time.After(5 * time.Millisecond):
		}
		if _, err := client.Version(ctx); !Passing(err) {
			return err
		}
		if exit != nil {
			return exit
		}
	}
}
