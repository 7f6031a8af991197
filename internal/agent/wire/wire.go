// Package wire is the connection that all adapters share: one JSON value a line.
package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"orca/chat"
)

// MaxFrame is the length in bytes of the longest line that is read.
const MaxFrame = 128 << 20

const bufferSize = 64 << 10

// ReadLines calls each for every line that isn't blank, without the white
// space around it. The line is valid only during the call. ReadLines returns
// nil at the end of the input, and a FrameTooLarge refusal as soon as a line
// passes MaxFrame.
func ReadLines(r io.Reader, each func(line []byte)) error {
	reader := bufio.NewReaderSize(r, bufferSize)
	for {
		line, err := readLine(reader)
		if line = bytes.TrimSpace(line); len(line) > 0 {
			each(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// readLine gathers a long line in memory of its own, so that one huge frame
// doesn't enlarge the buffer for the rest of the process's life.
func readLine(reader *bufio.Reader) ([]byte, error) {
	var pieces [][]byte
	for length := 0; ; {
		piece, err := reader.ReadSlice('\n')
		piece = bytes.TrimSuffix(piece, []byte("\n"))
		if length += len(piece); length > MaxFrame {
			return nil, chat.Refuse(chat.FrameTooLarge, chat.Facts{Limit: MaxFrame})
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			pieces = append(pieces, bytes.Clone(piece))
		case pieces == nil:
			return piece, err
		default:
			return bytes.Join(append(pieces, piece), nil), err
		}
	}
}

// Lenient decodes what it can of a value that no schema binds. A member of an unexpected
// type stays zero and the others are still filled, and what isn't JSON gives the zero value.
func Lenient[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}

// Writer sends JSON lines. It is safe for concurrent use.
type Writer struct {
	mu      sync.Mutex
	encoder *json.Encoder
}

// NewWriter returns a writer of lines to w.
func NewWriter(w io.Writer) *Writer {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return &Writer{encoder: encoder}
}

// Send writes v as one line. It blocks while the other side doesn't read.
func (w *Writer) Send(v any) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.encoder.Encode(v); err != nil {
		return fmt.Errorf("write to agent: %w", err)
	}
	return nil
}
