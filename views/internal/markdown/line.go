package markdown

import "strings"

// fence is the line that opened a code block. The zero fence is none.
type fence struct {
	mark           byte
	length, indent int
	language       string
}

// openFence reads a line from its first mark on.
func openFence(rest string, indent int) (fence, bool) {
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return fence{}, false
	}
	info := strings.TrimLeft(rest, rest[:1])
	if rest[0] == '`' && strings.Contains(info, "`") {
		return fence{}, false
	}
	language, _, _ := strings.Cut(strings.TrimSpace(info), " ")
	return fence{mark: rest[0], length: len(rest) - len(info), indent: indent, language: language}, true
}

func (f fence) closedBy(line string) bool {
	indent, rest := indentation(line)
	if len(rest) < f.length || rest[0] != f.mark || indent > f.indent+3 {
		return false
	}
	after := strings.TrimLeft(rest, rest[:1])
	return len(rest)-len(after) >= f.length && blank(after)
}

func blank(line string) bool {
	_, rest := indentation(line)
	return rest == "" || rest == "\n" || rest == "\r" || rest == "\r\n"
}

// indentation returns the columns that a line's leading white space fills.
func indentation(line string) (columns int, rest string) {
	for i := range len(line) {
		switch line[i] {
		case ' ':
			columns++
		case '\t':
			columns += 4 - columns%4
		default:
			return columns, line[i:]
		}
	}
	return columns, ""
}

// cutListMarker returns what follows "- " or "12. ", or else all of rest.
func cutListMarker(rest string) (content string, found bool) {
	marks, i := "-+*", 0
	for ; i < len(rest) && '0' <= rest[i] && rest[i] <= '9'; i++ {
		marks = ".)"
	}
	if i == len(rest) || strings.IndexByte(marks, rest[i]) < 0 {
		return rest, false
	}
	if after := rest[i+1:]; after == "" || strings.IndexByte(" \t\r\n", after[0]) >= 0 {
		return strings.TrimLeft(after, " \t"), true
	}
	return rest, false
}

// delimitsTable reports whether a line is like "| --- | :-: |".
func delimitsTable(rest string) bool {
	return strings.Contains(rest, "|") && strings.Contains(rest, "-") && strings.Trim(rest, "|:- \t\r\n") == ""
}

// Past these limits the parser's time grows with the square of the markup.
const (
	mostColumns  = 48
	deepestNest  = 24
	mostBrackets = 512
	mostEmphasis = 1536
)

// tangled reports whether a section has more markup than anyone means. It is
// then shown as it was written.
func tangled(source string) bool {
	if strings.Count(source, "[") > mostBrackets {
		return true
	}
	runs := 0
	for i := range len(source) {
		if c := source[i]; (c == '*' || c == '_' || c == '~') && (i == 0 || source[i-1] != c) {
			runs++
		}
	}
	for line := range strings.Lines(source) {
		if nesting(line) > deepestNest || strings.Count(line, "-|")+strings.Count(line, " |")+strings.Count(line, ":|") > mostColumns {
			return true
		}
	}
	return runs > mostEmphasis
}

// nesting counts the quote and list markers that start a line.
func nesting(line string) (depth int) {
	for {
		_, rest := indentation(line)
		var found bool
		if line, found = strings.CutPrefix(rest, ">"); !found {
			line, found = cutListMarker(rest)
		}
		if !found {
			return depth
		}
		depth++
	}
}
