// Package chatfile writes and reads the JSON of an exported chat, a part at a
// time. docs/files/export.md has the format.
package chatfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"orca/chat"
)

// Format names the kind of file.
const Format = "orca-chat"

// Version grows when a reader of the last version would misread a file.
const Version = 1

// Head is all of a chat but its items and pictures.
type Head struct {
	Record json.RawMessage
	Queue  chat.Queue
	Draft  chat.Content
}

// Picture is an image with its file.
type Picture struct {
	chat.Image
	Data []byte `json:"data"`
}

// Writer writes a file with one part on each line: the head, the items and
// then the pictures, so that a file that is cut short keeps its words.
type Writer struct {
	out       *bufio.Writer
	separator string // before the next element of the open list
	pictures  bool   // that list is theirs
	err       error
}

// NewWriter begins a file.
func NewWriter(to io.Writer, head Head) *Writer {
	w := &Writer{out: bufio.NewWriterSize(to, 64<<10)}
	w.put(fmt.Sprintf(`{"format":%q,"version":%d,`+"\n"+`"chat":`, Format, Version), head.Record)
	w.put(",\n"+`"queue":`, head.Queue)
	w.put(",\n"+`"draft":`, head.Draft)
	w.openList(",\n" + `"items":[`)
	return w
}

// Item adds an item. None may follow a picture.
func (w *Writer) Item(item json.RawMessage) error { return w.element(item) }

// Picture adds a picture.
func (w *Writer) Picture(picture Picture) error {
	w.beginPictures()
	return w.element(picture)
}

// Close ends the file.
func (w *Writer) Close() error {
	w.beginPictures()
	w.write([]byte("\n]}\n"))
	return cmp.Or(w.err, w.out.Flush())
}

func (w *Writer) beginPictures() {
	if !w.pictures {
		w.pictures = true
		w.openList("\n],\n" + `"images":[`)
	}
}

func (w *Writer) openList(opening string) {
	w.write([]byte(opening))
	w.separator = "\n"
}

func (w *Writer) element(value any) error {
	w.put(w.separator, value)
	w.separator = ",\n"
	return w.err
}

// put spells out the control characters that JSON allows as they are, since a terminal may get the file.
func (w *Writer) put(before string, value any) {
	var line bytes.Buffer
	line.WriteString(before)
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	w.err = cmp.Or(w.err, encoder.Encode(value))
	for rest := bytes.TrimSuffix(line.Bytes(), []byte("\n")); len(rest) > 0; {
		i := bytes.IndexFunc(rest, func(r rune) bool { return r >= 0x7f && (unicode.IsControl(r) || r == utf8.RuneError) })
		if i < 0 {
			w.write(rest)
			return
		}
		r, size := utf8.DecodeRune(rest[i:])
		w.write(rest[:i])
		w.write(fmt.Appendf(nil, `\u%04x`, r))
		rest = rest[i+size:]
	}
}

func (w *Writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
}
