package remote

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"orca/chat"
)

// Before any HTTP, the client sends one line and the far end answers with one:
// a mark, and then a JSON object. The answer's mark tells it from all that a
// login script has printed.
const (
	helloMark   = "ORCA-HELLO "
	welcomeMark = "ORCA-WELCOME "
	// mostNoise is how much may come before the answer.
	mostNoise = 1 << 20
)

type hello struct {
	// Start asks for a host to be started if none runs.
	Start bool `json:"start"`
}

type welcome struct {
	Refusal *chat.Refusal `json:"refusal,omitempty"`
}

func say(to io.Writer, mark string, line any) error {
	text, err := json.Marshal(line)
	if err == nil {
		_, err = fmt.Fprintf(to, "%s%s\n", mark, text)
	}
	return err
}

// greet returns nil once all that follows on the stream is the host's.
func greet(s *stream, start bool) error {
	_ = say(s, helloMark, hello{start}) // the output of a command that has failed ends too
	for noise := 0; noise <= mostNoise; {
		line, err := s.output.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			s.note(err)
			return err
		}
		if text, found := strings.CutPrefix(string(line), welcomeMark); found {
			return welcomed(text)
		}
		noise += len(line)
	}
	return errors.New("too much output before Orca's greeting")
}

func welcomed(text string) error {
	var answer welcome
	if err := json.Unmarshal([]byte(text), &answer); err != nil || answer.Refusal == nil {
		return err
	}
	return answer.Refusal
}
