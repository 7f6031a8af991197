package remote

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"time"

	"orca/chat"
	"orca/internal/agent/quote"
	"orca/internal/api"
	"orca/internal/commandname"
	"orca/internal/process"
)

// startLimit is how long a host has to begin listening.
const startLimit = 20 * time.Second

// Bridge is the far end: it joins input and output to the profile's socket
// until the host hangs up. Input that doesn't begin with a client's hello is
// passed on as it is, and counts as a first connection.
func Bridge(ctx context.Context, profile string, input io.Reader, output io.Writer) error {
	from := bufio.NewReader(input)
	first, _ := from.Peek(len(helloMark))
	if len(first) == 0 {
		return nil
	}
	wanted, greeted := hello{Start: true}, string(first) == helloMark
	if greeted {
		line, err := from.ReadSlice('\n')
		if err = errors.Join(err, json.Unmarshal(bytes.TrimPrefix(line, []byte(helloMark)), &wanted)); err != nil {
			return chat.Refuse(chat.RequestInvalid, chat.Facts{Detail: err.Error()})
		}
	}
	socket, err := api.Dial(ctx, profile)
	if absent(err) && wanted.Start {
		socket, err = startHost(ctx, profile)
	}
	if greeted { // on a line of its own, whatever came before
		_ = say(output, "\n"+welcomeMark, welcome{chat.RefusalOf(err)}) // a client that has gone ends the input too
	}
	if err != nil {
		return err
	}
	defer socket.Close()
	go func() {
		_, _ = io.Copy(socket, from) // either side hanging up is the usual end
		_ = socket.(*net.UnixConn).CloseWrite()
	}()
	_, _ = io.Copy(output, socket)
	return nil
}

func absent(err error) bool { return err != nil && chat.RefusalOf(err).Reason == chat.HostAbsent }

// startHost runs this program's serve, which finds the same profile, and
// connects to whichever host then owns that.
func startHost(ctx context.Context, profile string) (net.Conn, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// A file, since a host that wrote to a pipe would die with its reader.
	said, err := os.CreateTemp("", "orca-serve")
	if err != nil {
		return nil, err
	}
	defer os.Remove(said.Name())
	defer said.Close()
	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	err = api.StartHost(starting, profile, func() *exec.Cmd {
		cmd := process.Prepare(context.WithoutCancel(ctx), program, "serve", "--json")
		cmd.Stderr = said
		return cmd
	})
	if exit, ended := errors.AsType[*exec.ExitError](err); ended {
		return nil, lastRefusal(said.Name(), exit)
	}
	if err != nil && starting.Err() == nil {
		return nil, err
	}
	return api.Dial(ctx, profile)
}

// lastRefusal returns why a host exited, from the file of its stderr.
func lastRefusal(path string, exit error) *chat.Refusal {
	said, _ := os.ReadFile(path) // with none, the exit is all that is known
	said = bytes.TrimSpace(said)
	var refusal chat.Refusal
	if json.Unmarshal(said[bytes.LastIndexByte(said, '\n')+1:], &refusal) == nil && refusal.Code != "" {
		return &refusal
	}
	return chat.Refuse(chat.HostAbsent, chat.Facts{Detail: quote.Detail(fmt.Sprintf("%s serve: %v\n%s", commandname.Get(), exit, said))})
}
