package patch

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// exactLines is how many changed lines the library is sure to find. Its search
// is bounded, and past the bound it calls all that lies between changed.
const exactLines = 50

// differences returns the edits from one list of lines to another, in order.
// A large change is split at anchors, and each part is searched by itself.
func differences(before, after []string) []lcs.Diff {
	edits := lcs.DiffLines(before, after)
	changed := 0
	for _, edit := range edits {
		changed += edit.End - edit.Start + edit.ReplEnd - edit.ReplStart
	}
	if changed <= exactLines || len(before) == 0 || len(after) == 0 {
		return edits
	}
	edits = nil
	var from anchor
	for _, to := range append(inOrder(anchors(before, after)), anchor{len(before), len(after)}) {
		if a, b := before[from.before:to.before], after[from.after:to.after]; !slices.Equal(a, b) {
			for _, edit := range lcs.DiffLines(a, b) {
				edits = append(edits, lcs.Diff{
					Start: from.before + edit.Start, End: from.before + edit.End,
					ReplStart: from.after + edit.ReplStart, ReplEnd: from.after + edit.ReplEnd,
				})
			}
		}
		from = anchor{to.before + 1, to.after + 1}
	}
	return edits
}

// anchor is the two places of a line that each side holds exactly once.
type anchor struct{ before, after int }

// anchors returns them in the order of before.
func anchors(before, after []string) []anchor {
	inBefore, inAfter := places(before), places(after)
	var found []anchor
	for i, line := range before {
		if j, shared := inAfter[line]; shared && j >= 0 && inBefore[line] >= 0 {
			found = append(found, anchor{i, j})
		}
	}
	return found
}

// places maps each line to its index, or to -1 if it repeats.
func places(lines []string) map[string]int {
	index := map[string]int{}
	for i, line := range lines {
		if _, repeats := index[line]; repeats {
			i = -1
		}
		index[line] = i
	}
	return index
}

// inOrder returns a longest run of the anchors that is in order on both sides.
func inOrder(all []anchor) []anchor {
	var ends []int // ends[n] is the lowest last line of a run of n+1
	rank := make([]int, len(all))
	for i, a := range all {
		if rank[i], _ = slices.BinarySearch(ends, a.after); rank[i] == len(ends) {
			ends = append(ends, 0)
		}
		ends[rank[i]] = a.after
	}
	run := make([]anchor, len(ends))
	wanted := len(ends) - 1
	for i, a := range slices.Backward(all) {
		if rank[i] == wanted {
			run[wanted] = a
			wanted--
		}
	}
	return run
}
