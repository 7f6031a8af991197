package markdown

import (
	"strings"

	"github.com/yuin/goldmark/parser"
)

// Stream is a text that may still be growing. The zero Stream is empty.
type Stream struct {
	source      string
	sections    []Section
	definitions []parser.Reference
	unfinished  bool // the text ends outside code, and more is to come
	// settled is the splitter as it stood after the last whole line. What it
	// made of a partial line is done again when more arrives.
	settled splitter
}

// Section is a stretch of source that parses on its own. It is comparable: in
// a text that only grows, equal sections have equal blocks.
type Section struct {
	Start, End int
	// Joined marks a section that begins inside a block that was too large
	// for one.
	Joined bool
	// Cut marks a section that ends in the middle of a line.
	Cut bool
	// Lead is the section where a joined table has its header, if Headless.
	Lead int

	midLine     bool // it follows one that is Cut
	unfinished  bool
	header      extent // of a joined table
	fence       fence  // of a section that is all code
	body        extent // of that code
	definitions int
}

type extent struct{ start, end int }

// Headless reports whether the section starts in the middle of a table.
func (s Section) Headless() bool { return s.header != extent{} }

// Set replaces the text, and reports whether it only grew. Growth costs the
// length of what is new. While more is to come, open markup is shown closed.
func (s *Stream) Set(source string, moreToCome bool) (grew bool) {
	if grew = strings.HasPrefix(source, s.source); !grew {
		s.settled = splitter{}
	}
	s.source, s.settled.source = source, source
	for s.settled.takeWholeLine() {
	}
	rest := s.settled
	rest.finish()
	s.unfinished = moreToCome && rest.fence.length == 0
	s.sections, s.definitions = rest.sections, rest.definitions
	return grew
}

// Source returns the text.
func (s *Stream) Source() string { return s.source }

// Len returns the number of sections.
func (s *Stream) Len() int { return len(s.sections) }

// Section returns section i.
func (s *Stream) Section(i int) Section {
	section := s.sections[i]
	section.definitions, section.unfinished = len(s.definitions), s.unfinished && section.End == len(s.source)
	if last := len(s.definitions) - 1; last >= len(s.settled.definitions) {
		section.definitions = -len(s.source) // the last one is still being written
	}
	return section
}

// Blocks parses section i. Its cost is bounded whatever the text.
func (s *Stream) Blocks(i int) []Block {
	section := s.Section(i)
	if section.fence.length > 0 {
		code := s.source[section.body.start:section.body.end]
		code = strings.TrimSuffix(strings.TrimSuffix(code, "\n"), "\r")
		return []Block{{Kind: Code, Language: section.fence.language, Inline: Inline{Text: dedent(code, section)}}}
	}
	source := s.source[section.Start:section.End]
	if tangled(source) {
		return []Block{{Inline: Inline{Text: strings.TrimRight(source, "\r\n")}}}
	}
	var before, after string
	if section.midLine {
		before = filler
	}
	if section.Cut {
		after = filler
	}
	source = s.source[section.header.start:section.header.end] + before + source + after
	if section.unfinished {
		source = anticipate(source)
	}
	blocks := parse(source, s.definitions)
	if section.Headless() && len(blocks) > 0 && blocks[0].Kind == Table {
		blocks[0].Rows = blocks[0].Rows[1:]
	}
	if len(blocks) > 0 {
		first, _ := blocks[0].edges()
		_, last := blocks[len(blocks)-1].edges()
		first.trim(before, "")
		last.trim("", after)
	}
	return blocks
}

// filler stands in for the rest of a line while a section is parsed. It is no
// markup, and unlike a space it is never trimmed.
const filler = "\u00a0"

// dedent takes a fence's own indentation off its code, unless that would mean
// copying a huge block.
func dedent(code string, section Section) string {
	if section.fence.indent == 0 || len(code) > 8*hardBytes {
		return code
	}
	var out strings.Builder
	for line := range strings.Lines(code) {
		if out.Len() > 0 || !section.midLine {
			line = line[min(section.fence.indent, len(line)-len(strings.TrimLeft(line, " "))):]
		}
		out.WriteString(line)
	}
	return out.String()
}
