// Package palette is a search box over a list: chats and commands, the closed
// chats, the keys, and folders where the system has no dialog for them.
package palette

import (
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/sahilm/fuzzy"

	"orca/views/internal/look"
	"orca/views/internal/paint"
)

// longestQuery is more than any entry's length, so a longer query matches nothing.
const longestQuery = 1024

// Entry is one line of a palette. Its title and detail are searched.
type Entry struct {
	Icon      paint.Icon
	IconColor color.NRGBA // muted when zero
	Title     string
	Detail    string // after the title
	Hint      string // at the right
	Run       func() // nil for a line that only informs
	Current   bool   // the arrow keys start here
}

// Show shows the entries, narrowed by what is typed, best match first. Empty
// is what to say when there are none at all.
func Show(kit *look.Kit, canvas fyne.Canvas, placeholder, empty string, entries []Entry) {
	p := newPanel(kit, look.IconSearch, placeholder)
	texts := make([]string, len(entries))
	for i, entry := range entries {
		// The matcher takes NUL for the end of a text.
		texts[i] = strings.ReplaceAll(entry.Title+" "+entry.Detail, "\x00", " ")
	}
	if len(entries) > 0 {
		empty = kit.Words.Text("palette.noMatch")
	}
	p.list.empty = empty
	p.list.onPick = func(entry Entry) {
		p.sheet.Close()
		if entry.Run != nil {
			entry.Run()
		}
	}
	p.onSubmit = p.list.pickCurrent
	p.query.OnChanged = func() { p.setRows(matching(p.query.Text(), entries, texts), 0) }
	p.show(canvas)
	p.sheet.Passing = true
	p.query.OnChanged()
	if current := slices.IndexFunc(entries, func(entry Entry) bool { return entry.Current }); current > 0 {
		p.list.step(current)
	}
}

func matching(query string, entries []Entry, texts []string) []row {
	var rows []row
	switch query = strings.TrimSpace(query); {
	case query == "":
		for _, entry := range entries {
			rows = append(rows, row{Entry: entry})
		}
	case len(query) <= longestQuery:
		for _, match := range fuzzy.Find(query, texts) {
			rows = append(rows, row{Entry: entries[match.Index], matched: match.MatchedIndexes})
		}
	}
	return rows
}
