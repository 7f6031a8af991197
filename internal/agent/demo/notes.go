package demo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

const (
	notesName    = "orca-demo-notes"
	maxNotesSize = 256 << 10
	maxNotesName = 9
)

// notes is the only file that the agent writes, as it was last read. The agent
// creates it or adds to its end, so nothing of the user's is ever replaced.
type notes struct {
	path    string
	exists  bool
	content string
}

// findNotes passes over a name that is taken by anything but a small text file.
func findNotes(dir string) (found notes, err error) {
	name := notesName + ".md"
	for next := 2; ; next++ {
		if found, err = readNotes(filepath.Join(dir, name)); err == nil || next > maxNotesName {
			return found, err
		}
		name = fmt.Sprintf("%s-%d.md", notesName, next)
	}
}

func readNotes(path string) (notes, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return notes{path: path}, nil
	}
	if err != nil {
		return notes{}, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxNotesSize {
		return notes{}, fs.ErrInvalid
	}
	content, err := os.ReadFile(path)
	if err == nil && !utf8.Valid(content) {
		err = fs.ErrInvalid
	}
	return notes{path: path, exists: true, content: string(content)}, err
}

// addition returns the text that adds a message to the list.
func (n notes) addition(heading, message string) string {
	entry := "- " + message + "\n"
	switch {
	case n.content == "":
		return heading + "\n\n" + entry
	case strings.HasSuffix(n.content, "\r\n"):
		return "- " + message + "\r\n"
	case strings.HasSuffix(n.content, "\n"):
		return entry
	default:
		return "\n" + entry
	}
}

// add refuses a file that has changed since the user saw the diff.
func (n notes) add(text string) error {
	if now, err := readNotes(n.path); err != nil || now != n {
		return fmt.Errorf("%s has changed", n.path)
	}
	flags := os.O_WRONLY | os.O_APPEND
	if !n.exists {
		flags |= os.O_CREATE | os.O_EXCL
	}
	file, err := os.OpenFile(n.path, flags, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
