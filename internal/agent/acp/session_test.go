package acp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"orca"
	"orca/chat"
	"orca/internal/agent"
)

// peer is an agent on unbuffered pipes, for what depends on timing or size.
type peer struct {
	agent.Session
	input  *bufio.Reader
	output *io.PipeWriter
	events []agent.Event
}

func newPeer(t testing.TB, resume string) *peer {
	p := &peer{}
	p.Session = Adapter{}.Prepare(agent.Launch{Resume: resume}, func(event agent.Event) { p.events = append(p.events, event) })
	input, stdin := io.Pipe()
	stdout, output := io.Pipe()
	p.input, p.output = bufio.NewReader(input), output
	served := make(chan error)
	go func() { served <- p.Serve(stdin, stdout) }()
	t.Cleanup(func() {
		if err := errors.Join(input.Close(), output.Close(), <-served); err != nil {
			t.Error(err)
		}
	})
	return p
}

func (p *peer) read() string {
	line, _ := p.input.ReadString('\n')
	return line
}

func (p *peer) respond(id int, result string) {
	fmt.Fprintf(p.output, `{"id":%d,"result":%s}`+"\n", id, result)
}

func (p *peer) update(format string, args ...any) {
	fmt.Fprint(p.output, updateLine(fmt.Sprintf(format, args...)))
}

// initialize answers the first request, and reads the second.
func (p *peer) initialize(t testing.TB) (handshake <-chan error) {
	done := make(chan error, 1)
	go func() { done <- p.Handshake(t.Context()) }()
	p.read()
	p.respond(1, `{"protocolVersion":1,"agentCapabilities":{"loadSession":true}}`)
	p.read()
	return done
}

func prompted(t testing.TB, message string) *peer {
	p := newPeer(t, "")
	handshake := p.initialize(t)
	p.respond(2, `{"sessionId":"S"}`)
	if err := errors.Join(<-handshake, p.Prompt(t.Context(), agent.Prompt{ID: "id", Text: message})); err != nil {
		t.Fatal(err)
	}
	return p
}

func eventsOf[T agent.Event](p *peer) []T {
	synctest.Wait()
	var found []T
	for _, event := range p.events {
		if wanted, ok := event.(T); ok {
			found = append(found, wanted)
		}
	}
	return found
}

const says = `{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"%v"}}`

func TestBurstAndHugeLineArriveWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := prompted(t, "Go")
		var want, got strings.Builder
		for i := range 2000 {
			p.update(says, i)
			fmt.Fprint(&want, i)
		}
		huge := strings.Repeat("x", 10<<20+1)
		p.update(says, huge)
		for _, text := range eventsOf[agent.Text](p) {
			got.WriteString(text.Delta)
		}
		if got.String() != want.String()+huge {
			t.Errorf("got %d bytes, want %d", got.Len(), want.Len()+len(huge))
		}
	})
}

func TestReadingGoesOnWhileTheAgentIsNotReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := prompted(t, strings.Repeat("long ", 1<<16))
		fmt.Fprintln(p.output, `{"id":0,"method":"no/such"}`)
		p.update(says, "heard")
		if err := p.Interrupt(t.Context()); err != nil || len(eventsOf[agent.Text](p)) != 1 {
			t.Errorf("got %v and %v", err, p.events)
		}
	})
}

func TestResentOutputIsBoundedUntilTheTurnEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := prompted(t, "Go")
		output := strings.Repeat("語", liveOutput) + "end"
		p.update(`{"sessionUpdate":"tool_call","toolCallId":"a","content":[{"type":"content","content":{"type":"text","text":%q}}]}`, output)
		p.respond(3, `{}`)
		calls := eventsOf[agent.ToolCall](p)
		live, clipped := strings.CutPrefix(calls[0].Output, chat.Gap+"\n")
		if !clipped || len(live) > liveOutput || !strings.HasSuffix(output, live) || calls[1].Output != output {
			t.Errorf("got %d and then %d bytes of %d", len(calls[0].Output), len(calls[1].Output), len(output))
		}
	})
}

func TestSlowReplayAfterTheResponseIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPeer(t, "S")
		handshake := p.initialize(t)
		p.respond(2, `{}`)
		go func() {
			for range 20 {
				time.Sleep(replaySilence / 2)
				p.update(says, "old")
			}
		}()
		if err := errors.Join(<-handshake, p.Prompt(t.Context(), agent.Prompt{ID: "id", Text: "Go"})); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		if texts := eventsOf[agent.Text](p); len(texts) != 0 {
			t.Errorf("got %v", texts)
		}
	})
}

func TestPromptWaitsForItsOptionsAndStopDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPeer(t, "")
		handshake := p.initialize(t)
		p.respond(2, `{"sessionId":"S","modes":{"currentModeId":"a","availableModes":[{"id":"a"},{"id":"b"},{"id":"c"}]}}`)
		ctx, configurer := t.Context(), p.Session.(agent.Configurer)
		err := errors.Join(<-handshake, configurer.Configure(ctx, chat.Options{Mode: "b"}), p.Prompt(ctx, agent.Prompt{Text: "Stopped"}),
			p.Interrupt(ctx), p.Prompt(ctx, agent.Prompt{Text: "Sent"}), configurer.Configure(ctx, chat.Options{Mode: "c"}))
		if ends := eventsOf[agent.TurnEnded](p); err != nil || len(ends) != 1 || ends[0].Verdict != chat.Stopped {
			t.Fatalf("got %v and %v", err, ends)
		}
		for i, want := range []string{`"modeId":"b"`, `"modeId":"c"`, `"Sent"`} {
			if got := p.read(); !strings.Contains(got, want) {
				t.Fatalf("the agent read %s, want %s", got, want)
			}
			p.respond(3+i, `{}`)
		}
	})
}

func TestSilentHandshakeEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if err := newPeer(t, "S").Handshake(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestNothingIsEmittedAfterTheOutputEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := prompted(t, "Go")
		fmt.Fprintln(p.output, `{"id":0,"method":"session/request_permission","params":{"options":[{"optionId":"y"}]}}`)
		p.output.Close()
		key, before := eventsOf[agent.Asked](p)[0].Key, len(p.events)
		err := errors.Join(p.Answer(t.Context(), key, chat.Answer{Choice: "y"}), p.Interrupt(t.Context()))
		if err != nil || p.Prompt(t.Context(), agent.Prompt{ID: "id", Text: "Go"}) == nil || len(p.events) != before {
			t.Errorf("got %v and %v", err, p.events[before:])
		}
	})
}

func BenchmarkChunk(b *testing.B) {
	p := prompted(b, "Go")
	for b.Loop() {
		p.update(says, "a few words ")
	}
}

func TestAgentIsToldTheRelease(t *testing.T) {
	p := newPeer(t, "")
	go func() { _ = p.Handshake(t.Context()) }() // it ends with the test
	if hello := p.read(); !strings.Contains(hello, `"version":"`+orca.About().Details.Version+`"`) {
		t.Errorf("Orca said %s", hello)
	}
}
