// Package tape records what an agent's processes and Orca say to each other,
// and plays the agent's part back with no agent. It knows no protocol.
//
// A tape is one process. Its first line is "$" and the arguments that Orca
// added, and each later one is ">" and a frame from Orca, or "<" and one from
// the agent.
package tape

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	recordArgument = "record-a-tape"
	playArgument   = "play-a-tape"

	started   = "$ "
	toAgent   = "> "
	fromAgent = "< "
)

// Deck is a folder of tapes, one for each start of an agent, in order.
type Deck string

// Recorder returns a command that runs an agent's command and records it.
func (d Deck) Recorder(command []string) []string {
	return append([]string{self(), recordArgument, string(d), strconv.Itoa(len(command))}, command...)
}

// Player returns a command that stands in for the agent.
func (d Deck) Player() []string { return []string{self(), playArgument, string(d)} }

func self() string {
	path, _ := os.Executable() // without it the agent is reported missing
	return path
}

// Tapes returns what has been recorded.
func (d Deck) Tapes() []string {
	var tapes []string
	for number := 1; ; number++ {
		text, err := os.ReadFile(d.file(number, ".tape"))
		if err != nil {
			return tapes
		}
		// A process that was killed may have left half a line.
		tapes = append(tapes, string(text[:strings.LastIndexByte(string(text), '\n')+1]))
	}
}

// Load puts tapes in the deck, to be played.
func (d Deck) Load(tapes []string) error {
	var err error
	for i, tape := range tapes {
		err = errors.Join(err, os.WriteFile(d.file(i+1, ".tape"), []byte(tape), 0o600))
	}
	return err
}

// Dub returns a tape in which each of the agent's frames is replaced by others.
func Dub(tape string, replace func(frame string) []string) string {
	var dubbed strings.Builder
	for line := range strings.Lines(tape) {
		frame, isAgents := strings.CutPrefix(line, fromAgent)
		if !isAgents {
			dubbed.WriteString(line)
			continue
		}
		for _, other := range replace(strings.TrimSuffix(frame, "\n")) {
			dubbed.WriteString(fromAgent + other + "\n")
		}
	}
	return dubbed.String()
}

// Complaint says how Orca strayed from a tape, or is empty.
func (d Deck) Complaint() string {
	text, _ := os.ReadFile(filepath.Join(string(d), "complaint")) // absent while all is well
	return string(text)
}

func (d Deck) file(number int, extension string) string {
	return filepath.Join(string(d), strconv.Itoa(number)+extension)
}

// claim returns the number of this start.
func (d Deck) claim() (int, error) {
	for number := 1; ; number++ {
		if err := os.Mkdir(d.file(number, ".claimed"), 0o700); !errors.Is(err, fs.ErrExist) {
			return number, err
		}
	}
}

// TakeOver is for TestMain. If the test binary was started as a Recorder or a
// Player, it does that job and exits.
func TakeOver() {
	if len(os.Args) < 3 {
		return
	}
	var err error
	deck, args := Deck(os.Args[2]), os.Args[3:]
	switch os.Args[1] {
	case recordArgument:
		length, _ := strconv.Atoi(args[0]) // written by Recorder
		err = deck.record(args[1:1+length], args[1+length:])
	case playArgument:
		if err = deck.play(args); err != nil {
			err = errors.Join(err, os.WriteFile(filepath.Join(string(deck), "complaint"), []byte(err.Error()), 0o600))
		}
	default:
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func startLine(args []string) string { return fmt.Sprintf("%s%q", started, args) }
