package text

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// levels gives each rune's embedding level and the line's own, which its first
// strong letter decides unless leftToRight. It gives nil if no rune runs the other way.
func (e *Engine) levels(runes []rune, leftToRight bool) (levels []uint8, base uint8) {
	if !slices.ContainsFunc(runes, turnsRight) {
		return nil, 0
	}
	direction := bidi.LeftToRight
	strong := slices.IndexFunc(runes, func(r rune) bool { return isClass(r, classes.L, classes.R, classes.AL) })
	if !leftToRight && strong >= 0 && !isClass(runes[strong], classes.L) {
		direction, base = bidi.RightToLeft, 1
	}
	// The algorithm takes one paragraph, and only "\n" ends ours.
	plain := slices.Clone(runes)
	for i, r := range plain {
		if isClass(r, classes.B) {
			plain[i] = ' '
		}
	}
	levels = make([]uint8, len(runes))
	runs := e.bidi.Segment(plain, direction)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		// A run holds every neighbour of its direction, but a number inside
		// right-to-left text lies deeper than the Latin that follows it.
		if base == 0 && run.Level == 2 && isClass(plain[run.Start], classes.EN, classes.AN, classes.ET) {
			run.End = run.Start + numberLength(plain[run.Start:run.End])
		}
		for j := run.Start; j < run.End; j++ {
			levels[j] = uint8(run.Level)
		}
	}
	return levels, base
}

func turnsRight(r rune) bool {
	return r >= 0x590 && isClass(r, classes.R, classes.AL, classes.RLE, classes.RLO, classes.RLI)
}

func isClass(r rune, wanted ...classes.Class) bool {
	properties, _ := classes.LookupRune(r)
	return slices.Contains(wanted, properties.Class())
}

// numberLength counts the leading digits with their signs and separators.
func numberLength(runes []rune) int {
	n := 0
	for i, r := range runes {
		switch {
		case isClass(r, classes.EN, classes.AN, classes.ET, classes.NSM):
			n = i + 1
		case i > n || !isClass(r, classes.CS, classes.ES):
			return n
		}
	}
	return n
}

// reorder puts a line's cells in the order in which they are seen.
func reorder(cells []cell, base uint8) {
	for i := len(cells) - 1; i >= 0 && cells[i].space; i-- {
		cells[i].level = base
	}
	var deepest uint8
	for i := range cells {
		deepest = max(deepest, cells[i].level)
	}
	for level := deepest; level > 0; level-- {
		for from := 0; from < len(cells); {
			to := from
			for to < len(cells) && cells[to].level >= level {
				to++
			}
			slices.Reverse(cells[from:to])
			from = to + 1
		}
	}
}
