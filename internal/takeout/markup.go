package takeout

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"orca/internal/describe"
)

var (
	escaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
		"<", `\<`, ">", `\>`, "&", `\&`, "#", `\#`, "~", `\~`, "|", `\|`, "$", `\$`)
	// blockStart is what still begins a list or underlines a heading after the escaper.
	blockStart = regexp.MustCompile(`^(?:([-+=])|(\d+)([.)]))`)
	// mention would notify a stranger, where it only names a file.
	mention = regexp.MustCompile(`@[\w./-]*\w`)
)

// escaped returns one line that renders as the text itself.
func escaped(line string) string {
	var out strings.Builder
	done := 0
	for _, span := range mention.FindAllStringIndex(line, -1) {
		if before, _ := utf8.DecodeLastRuneInString(line[:span[0]]); before != '`' && !unicode.In(before, unicode.Latin, unicode.Nd) && (span[0] > done || done == 0) {
			out.WriteString(escaper.Replace(line[done:span[0]]) + "`" + line[span[0]:span[1]] + "`")
			done = span[1]
		}
	}
	out.WriteString(escaper.Replace(line[done:]))
	return blockStart.ReplaceAllString(out.String(), `$2\$1$3`)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func inline(text string) string { return escaped(describe.OneLine(text)) }

// quoted shows what a person typed as it was typed. A text whose spacing matters is fenced.
func quoted(typed string) string {
	typed = strings.Trim(describe.Plain(typed), "\n")
	if typed == "" || containsAny("\n"+typed, "\n ", "\t", "   ", "```") {
		return fenced("text", typed)
	}
	lines := strings.Split(typed, "\n")
	for i, line := range lines {
		if lines[i] = strings.TrimRight("> "+escaped(line), " "); line != "" && i+1 < len(lines) && lines[i+1] != "" {
			lines[i] += "  "
		}
	}
	return strings.Join(lines, "\n")
}

// fenced returns a code block that its content can't end, or nothing for no content.
func fenced(language, content string) string {
	if content = strings.TrimRight(describe.Plain(content), "\n"); content == "" {
		return ""
	}
	fence := strings.Repeat("`", max(3, longestRun(content, '`')+1))
	return fence + language + "\n" + content + "\n" + fence
}

func longestRun(text string, of byte) (longest int) {
	run := 0
	for i := range len(text) {
		if run++; text[i] != of {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// code is inline code for a line of Markdown.
func code(content string) string {
	if content = describe.OneLine(content); content == "" {
		return ""
	}
	ticks := strings.Repeat("`", longestRun(content, '`')+1)
	if len(ticks) > 1 {
		content = " " + content + " "
	}
	return ticks + content + ticks
}

// inHTML is a text for one line of HTML, within a tag unless that is empty.
func inHTML(tag, content string) string {
	if content = html.EscapeString(describe.OneLine(content)); content == "" || tag == "" {
		return content
	}
	return "<" + tag + ">" + content + "</" + tag + ">"
}

// folded hides blocks behind a summary, which is HTML.
func folded(summary string, blocks ...string) string {
	body := joined("\n\n", blocks...)
	if body == "" {
		return "<p>" + summary + "</p>"
	}
	return "<details>\n<summary>" + summary + "</summary>\n\n" + body + "\n\n</details>"
}

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// prose returns an agent's Markdown as it was written. If that leaves a block open, as
// a reply that was stopped may, the block is closed, or it would swallow the rest.
func prose(markdown string) string {
	markdown = strings.Trim(describe.Plain(markdown), "\n")
	if !containsAny(markdown, "```", "~~~", "<") { // an empty line ends every other block
		return markdown
	}
	if !tooDeep(markdown) {
		backticks, tildes := max(3, longestRun(markdown, '`')), max(3, longestRun(markdown, '~'))
		for _, closing := range []string{"", "\n" + strings.Repeat("`", backticks), "\n" + strings.Repeat("~", tildes), "\n-->"} {
			if isClosed(markdown + closing) {
				return markdown + closing
			}
		}
	}
	return fenced("markdown", markdown)
}

// tooDeep reports whether a line may nest so far that parsing would take time by the square.
func tooDeep(markdown string) bool {
	const mostMarks = 100
	for line := range strings.Lines(markdown) {
		start := line[:len(line)-len(strings.TrimLeft(line, "-+*>.)0123456789 \t"))]
		if strings.Count(start, ">")+len(strings.Fields(start)) > mostMarks {
			return true
		}
	}
	return false
}

var blockParser = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))

func isClosed(markdown string) bool {
	return blockParser.Parse(text.NewReader([]byte(markdown+"\n\n#\n"))).LastChild().Kind() == ast.KindHeading
}
