package document

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"orca/views/internal/text"
)

// The signs of a patch's lines.
const (
	Kept    = ' '
	Added   = '+'
	Removed = '-'
	Hunk    = '@' // a header, whose text names what the hunk lies in
)

// NoLine stands for the empty side of a row.
const NoLine = -1

// Patch is one file's diff, read through for review. Unlike a [Diff] it knows
// all its rows, so it can be cut anywhere and shown side by side.
type Patch struct {
	Lines []PatchLine

	language       string
	digits         int
	chunks         []string // the code of one side of a hunk, to be highlighted
	unified, split Rows

	// These are filled in as rows are laid out.
	numberRoom float32
	changed    map[int][]share // by line
}

// PatchLine is a line of code or a hunk's header.
type PatchLine struct {
	Sign byte
	// Before and After are its numbers, and 0 on a side that doesn't have it.
	Before, After int
	Text          string

	skipped   int  // the unchanged lines that a header stands for
	unended   bool // no line break follows
	chunk, at int  // where Text is among the chunks
	twin      int  // the line that it replaces or gives way to
}

// Rows is one way to arrange a patch. A very long line takes several rows.
type Rows struct {
	patch *Patch
	split bool
	rows  [][2]share // old and new; unified, only the first
	first []int      // by line
}

// share is the part of a line that one row shows.
type share struct{ line, from, to int }

// ReadPatch costs the length of the hunks, and may run on any goroutine. The
// file's name picks the language.
func ReadPatch(hunks, file string) *Patch {
	p := &Patch{language: path.Base(file)}
	var before, after, highest int
	for line := range strings.Lines(hunks) {
		line = strings.TrimSuffix(line, "\n")
		next := PatchLine{Sign: Kept, Text: line[min(1, len(line)):], twin: NoLine}
		switch {
		case strings.HasPrefix(line, "@@"):
			next.Sign, next.skipped = Hunk, hunkStart(line, " +")-max(after, 1)
			_, next.Text, _ = strings.Cut(line, " @@ ")
			before, after = hunkStart(line, " -"), hunkStart(line, " +")
			if next.skipped <= 0 {
				continue
			}
		case strings.HasPrefix(line, `\`) && len(p.Lines) > 0:
			last := &p.Lines[len(p.Lines)-1]
			last.unended = true
			continue
		case strings.HasPrefix(line, "+"):
			next.Sign, next.After = Added, after
			after++
		case strings.HasPrefix(line, "-"):
			next.Sign, next.Before = Removed, before
			before++
		default:
			next.Before, next.After = before, after
			before, after = before+1, after+1
		}
		highest = max(highest, next.Before, next.After)
		p.Lines = append(p.Lines, next)
	}
	p.dropReturns()
	p.digits = max(2, len(strconv.Itoa(highest)))
	p.gatherChunks(Added)
	p.gatherChunks(Removed)
	p.arrange()
	return p
}

// dropReturns leaves carriage returns to show only where they tell lines apart.
func (p *Patch) dropReturns() {
	mixed := slices.ContainsFunc(p.Lines, func(line PatchLine) bool {
		return line.Sign != Hunk && !line.unended && !strings.HasSuffix(line.Text, "\r")
	})
	for i, line := range p.Lines {
		if line.Sign == Hunk || !mixed && !line.unended {
			p.Lines[i].Text = strings.TrimSuffix(line.Text, "\r")
		}
	}
}

// gatherChunks joins the lines of the side that lacks a sign. The new side
// comes last, so kept lines take its colours.
func (p *Patch) gatherChunks(without byte) {
	var chunk strings.Builder
	end := func() {
		p.chunks = append(p.chunks, chunk.String())
		chunk.Reset()
	}
	for i := range p.Lines {
		line := &p.Lines[i]
		if line.Sign == Hunk || chunk.Len() > chunkBytes {
			end()
		}
		if line.Sign != Hunk && line.Sign != without && len(line.Text) <= stride {
			line.chunk, line.at = len(p.chunks), chunk.Len()
			chunk.WriteString(line.Text)
			chunk.WriteByte('\n')
		}
	}
	end()
}

// arrange sets each run of removed lines beside the added lines that follow it.
func (p *Patch) arrange() {
	p.unified = Rows{patch: p, first: make([]int, len(p.Lines))}
	p.split = Rows{patch: p, split: true, first: make([]int, len(p.Lines))}
	for i := range p.Lines {
		p.unified.add(i, NoLine)
	}
	past := func(i int, sign byte) int {
		for i < len(p.Lines) && p.Lines[i].Sign == sign {
			i++
		}
		return i
	}
	for i := 0; i < len(p.Lines); {
		middle := past(i, Removed)
		end := past(middle, Added)
		if end == i {
			p.split.add(i, i)
			end++
		} else {
			p.pair(i, middle, middle, end)
		}
		i = end
	}
}

// pair sets two runs of lines side by side, from their starts up to their ends.
// Where they differ in length, the two lines that are most alike share a row.
func (p *Patch) pair(left, leftEnd, right, rightEnd int) {
	if a, b, found := p.mostAlike(left, leftEnd, right, rightEnd); found {
		p.pair(left, a, right, b)
		p.pair(a, a+1, b, b+1)
		p.pair(a+1, leftEnd, b+1, rightEnd)
		return
	}
	for ; left < leftEnd || right < rightEnd; left, right = left+1, right+1 {
		switch {
		case left >= leftEnd:
			p.split.add(NoLine, right)
		case right >= rightEnd:
			p.split.add(left, NoLine)
		default:
			p.Lines[left].twin, p.Lines[right].twin = right, left
			p.split.add(left, right)
		}
	}
}

func (p *Patch) mostAlike(left, leftEnd, right, rightEnd int) (a, b int, found bool) {
	const mostPairs, leastLikeness = 400, 0.4
	if leftEnd-left == rightEnd-right || (leftEnd-left)*(rightEnd-right) > mostPairs {
		return 0, 0, false
	}
	best := leastLikeness
	for i := left; i < leftEnd; i++ {
		for j := right; j < rightEnd; j++ {
			if alike := likeness(p.Lines[i].Text, p.Lines[j].Text); alike > best {
				a, b, best, found = i, j, alike, true
			}
		}
	}
	return a, b, found
}

// likeness is the share of two lines that is a common beginning or ending, apart from indentation.
func likeness(a, b string) float64 {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	shorter, head, tail := min(len(a), len(b), longestCompared), 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return 2 * float64(head+tail) / float64(max(1, len(a)+len(b)))
}

func (r *Rows) add(left, right int) {
	start := len(r.rows)
	for side, line := range [2]int{left, right} {
		if line == NoLine {
			continue
		}
		r.first[line] = start
		code := r.patch.Lines[line].Text
		for row, from := start, 0; ; row++ {
			if row == len(r.rows) {
				r.rows = append(r.rows, [2]share{{line: NoLine}, {line: NoLine}})
			}
			to := from + text.Cut(code[from:])
			r.rows[row][side] = share{line, from, to}
			if from = to; to == len(code) || r.patch.Lines[line].Sign == Hunk {
				break
			}
		}
	}
}

// Rows returns the patch side by side, or else unified.
func (p *Patch) Rows(split bool) *Rows {
	if split {
		return &p.split
	}
	return &p.unified
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.rows) }

// LineAt returns the line in a row. Side by side, that is the one on the old
// or the new side, and may be NoLine.
func (r *Rows) LineAt(row int, old bool) int {
	if old || !r.split {
		return r.rows[row][0].line
	}
	return r.rows[row][1].line
}

// Of returns the rows from <= row < to that show a line.
func (r *Rows) Of(line int) (from, to int) {
	from = r.first[line]
	for to = from + 1; to < len(r.rows) && (r.rows[to][0].line == line || r.rows[to][1].line == line); {
		to++
	}
	return from, to
}
