package git

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

// The bytes of patch that one file may have, and all files of a diff together.
const (
	largestPatch   = 4 << 20
	mostPatchBytes = 16 << 20
)

const fileHeader = "diff --git "

// readPatches gives each delta its hunks. They come in the deltas' order, after a NUL.
func readPatches(out *bufio.Reader, deltas []delta) error {
	if _, err := field(out); err != nil {
		return err
	}
	left := mostPatchBytes
	var hunks bytes.Buffer
	for i := range deltas {
		d, room := &deltas[i], min(left, largestPatch)
		hunks.Reset()
		err := readSection(out, &hunks, room)
		if err == nil && d.retyped { // shown as a deletion and an addition
			err = readSection(out, &hunks, room)
		}
		switch {
		case err != nil:
			return err
		case d.Binary:
		case hunks.Len() > room:
			d.TooLarge = true
		default:
			d.Patch, left = asUTF8(hunks.Bytes()), left-hunks.Len()
		}
	}
	return nil
}

// readSection reads from one file header to the next, which no line of a hunk
// can look like. It stops keeping the hunks once they are past room.
func readSection(out *bufio.Reader, hunks *bytes.Buffer, room int) error {
	for first, inHunks := true, false; ; first = false {
		start, err := out.Peek(len(fileHeader))
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case first && string(start) != fileHeader:
			return errGarbled
		case !first && (len(start) == 0 || string(start) == fileHeader):
			return nil
		}
		inHunks = inHunks || start[0] == '@'
		for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
			var piece []byte
			if piece, err = out.ReadSlice('\n'); inHunks && hunks.Len() <= room {
				hunks.Write(piece)
			}
		}
		if err != nil {
			return err
		}
	}
}

// asUTF8 reads each line that isn't UTF-8 as Latin-1, so that no two of its bytes look alike.
func asUTF8(patch []byte) string {
	if utf8.Valid(patch) {
		return string(patch)
	}
	var text strings.Builder
	for line := range bytes.Lines(patch) {
		if utf8.Valid(line) {
			text.Write(line)
			continue
		}
		for _, b := range line {
			text.WriteRune(rune(b))
		}
	}
	return text.String()
}
