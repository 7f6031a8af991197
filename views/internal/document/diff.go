package document

import (
	"strconv"
	"strings"

	"orca/chat"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// Diff is the hunks of a unified diff, as a part of a card. The path picks
// the language.
func Diff(patch, path string) Block {
	patch = strings.TrimSuffix(patch, "\n")
	d := &diff{patch: patch, language: hostpath.Base(path), chunks: map[int]string{}}
	if header := pieceAt(patch, 0); strings.HasPrefix(patch, "@@") && header.next <= len(patch) {
		d.skipped = header.next
	}
	if strings.HasPrefix(patch, "@@ -") {
		// A number that outgrows this guess reaches into the padding.
		far := d.countAt(min(len(patch), 2*chunkBytes))
		d.digits = len(strconv.Itoa(max(far.before, far.after, FirstLine(patch), 10)))
	}
	return Inset(d, Margins{Top: 4, Bottom: 8}) // with room for a scrollbar
}

// FileHeading is the line that names a changed file and counts its lines. A
// path inside dir is shown relative to it.
func FileHeading(kit *look.Kit, change chat.Change, dir string) *Line {
	style := text.Style{Size: look.SidebarSize, Color: kit.Colors.Text}
	return &Line{
		Icon: look.IconPencil, IconColor: kit.Colors.Muted, Trailing: Tally(kit, change.Added, change.Removed),
		Words: []text.Span{{Text: Relative(change.Path, dir), Style: style}},
	}
}

// Tally is "+3 −1", in green and red.
func Tally(kit *look.Kit, added, removed int) []text.Span {
	plus, minus := kit.Small(), kit.Small()
	plus.Color, minus.Color = kit.Colors.Done, kit.Colors.Failed
	more, fewer := kit.Words.Tally(added, removed)
	return []text.Span{{Text: more, Style: plus}, {Text: "  " + fewer, Style: minus}}
}

// Relative returns a path as seen from dir, if it lies inside it.
func Relative(path, dir string) string {
	if relative, inside := hostpath.Within(dir, path); inside {
		return relative
	}
	return path
}

// A diff's offsets are those of its patch, less the first hunk's header.
type diff struct {
	patch, language string
	skipped         int
	digits          int
	slide           slide
	// counts holds the line numbers at intervals, as far as anyone has looked.
	counts []count
	chunks map[int]string // the code that is highlighted, by where it starts
}

func (d *diff) size() int { return len(d.patch) - d.skipped + 1 }

func (d *diff) write(out *strings.Builder, from, to int) {
	writeLine(out, d.patch[d.skipped:], from, to)
}

func (d *diff) row(s *sheet, offset int, width float32) *row {
	at := pieceAt(d.patch, offset+d.skipped)
	start := at.from
	if at.cut {
		start = d.countAt(at.from).offset
	}
	line := d.patch[start:at.to]
	if strings.HasPrefix(line, "@@") || line == chat.Gap {
		r := &row{from: at.from, to: at.next, height: 20}
		r.icon(look.IconMore, s.Colors.Muted, Padding, 10, lineIcon)
		return r.rebase(-d.skipped)
	}
	return d.codeRow(s, at, start, width).rebase(-d.skipped)
}

// codeRow lays out a piece of the line that begins at start.
func (d *diff) codeRow(s *sheet, at piece, start int, width float32) *row {
	sign, code := d.patch[start:min(start+1, at.to)], at
	if at.from == start && strings.ContainsAny(sign, "+- \\") {
		code.from++
	}
	muted := s.Code()
	muted.Color = s.Colors.Muted
	chunkStart, chunk := d.chunkAround(at)
	spans := s.colored(code.of(d.patch), code.from-chunkStart, s.tokens(chunk, d.language))
	if sign == `\` {
		spans = []text.Span{{Text: code.of(d.patch), Style: muted}}
	}

	cell := s.word("0", muted).Width
	numbers := Padding - cell
	if d.digits > 0 {
		numbers = Padding + cell*float32(d.digits)
	}
	gutter := float32(int(numbers + 3.5*cell))
	r := s.codeRow(code, spans, &d.slide, max(width-gutter-Padding, narrowest))
	r.from = at.from
	r.move(gutter, 0)
	if sign == "+" || sign == "-" {
		band := s.Colors.Added
		if sign == "-" {
			band = s.Colors.Removed
		}
		r.fill(text.Box{X: 1, Width: width - 2, Height: r.height}, band)
		if at.from == start {
			r.put(s.word(sign, muted), numbers+cell, 0, unselectable)
		}
	}
	counted := d.countAt(start)
	number := counted.after
	if sign == "-" {
		number = counted.before
	}
	if number > 0 && at.from == start && sign != `\` {
		laid := s.word(strconv.Itoa(number), muted)
		r.put(laid, numbers-laid.Width, 0, unselectable)
	}
	return r
}

// chunkAround returns the code around a piece, with spaces for all that is
// the patch's and not the code's.
func (d *diff) chunkAround(at piece) (start int, chunk string) {
	start, end := chunkAround(d.patch, at)
	if chunk = d.chunks[start]; len(chunk) == end-start {
		return start, chunk
	}
	var code strings.Builder
	for line := range strings.Lines(d.patch[start:end]) {
		blank := min(1, len(strings.TrimSuffix(line, "\n")))
		if !strings.ContainsAny(line[:1], "+- ") {
			blank = len(strings.TrimSuffix(line, "\n"))
		}
		code.WriteString(strings.Repeat(" ", blank) + line[blank:])
	}
	if len(d.chunks) > 8 {
		clear(d.chunks)
	}
	d.chunks[start] = code.String()
	return start, code.String()
}
