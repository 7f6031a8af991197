// Package streamer is an agent that reads a text out in deltas, as many and as
// fast as its prompt says. Its frames are those of the recordings in
// internal/conformance, and it costs far less CPU than a host, so it can outrun one.
package streamer

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
)

const (
	// Name is the agent of the profiles' chats.
	Name = "streamer"
	// Argument tells the program to be the agent. A protocol and the file to read out follow it.
	Argument = "--streamer"

	// Endless is a count of deltas that only Stop ends.
	Endless = math.MaxInt32
	// FullRate is as fast as the host takes them.
	FullRate = 0
	// DeltaBytes is the length of a delta, which is a few tokens.
	DeltaBytes = 16
)

// Protocols has the protocol of each name that the agent goes by.
var Protocols = map[string]string{Name: "claude", Name + "-codex": "codex", Name + "-acp": "acp"}

const promptFormat = "Stream %d deltas at %d a second."

// Prompt asks for one reply. Any other message gets a reply of one delta.
func Prompt(deltas, perSecond int) string { return fmt.Sprintf(promptFormat, deltas, perSecond) }

const headStartFormat = " The first %d go at once."

// LatePrompt is Prompt for a reply whose first deltas come at full rate.
func LatePrompt(first, deltas, perSecond int) string {
	return Prompt(deltas, perSecond) + fmt.Sprintf(headStartFormat, first)
}

// TakeOver is for the start of main. It doesn't return if the program was started as the agent.
func TakeOver() {
	if len(os.Args) < 4 || os.Args[1] != Argument {
		return
	}
	text, err := os.ReadFile(os.Args[3])
	if err != nil {
		log.Fatal(err)
	}
	a := &agent{text: string(text), session: uuid.NewString()}
	hear := map[string]func([]byte){"claude": a.hearClaude, "codex": a.hearCodex, "acp": a.hearACP}[os.Args[2]]
	for in := bufio.NewReader(os.Stdin); ; {
		frame, err := in.ReadBytes('\n')
		if err != nil {
			os.Exit(0)
		}
		hear(frame)
	}
}

type agent struct {
	text    string
	session string
	stopped atomic.Bool
	writing sync.Mutex
}

// say writes one frame, in a write of its own as agents do.
func (a *agent) say(format string, args ...any) {
	a.writing.Lock()
	defer a.writing.Unlock()
	fmt.Printf(format+"\n", args...)
}

// stream gives each delta of a prompt's reply as a JSON string, and returns all that it gave as another.
func (a *agent) stream(prompt string, delta func(quoted []byte)) (whole []byte) {
	deltas, perSecond, first := 1, FullRate, 0
	_, _ = fmt.Sscanf(prompt, promptFormat+headStartFormat, &deltas, &perSecond, &first) // else those stand
	rest, began := "", time.Now()
	for i := 0; i < deltas && !a.stopped.Load(); i++ {
		if i < first {
			began = time.Now()
		} else if perSecond != FullRate {
			time.Sleep(time.Until(began.Add(time.Duration(i-first) * time.Second / time.Duration(perSecond))))
		}
		if len(rest) < 2*DeltaBytes {
			rest += a.text
		}
		end := DeltaBytes
		for !utf8.RuneStart(rest[end]) {
			end++
		}
		quoted, _ := json.Marshal(rest[:end]) // strings always encode
		delta(quoted)
		rest, whole = rest[end:], append(whole, quoted[1:len(quoted)-1]...)
	}
	return fmt.Appendf(nil, `"%s"`, whole)
}

// ending picks the word for how a turn ended.
func (a *agent) ending(completed, stopped string) string {
	if a.stopped.Swap(false) {
		return stopped
	}
	return completed
}
