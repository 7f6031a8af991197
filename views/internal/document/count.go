package document

import (
	"sort"
	"strconv"
	"strings"

	"orca/chat"
)

// count is the numbers of the line at an offset, before and after the change.
// They are 0 where the patch doesn't say.
type count struct{ offset, before, after int }

// countAt returns the count of the line that holds an offset. The first look
// at a place reads the patch up to it.
func (d *diff) countAt(offset int) count {
	const interval = 1 << 10
	if d.counts == nil {
		d.counts = []count{{}}
	}
	i := sort.Search(len(d.counts), func(i int) bool { return d.counts[i].offset > offset })
	c := d.counts[i-1]
	if i < len(d.counts) && d.counts[i].offset-c.offset > 2*interval {
		return c // one long line
	}
	for line := range strings.Lines(d.patch[c.offset:]) {
		next := c.past(line)
		if last := d.counts[len(d.counts)-1].offset; next.offset >= last+interval {
			if len(line) > interval && c.offset > last {
				d.counts = append(d.counts, c)
			}
			d.counts = append(d.counts, next)
		}
		if next.offset > offset {
			break
		}
		c = next
	}
	return c
}

// past returns the count of the line after this one.
func (c count) past(line string) count {
	c.offset += len(line)
	if !strings.HasSuffix(line, "\n") {
		c.offset++ // the offset at the very end belongs to the last line
	}
	switch {
	case strings.HasPrefix(line, "@@"):
		c.before, c.after = hunkStart(line, " -"), hunkStart(line, " +")
	case line == chat.Gap+"\n":
		c.before, c.after = 0, 0
	case line[0] != '\\':
		if line[0] != '+' && c.before > 0 {
			c.before++
		}
		if line[0] != '-' && c.after > 0 {
			c.after++
		}
	}
	return c
}

// hunkStart reads the number after a sign in a line like "@@ -41,3 +41,5 @@".
func hunkStart(header, sign string) int {
	_, rest, _ := strings.Cut(header, sign)
	number, _ := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]) // none is 0
	return number
}

// FirstLine returns the line where a patch starts in the changed file, or 0.
func FirstLine(patch string) int {
	if !strings.HasPrefix(patch, "@@ -") {
		return 0
	}
	return hunkStart(pieceAt(patch, 0).of(patch), " +")
}
