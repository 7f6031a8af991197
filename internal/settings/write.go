package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/natefinch/atomic"
	"github.com/tailscale/hujson"

	"orca/chat"
)

const starter = `{
  // "language": "ja",        // system, en, es, fr, ja, ko, zh
  // "theme": "dark",         // system, dark, light
  // "sendKey": "mod+enter",  // enter, mod+enter
  // "editor": ["code"],

  "agents": {
    // "claude": {"command": ["/opt/bin/claude"], "env": {"NAME": "value"}},
    // "mine": {"protocol": "acp", "command": ["my-agent", "--acp"]},
  }
}
`

// writing keeps two changes from overwriting each other.
var writing sync.Mutex

// Set stores one top-level string and leaves the rest of the text as it is.
// It refuses a file with a mistake, and a value that would be one.
func Set(profileDir, key, value string) error {
	writing.Lock()
	defer writing.Unlock()
	old, err := read(profileDir)
	if err != nil {
		return err
	}
	if _, err := old.settings(); err != nil {
		return err
	}
	edited, err := parse(old.path, old.with(key, value))
	if err != nil {
		return err
	}
	if _, err := edited.settings(); err != nil {
		return err
	}
	return write(edited.path, edited.text)
}

// Ensure returns the file's path, having written a commented starter if there
// was no file.
func Ensure(profileDir string) (path string, err error) {
	writing.Lock()
	defer writing.Unlock()
	path = filepath.Join(profileDir, FileName)
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return path, nil
	}
	return path, write(path, []byte(starter))
}

// with returns the text with a member replaced, or added as the first.
func (f *file) with(key, value string) []byte {
	members := f.root.Value.(*hujson.Object).Members
	for _, member := range members {
		if member.Name.Value.(hujson.Literal).String() == key {
			return slices.Concat(f.text[:member.Value.StartOffset], hujson.String(value), f.text[member.Value.EndOffset:])
		}
	}
	lineEnd := "\n"
	if bytes.Contains(f.text, []byte("\r\n")) {
		lineEnd = "\r\n"
	}
	added := fmt.Appendf(nil, "%s  %s: %s", lineEnd, []byte(hujson.String(key)), []byte(hujson.String(value)))
	if len(members) > 0 {
		added = append(added, ',')
	}
	inside := f.root.StartOffset + 1
	if !bytes.HasPrefix(f.text[inside:], []byte(lineEnd)) {
		added = append(added, lineEnd...)
	}
	return slices.Concat(f.text[:inside], added, f.text[inside:])
}

func write(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link into someone's dotfiles stays a link
	}
	if err := atomic.WriteFile(path, bytes.NewReader(text)); err != nil {
		return chat.Refuse(chat.CannotSave, chat.Facts{Path: path, Detail: err.Error()})
	}
	return nil
}
