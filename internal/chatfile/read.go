package chatfile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"orca/chat"
)

// MaxPart is the size of the largest item, picture or other part that is read.
const MaxPart = 256 << 20

// Visitor is given a file's parts in the file's order. Any of its functions may be
// nil, and those parts are then passed over. An error of theirs ends the reading.
type Visitor struct {
	Record  func(chat.Record) error
	Item    func(item chat.Item, stored json.RawMessage) error
	Picture func(Picture) error
	// Lost is told the line of each wanted part that is broken or too large, and whether it was an item.
	Lost func(line int, item bool) error
}

// ErrUnusable is what a visitor returns to have the part counted as lost.
var ErrUnusable = errors.New("the part is of no use")

// The errors of a file that can't be read at all.
var (
	ErrForeign = errors.New("no exported chat")
	ErrNewer   = errors.New("exported by a newer Orca")
)

// Break is the error of a file that can only be read up to a line. All that comes before has been.
type Break struct {
	Line int
	// Cut says that the file ends there. Otherwise it stops being JSON.
	Cut bool
}

func (b *Break) Error() string { return "the exported chat breaks off at line " + strconv.Itoa(b.Line) }

// Read goes through a file, whatever the order of its keys. So only its end shows
// that a file is foreign or newer: read it once with no visitor before trusting it.
func Read(from io.Reader, visitor Visitor) (Head, error) {
	r := &reader{splitter: newSplitter(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), MaxPart), Visitor: visitor}
	return r.read()
}

type reader struct {
	*splitter
	Visitor
	head    Head
	format  string
	version float64
}

func (r *reader) read() (Head, error) {
	err := r.members(r.member)
	if err == nil { // what follows would be lost without a word
		if _, err = r.peek(); err == nil {
			err = errSyntax
		} else if errors.Is(err, io.EOF) {
			err = nil
		}
	}
	cut := errors.Is(err, io.EOF)
	switch {
	case err != nil && !cut && !errors.Is(err, errSyntax):
		return Head{}, err
	case r.format != Format:
		return Head{}, ErrForeign
	case r.version > Version:
		return Head{}, ErrNewer
	case err != nil:
		return r.head, &Break{Line: r.line, Cut: cut}
	}
	return r.head, nil
}

func (r *reader) member(name string) error {
	switch name {
	case "format":
		return part(r, true, func(format string, _ []byte) error {
			if r.format = format; format != Format {
				return ErrForeign
			}
			return nil
		})
	case "version":
		return part(r, true, keep(&r.version))
	case "chat":
		return part(r, true, r.record)
	case "queue":
		return part(r, true, keep(&r.head.Queue))
	case "draft":
		return part(r, true, keep(&r.head.Draft))
	case "items":
		return r.list(func() error { return part(r, r.Item != nil, r.item) })
	case "images":
		return r.list(func() error { return part(r, r.Picture != nil, r.picture) })
	}
	_, err := r.value(false)
	return err
}

// list takes null for an empty list.
func (r *reader) list(element func() error) error {
	if b, err := r.peek(); err == nil && b != '[' {
		return part(r, true, keep(new([]struct{})))
	}
	return r.each('[', ']', element)
}

// part decodes the next value for use, or else tells of its loss.
func part[T any](r *reader, wanted bool, use func(value T, stored []byte) error) error {
	if _, err := r.peek(); err != nil {
		return err
	}
	line := r.line
	stored, err := r.value(wanted)
	if err != nil || !wanted {
		return err
	}
	var value T
	if json.Unmarshal(stored, &value) == nil {
		if err := use(value, stored); !errors.Is(err, ErrUnusable) {
			return err
		}
	}
	if r.Lost == nil {
		return nil
	}
	_, isItem := any(value).(chat.Item)
	return r.Lost(line, isItem)
}

func keep[T any](place *T) func(T, []byte) error {
	return func(value T, _ []byte) error {
		*place = value
		return nil
	}
}

// record decodes each field alone, so that a bad one doesn't cost the chat its id or its session.
func (r *reader) record(fields map[string]json.RawMessage, stored []byte) (lost error) {
	var record chat.Record
	for name, value := range fields {
		field, _ := json.Marshal(map[string]json.RawMessage{name: value}) // it was just decoded
		if json.Unmarshal(field, new(chat.Record)) != nil || json.Unmarshal(field, &record) != nil {
			lost = ErrUnusable
		}
	}
	if r.head.Record = stored; r.Record == nil {
		return lost
	}
	return cmp.Or(r.Record(record), lost)
}

func (r *reader) item(item chat.Item, stored []byte) error {
	if item.Kind == "" {
		return ErrUnusable
	}
	return r.Item(item, stored)
}

// picture holds a file to its id, as a journal shares pictures between chats by it.
func (r *reader) picture(picture Picture, _ []byte) error {
	if sum := sha256.Sum256(picture.Data); hex.EncodeToString(sum[:]) != picture.ID {
		return ErrUnusable
	}
	return r.Picture(picture)
}
