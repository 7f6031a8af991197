package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"orca/chat"
)

// file is a settings file whose syntax is sound.
type file struct {
	path    string
	text    []byte // UTF-8
	root    hujson.Value
	mistake *chat.Refusal
}

func read(profileDir string) (*file, error) {
	path := filepath.Join(profileDir, FileName)
	data, err := readBounded(path)
	if errors.Is(err, fs.ErrNotExist) {
		return parse(path, []byte(starter))
	}
	if len(data) > MaxSize {
		return nil, chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: path, Limit: MaxSize})
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: path, Detail: err.Error()})
	}
	return parse(path, data)
}

func readBounded(path string) ([]byte, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	return io.ReadAll(io.LimitReader(source, MaxSize+1))
}

func parse(path string, text []byte) (*file, error) {
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n') // a comment on the last line needs its end
	}
	if hujson.Extra(text).IsValid() { // nothing but comments
		text = append(text, "{}\n"...)
	}
	root, err := hujson.Parse(text)
	if err != nil {
		// The library quotes a bad value after a colon, and a value may be a secret.
		problem, _, _ := strings.Cut(cmp.Or(errors.Unwrap(err), err).Error(), ": ")
		facts := chat.Facts{Path: path, Detail: problem}
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &facts.Line) // the library gives the line only in words
		facts.Line = min(facts.Line, bytes.Count(text, []byte("\n")))
		return nil, chat.Refuse(chat.SettingsInvalid, facts)
	}
	return &file{path: path, text: text, root: root}, nil
}

func (f *file) top() node { return node{file: f, value: f.root} }
