package review

import (
	"strings"

	"orca/views/internal/document"
)

// Anchor names some lines of one side of a diff, by their numbers and by their
// text, so that they can be found again after the file has changed.
type Anchor struct {
	Old  bool `json:"old,omitempty"`
	From int  `json:"from"`
	To   int  `json:"to"`
	// Count is how many of them the diff showed.
	Count int    `json:"count"`
	First string `json:"first"`
	Last  string `json:"last"`
	Above string `json:"above,omitempty"`
	Below string `json:"below,omitempty"`
}

// side is the lines that one side of a patch has, as indexes into all.
type side struct {
	all     []document.PatchLine
	old     bool
	indexes []int
}

func sideOf(patch *document.Patch, old bool) side {
	s := side{all: patch.Lines, old: old}
	for i, line := range patch.Lines {
		if numberOf(line, old) > 0 {
			s.indexes = append(s.indexes, i)
		}
	}
	return s
}

func numberOf(line document.PatchLine, old bool) int {
	if old {
		return line.Before
	}
	return line.After
}

// longestRemembered is how much of a line an anchor holds.
const longestRemembered = 240

// gist is a line as an anchor holds it. Indentation is left out, as it comes and goes with the code around.
func gist(line document.PatchLine) string {
	text := strings.TrimSpace(line.Text)
	if len(text) > longestRemembered {
		return strings.ToValidUTF8(text[:longestRemembered], "")
	}
	return text
}

// neighbour returns the gist of the next line of a side, going by step from an index.
func neighbour(lines []document.PatchLine, old bool, from, step int) string {
	for i := from + step; 0 <= i && i < len(lines) && lines[i].Sign != document.Hunk; i += step {
		if numberOf(lines[i], old) > 0 {
			return gist(lines[i])
		}
	}
	return ""
}

// anchorOf names count lines of a side, from one index through another.
func anchorOf(lines []document.PatchLine, old bool, first, last, count int) Anchor {
	return Anchor{
		Old: old, From: numberOf(lines[first], old), To: numberOf(lines[last], old), Count: count,
		First: gist(lines[first]), Last: gist(lines[last]),
		Above: neighbour(lines, old, first, -1), Below: neighbour(lines, old, last, 1),
	}
}

// find returns the indexes of the anchor's first and last lines in a patch. If
// they aren't there for sure, both are that of the line nearest by number, or NoLine.
func (a Anchor) find(patch *document.Patch) (first, last int, found bool) {
	s := sideOf(patch, a.Old)
	var matches []match
	for i := 0; a.Count > 0 && i+a.Count <= len(s.indexes); i++ {
		first, last := s.indexes[i], s.indexes[i+a.Count-1]
		if gist(s.all[first]) == a.First && gist(s.all[last]) == a.Last {
			matches = append(matches, a.weigh(s, first, last))
		}
	}
	var best match
	for _, m := range matches {
		const telling = 8 // bytes; a lone brace says nothing of where it is
		sure := m.distance == 0 || m.neighbours == 2 || m.neighbours == 1 && len(matches) == 1 && len(a.First) >= telling
		if sure && (!found || m.neighbours > best.neighbours || m.neighbours == best.neighbours && m.distance < best.distance) {
			best, found = m, true
		}
	}
	if found {
		return best.first, best.last, true
	}
	nearest := document.NoLine
	for _, i := range s.indexes {
		if nearest == document.NoLine || numberOf(s.all[i], a.Old) <= a.To {
			nearest = i
		}
	}
	return nearest, nearest, false
}

// match is a place whose text is an anchor's.
type match struct{ first, last, neighbours, distance int }

func (a Anchor) weigh(s side, first, last int) match {
	moved := numberOf(s.all[first], s.old) - a.From
	m := match{first: first, last: last, distance: max(moved, -moved)}
	if neighbour(s.all, s.old, first, -1) == a.Above {
		m.neighbours++
	}
	if neighbour(s.all, s.old, last, 1) == a.Below {
		m.neighbours++
	}
	return m
}
