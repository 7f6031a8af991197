package document

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"orca/views/internal/text"
)

// Terminal is what a program printed. The basic colours and bold are drawn to
// the end of their line, and every other escape is dropped.
func Terminal(output string) Block { return &terminal{output: output} }

// A terminal's offsets are those of its output at the start of each piece,
// and count only what is shown from there on.
type terminal struct {
	output string
	slide  slide
}

func (t *terminal) size() int { return len(t.output) + 1 }

func (t *terminal) row(s *sheet, offset int, width float32) *row {
	at := pieceAt(t.output, offset)
	var spans []text.Span
	for _, run := range printed(at.of(t.output)) {
		style := s.Code()
		style.Bold = run.bold
		if run.hue != plain {
			style.Color = s.hue(run.hue)
		}
		spans = append(spans, text.Span{Text: run.text, Style: style})
	}
	return s.codeRow(at, spans, &t.slide, width)
}

func (t *terminal) write(out *strings.Builder, from, to int) {
	if !strings.ContainsAny(t.output, controls) {
		writeLine(out, t.output, from, to)
		return
	}
	for offset := max(from, 0); offset < min(to, t.size()); {
		at := pieceAt(t.output, offset)
		shown := Printed(at.of(t.output))
		out.WriteString(shown[clamp(from-at.from, 0, len(shown)):clamp(to-at.from, 0, len(shown))])
		if offset = at.next; at.to < at.next && at.next <= to {
			out.WriteByte('\n')
		}
	}
}

// Printed returns the text of one line of output, without its escapes.
func Printed(line string) string {
	var shown strings.Builder
	for _, run := range printed(line) {
		shown.WriteString(run.text)
	}
	return shown.String()
}

const controls = "\x1b\r\a\b"

// run is printed text in one style.
type run struct {
	text string
	hue  hue
	bold bool
}

// printed returns what one line of output leaves on a screen. After a
// carriage return, as in a progress bar, only the last text counts, and a
// backspace, as in a manual page, takes back a character.
func printed(line string) []run {
	if !strings.ContainsAny(line, controls) {
		return []run{{text: line}}
	}
	runs, returned := []run{{}}, false
	for line != "" {
		last := &runs[len(runs)-1]
		length := strings.IndexAny(line, controls)
		if length < 0 {
			length = len(line)
		}
		switch {
		case length > 0 && returned:
			runs, returned = []run{{line[:length], last.hue, last.bold}}, false
		case length > 0:
			last.text += line[:length]
		default:
			var escape string
			escape, _, length, _ = ansi.DecodeSequence(line, ansi.NormalState, nil)
			returned = returned || escape == "\r"
			if escape == "\b" {
				last.text = last.text[:text.PreviousGrapheme(last.text, len(last.text))]
			}
			if codes, found := strings.CutPrefix(escape, "\x1b["); found && strings.HasSuffix(codes, "m") {
				runs = append(runs, last.restyled(strings.TrimSuffix(codes, "m")))
			}
		}
		line = line[max(length, 1):]
	}
	return runs
}

// restyled returns the empty run that follows a "select graphic rendition".
func (r run) restyled(codes string) run {
	r.text = ""
	for field := range strings.SplitSeq(codes, ";") {
		switch code, _ := strconv.Atoi(field); { // no number means 0
		case code == 0:
			r = run{}
		case code == 1 || code == 22:
			r.bold = code == 1
		case code == 38 || code == 48: // what follows names one colour of many
			return run{bold: r.bold}
		case code == 90:
			r.hue = grey
		case 31 <= code && code <= 36 || 91 <= code && code <= 96:
			r.hue = hue(code % 10)
		case code == 30 || code == 37 || code == 39 || code == 97:
			r.hue = plain
		}
	}
	return r
}
