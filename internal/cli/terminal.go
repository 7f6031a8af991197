package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"orca/internal/describe"
)

// checkedWriter keeps its first error, so that output that was cut short, as
// by a full disk, never ends in success.
type checkedWriter struct {
	to  io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.to.Write(data)
	}
	return n, w.err
}

func isTerminal(to io.Writer) bool {
	file, isFile := to.(*os.File)
	return isFile && term.IsTerminal(file.Fd())
}

// print writes each text, without control sequences, and ends its line.
func (in *invocation) print(texts ...string) {
	for _, text := range texts {
		_, _ = fmt.Fprintln(in.stdout, plain(text)) // checked at the end
	}
}

// result prints a command's answer: the value with --json, and else the lines.
func (in *invocation) result(value any, lines ...string) {
	if in.json {
		writeJSON(in.stdout, value)
	} else {
		in.print(lines...)
	}
}

// highControl matches the control characters that JSON allows unescaped.
var highControl = regexp.MustCompile(`[\x7f-\x9f]`)

// writeJSON writes one line that holds no control character.
func writeJSON(to io.Writer, value any) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // all that is printed came from JSON
	}
	_, _ = to.Write(highControl.ReplaceAllFunc(line.Bytes(), func(control []byte) []byte { // checked at the end
		return fmt.Appendf(nil, `\u%04x`, bytes.Runes(control)[0])
	}))
}

func plain(text string) string   { return describe.Plain(text) }
func oneLine(text string) string { return describe.OneLine(text) }
func visible(text string) string { return describe.Visible(text) }

// table lines up rows by their width on a terminal. Each cell becomes one line.
func table(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = oneLine(cell)
			widths[i] = max(widths[i], ansi.StringWidth(row[i]))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2))
		}
		lines[n] = strings.TrimRight(line.String(), " ")
	}
	return strings.Join(lines, "\n")
}
