package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/parser"
)

// A section past a soft limit ends at the next list item or table row, and
// past a hard limit at the next line. Fenced code is never parsed, so it has
// no limit.
const (
	softBytes, hardBytes = 4 << 10, 8 << 10
	softLines, hardLines = 96, 192
	// longestLine is where a line is taken in parts.
	longestLine = 2 << 10
	// Past longText, short blocks share a section, so that there are few.
	longText        = 32 << 10
	mostDefinitions = 256
)

// splitter finds, line by line, the places where parsing can start afresh.
// What it decides depends only on the lines so far. A copy can run ahead, as
// long as its results are dropped before the original goes on.
type splitter struct {
	source      string
	sections    []Section
	definitions []parser.Reference

	at, previous int // where the next line starts, and the one before it
	midLine      bool
	open         Section // none while End is 0
	lines        int     // in the open section
	afterBlank   bool
	inList       bool
	fence        fence
	header       extent // of the table that the last line is in
	lead         int
}

// takeWholeLine takes the next line if more text can't change it.
func (s *splitter) takeWholeLine() bool {
	rest := s.source[s.at:]
	if i := strings.IndexByte(rest[:min(len(rest), longestLine)], '\n'); i >= 0 {
		s.take(rest[:i+1])
		return true
	}
	if len(rest) <= longestLine {
		return false
	}
	end := longestLine
	if space := strings.LastIndexByte(rest[end/2:end], ' '); space >= 0 {
		end = end/2 + space + 1
	}
	for back := 1; back < utf8.UTFMax && !utf8.RuneStart(rest[end]); back++ {
		end--
	}
	s.take(rest[:end])
	return true
}

// finish takes the partial last line and ends the open section.
func (s *splitter) finish() {
	line := s.source[s.at:]
	// Half of a closing fence is not shown as code for a moment.
	halfFence := s.fence.length > 0 && !s.midLine && strings.Trim(line, " "+string(s.fence.mark)) == ""
	if line != "" && !halfFence {
		s.take(line)
	}
	s.end()
}

func (s *splitter) take(line string) {
	midLine := !strings.HasSuffix(line, "\n")
	switch {
	case s.open.fence.length > 0:
		s.takeCode(line)
	case s.midLine && s.fence.length > 0:
		s.takeListedCode(line)
	case s.midLine:
		s.makeRoom(false)
		s.extend(line)
	case blank(line):
		s.afterBlank, s.header, midLine = true, extent{}, false
	default:
		s.takeMarkup(line)
		s.afterBlank = false
	}
	s.previous, s.at, s.midLine = s.at, s.at+len(line), midLine
}

func (s *splitter) takeCode(line string) {
	s.extend(line)
	if !s.midLine && s.fence.closedBy(line) {
		s.fence = fence{}
		s.end()
		return
	}
	s.open.body.end = s.open.End
}

func (s *splitter) takeMarkup(line string) {
	indent, rest := indentation(line)
	if s.fence.length > 0 && indent > 1 {
		s.takeListedCode(line)
		return
	}
	s.fence = fence{}
	content, item := cutListMarker(rest)
	if opened, ok := openFence(content, len(line)-len(content)); ok {
		switch {
		case !item && (indent == 0 || indent <= 3 && !s.inList):
			s.inList, s.header, s.fence = false, extent{}, opened
			s.beginCode(s.at + len(line))
			s.extend(line)
			return
		case item || s.inList:
			s.fence = opened
		}
	}
	if indent == 0 && s.afterBlank && (!item || !s.inList) {
		s.inList = false
		if s.at < longText || s.at-s.open.Start > softBytes/2 || s.lines > softLines/2 {
			s.end()
		}
	}
	if item || strings.IndexByte("#>", rest[0]) >= 0 {
		s.header = extent{}
	}
	s.makeRoom(indent == 0 && (item || s.header != extent{}))
	if s.header == (extent{}) && s.open.End == s.at && s.lines > 0 && delimitsTable(rest) {
		s.header, s.lead = extent{s.previous, s.at + len(line)}, len(s.sections)
	}
	s.inList = s.inList || item && indent <= 3
	if indent <= 3 && len(s.definitions) < mostDefinitions {
		s.definitions = append(s.definitions, definitionIn(rest)...)
	}
	s.extend(line)
}

// takeListedCode takes a line of a fence inside a list. Code that outgrows
// the list's section goes on in one of its own.
func (s *splitter) takeListedCode(line string) {
	switch {
	case !s.midLine && s.fence.closedBy(line):
		s.fence = fence{}
		s.extend(line)
	case s.at-s.open.Start > hardBytes || s.lines > hardLines:
		s.beginCode(s.at)
		s.takeCode(line)
	default:
		s.extend(line)
	}
}

func (s *splitter) beginCode(body int) {
	s.continueIn(Section{Joined: s.midLine, fence: s.fence, body: extent{body, body}})
}

// continueIn ends the open section where the text has got to, and opens the next.
func (s *splitter) continueIn(next Section) {
	s.open.Cut = s.midLine
	s.end()
	next.Start, next.midLine = s.at, s.midLine
	s.open = next
}

// makeRoom ends a section that has grown too large. A good place is one where
// the rest of the block parses as it would have.
func (s *splitter) makeRoom(goodPlace bool) {
	size := s.at - s.open.Start
	soft, hard := size > softBytes || s.lines > softLines, size > hardBytes || s.lines > hardLines
	if s.open.End > 0 && (hard || soft && goodPlace) {
		s.continueIn(Section{Joined: true, header: s.header, Lead: s.lead})
	}
}

func (s *splitter) extend(line string) {
	if s.open.End == 0 {
		s.open.Start = s.at
	}
	s.open.End = s.at + len(line)
	s.lines++
}

func (s *splitter) end() {
	if s.open.End > 0 {
		s.sections = append(s.sections, s.open)
	}
	s.open, s.lines = Section{}, 0
}
