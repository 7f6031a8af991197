package rpc

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

// peer is the agent's side of a connection.
type peer struct {
	*testing.T
	input  *bufio.Scanner
	output *io.PipeWriter
}

func serve(t *testing.T, conn *Conn, handle Handler) peer {
	input, stdin := io.Pipe()
	stdout, output := io.Pipe()
	go func() { _ = conn.Serve(stdin, stdout, handle) }()
	t.Cleanup(func() { _, _ = input.Close(), output.Close() })
	return peer{t, bufio.NewScanner(input), output}
}

func (p peer) say(lines ...string) {
	if _, err := io.WriteString(p.output, strings.Join(lines, "\n")+"\n"); err != nil {
		p.Error(err)
	}
}

func (p peer) want(line string) {
	p.Helper()
	if p.input.Scan(); p.input.Text() != line {
		p.Errorf("the agent got %s, want %s", p.input.Text(), line)
	}
}

func TestOnlyTheStandardDialectNamesItsVersion(t *testing.T) {
	for dialect, want := range map[Dialect]string{Standard: `{"jsonrpc":"2.0","method":"hi"}`, Bare: `{"method":"hi"}`} {
		conn := New(dialect)
		conn.Notify("hi", nil)
		serve(t, conn, nil).want(want)
	}
}

func TestOutputIsHandledInOrderAndRequestsAreAnsweredLaterOrRefused(t *testing.T) {
	var order []string
	conn, asked := New(Bare), make(chan Message, 1)
	conn.Request("start", []int{1}, func(response Response) { order = append(order, string(response.Result)) })
	agent := serve(t, conn, func(message Message) bool {
		order = append(order, message.Method)
		if message.Method == "ask" {
			asked <- message
		}
		return message.Method == "ask"
	})
	agent.want(`{"id":1,"method":"start","params":[1]}`)
	agent.say("a banner", `{"method":"before","id":null}`, `{"id":1,"method":"ask"}`, `{"id":"1","result":7}`, `{"id":1,"result":8}`,
		`{"id":0,"method":"odd"}`)
	agent.want(`{"id":0,"error":{"code":-32601,"message":"Method not found"}}`)
	conn.Reply((<-asked).ID, true)
	agent.want(`{"id":1,"result":true}`)
	if want := []string{"before", "ask", "7", "odd"}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func TestCallEndsWithTheAgentsErrorOrItsExit(t *testing.T) {
	conn := New(Bare)
	agent := serve(t, conn, nil)
	go func() {
		agent.want(`{"id":1,"method":"go"}`)
		agent.say(`{"id":1,"error":{"code":-32600,"message":"no"}}`)
		_ = agent.output.Close()
	}()
	err := conn.Call(t.Context(), "go", nil, nil)
	if rejected, ok := errors.AsType[*Error](err); !ok || rejected.Code != -32600 || rejected.Message != "no" {
		t.Errorf("got %v", err)
	}
	if err := conn.Call(t.Context(), "go", nil, nil); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
}
