package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/natefinch/atomic"

	"orca/chat"
)

const starter = `{
  // "language": "ja",        // system, en, es, fr, ja, ko, zh
  // "theme": "dark",         // system, dark, light
  // "sendKey": "mod+enter",  // enter, mod+enter
  // "notifications": "off",  // all, attention, off
  // "editor": ["code"],

  "agents": {
    // "claude": {"command": ["/opt/bin/claude"], "env": {"NAME": "value"}},
    // "mine": {"protocol": "acp", "command": ["my-agent", "--acp"]},
  }
}
`

// writing keeps two changes from overwriting each other.
var writing sync.Mutex

// Value is what a setting can be.
type Value interface{ string | bool | []string }

// Set stores one top-level value, and leaves the rest of the text as it is.
// An empty list removes the key.
func Set[V Value](profileDir, key string, value V) error {
	if list, isList := any(value).([]string); isList && len(list) == 0 {
		return change(profileDir, func(Settings) []edit { return []edit{remove(key)} })
	}
	return change(profileDir, func(Settings) []edit { return []edit{put(value, key)} })
}

// edit returns a file's text with one change.
type edit func(*file) []byte

func put(value any, path ...string) edit {
	return func(f *file) []byte { return f.with(path, encode(value)) }
}

func remove(path ...string) edit { return func(f *file) []byte { return f.without(path) } }

// change makes all the edits that plan returns, or none. It refuses a file with
// a mistake, and edits that would make one.
func change(profileDir string, plan func(current Settings) []edit) error {
	writing.Lock()
	defer writing.Unlock()
	f, err := read(profileDir)
	if err != nil {
		return err
	}
	current, err := f.settings()
	if err != nil {
		return err
	}
	before := f.text
	for _, apply := range plan(current) {
		if f, err = parse(f.path, apply(f)); err != nil {
			return err
		}
	}
	if bytes.Equal(f.text, before) {
		return nil
	}
	if len(f.text) > MaxSize {
		return chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: f.path, Limit: MaxSize})
	}
	if _, err := f.settings(); err != nil {
		return err
	}
	return write(f.path, f.text)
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

func write(path string, text []byte) error {
	var err error
	target := path
	if _, absent := os.Lstat(path); absent == nil {
		target, err = filepath.EvalSymlinks(path) // a link into someone's dotfiles stays a link, even a broken one
	}
	if err == nil {
		err = atomic.WriteFile(target, bytes.NewReader(text))
	}
	if err != nil {
		return chat.Refuse(chat.CannotSave, chat.Facts{Path: path, Detail: err.Error()})
	}
	return nil
}
