package fileindex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	mostFound = 50
	// longestQuery is more than the length of any path that a user would type.
	longestQuery = 1024
)

// index is a folder's paths, ready to be searched. It never changes.
type index struct {
	entries []entry // sorted by path
	partial bool
}

type entry struct {
	path, folded string
	name         int    // where the last part of folded begins
	bytes        uint64 // the signature of folded
}

// newIndex adds the folders that hold the paths, and leaves out paths that a
// message couldn't name.
func newIndex(paths []string, partial bool) *index {
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl)
	})
	folders := map[string]bool{}
	for _, path := range paths {
		for folder := parent(path); folder != "" && !folders[folder]; folder = parent(folder) {
			folders[folder] = true
			paths = append(paths, folder)
		}
	}
	slices.Sort(paths)
	x := &index{entries: make([]entry, 0, len(paths)), partial: partial}
	for _, path := range slices.Compact(paths) {
		if !folders[path+"/"] { // git lists a submodule as a file
			folded := fold(path)
			x.entries = append(x.entries, entry{path: path, folded: folded, name: len(parent(folded)), bytes: signature(folded)})
		}
	}
	return x
}

func parent(path string) string {
	return path[:strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/')+1]
}

// fold evens out case, and the accents and kana that macOS stores in pieces.
func fold(s string) string { return strings.ToLower(norm.NFC.String(s)) }

// signature has a bit for each byte, which rules most paths out at one test.
func signature(s string) (bits uint64) {
	for i := range len(s) {
		bits |= 1 << (s[i] % 64)
	}
	return bits
}

// search returns the best matches, and of equals the first by path.
func (x *index) search(query string) []string {
	paths := []string{}
	if len(query) > longestQuery {
		return paths
	}
	p := newPattern(query)
	var costs []int
	for i := range x.entries {
		e := &x.entries[i]
		if e.bytes&p.bytes != p.bytes {
			continue
		}
		cost, matches := p.cost(e)
		if !matches || len(costs) == mostFound && cost >= costs[mostFound-1] {
			continue
		}
		at, _ := slices.BinarySearch(costs, cost+1)
		kept := min(len(costs)+1, mostFound)
		costs, paths = slices.Insert(costs, at, cost)[:kept], slices.Insert(paths, at, e.path)[:kept]
	}
	return paths
}
