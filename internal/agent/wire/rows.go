package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
)

// Row is a line of a file that an agent appends to.
type Row struct {
	// Text is valid until the next row, and nil for a line longer than [MaxFrame].
	Text []byte
	// Unended marks a last line with no newline, which may be half written.
	Unended bool
}

// ReadRows calls each for every line that isn't blank, until it returns false or ctx ends.
// Unlike a pipe, a file goes on behind a line that is too long.
func ReadRows(ctx context.Context, r io.Reader, each func(Row) (more bool)) error {
	reader := bufio.NewReaderSize(r, bufferSize)
	for ctx.Err() == nil {
		line, ended, err := readRow(reader)
		text := bytes.TrimSpace(line)
		if (line == nil || len(text) > 0) && !each(Row{Text: text, Unended: !ended}) || errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func readRow(reader *bufio.Reader) (line []byte, ended bool, err error) {
	var pieces [][]byte
	for length := 0; ; {
		piece, err := reader.ReadSlice('\n')
		length += len(piece)
		switch full := errors.Is(err, bufio.ErrBufferFull); {
		case length > MaxFrame && full:
			pieces = nil
		case length > MaxFrame:
			return nil, err == nil, err
		case full:
			pieces = append(pieces, bytes.Clone(piece))
		case pieces == nil:
			return piece, err == nil, err
		default:
			return bytes.Join(append(pieces, piece), nil), err == nil, err
		}
	}
}
