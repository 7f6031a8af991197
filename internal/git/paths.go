package git

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
)

// field reads up to the next NUL. It returns io.EOF only between fields.
func field(out *bufio.Reader) (string, error) {
	text, err := out.ReadString(0)
	if errors.Is(err, io.EOF) && text != "" {
		err = io.ErrUnexpectedEOF
	}
	return strings.TrimSuffix(text, "\x00"), err
}

// eachField returns a reader for scan that visits every NUL-ended field.
func eachField(visit func(string) error) func(*bufio.Reader) error {
	return func(out *bufio.Reader) error {
		for {
			text, err := field(out)
			if err == nil {
				err = visit(text)
			}
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
}

// nulSeparated splits what git prints with -z.
func nulSeparated(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

// nulEnded is a list as git reads it with -z.
func nulEnded(list []string) io.Reader {
	var text strings.Builder
	for _, entry := range list {
		text.WriteString(entry + "\x00")
	}
	return strings.NewReader(text.String())
}

// cQuoted is a path as git reads it where there is no -z.
func cQuoted(path string) string { return `"` + cEscapes.Replace(path) + `"` }

var cEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// both returns the paths of one list that another has too.
func both(paths, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, found := slices.BinarySearch(others, path)
		return !found
	})
}
