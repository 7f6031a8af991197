// Package palette is a search box over a list: chats and commands, the closed
// chats, the keys, and folders where the system has no dialog for them.
package palette

import (
	"image/color"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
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
	// Strict keeps scattered letters from finding it, so that Enter runs nothing by chance.
	Strict bool
	// Remove, if set, is a button at the right. It calls gone to take the line away.
	Remove     func(gone func())
	RemoveIcon paint.Icon
}

// RemoveChord is the key for the current entry's Remove.
var RemoveChord = &desktop.CustomShortcut{KeyName: fyne.KeyDelete, Modifier: fyne.KeyModifierShortcutDefault}

// Show shows the entries, narrowed by what is typed, best match first. Empty
// is what to say when there are none at all.
func Show(kit *look.Kit, canvas fyne.Canvas, placeholder, empty string, entries []Entry) {
	newChooser(kit, placeholder, empty, entries).open(canvas)
}

// chooser is a panel over a list of entries.
type chooser struct {
	*panel
	canvas  fyne.Canvas
	empty   string
	entries []Entry
	texts   []string // what is searched of each
	removed map[int]bool
}

func newChooser(kit *look.Kit, placeholder, empty string, entries []Entry) *chooser {
	c := &chooser{panel: newPanel(kit, look.IconSearch, placeholder), empty: empty, entries: entries, removed: map[int]bool{}}
	for _, entry := range entries {
		// The matcher takes NUL for the end of a text.
		c.texts = append(c.texts, strings.ReplaceAll(entry.Title+" "+entry.Detail, "\x00", " "))
	}
	c.list.onPick = func(entry Entry) {
		c.sheet.Close()
		if entry.Run != nil {
			entry.Run()
		}
	}
	c.list.onRemove = func(r row) {
		c.canvas.Focus(c.query) // for the keyboard to come back to
		r.Remove(func() {
			c.removed[r.index] = true
			c.list.replace(c.matching(), c.list.current)
			c.sheet.Refresh()
		})
	}
	c.onSubmit = c.list.pickCurrent
	c.query.OnChanged = func() { c.setRows(c.matching(), 0) }
	return c
}

func (c *chooser) open(canvas fyne.Canvas) {
	c.canvas = canvas
	c.show(canvas)
	c.sheet.Passing = true
	c.query.OnChanged()
	if current := slices.IndexFunc(c.entries, func(entry Entry) bool { return entry.Current }); current > 0 {
		c.list.step(current)
	}
}

func (c *chooser) matching() []row {
	if c.list.empty = c.empty; len(c.removed) < len(c.entries) {
		c.list.empty = c.kit.Words.Text("palette.noMatch")
	}
	var rows []row
	switch query := strings.TrimSpace(c.query.Text()); {
	case query == "":
		for i, entry := range c.entries {
			rows = append(rows, row{Entry: entry, index: i})
		}
	case len(query) <= longestQuery:
		for _, match := range fuzzy.Find(query, c.texts) {
			if entry := c.entries[match.Index]; !entry.Strict || meant(query, match) {
				rows = append(rows, row{Entry: entry, index: match.Index, matched: match.MatchedIndexes})
			}
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool { return c.removed[r.index] })
}

// meant reports whether a text holds each word that was typed, or matched by the starts of its own.
// In scripts without case, where words aren't spaced, every letter starts one.
func meant(query string, match fuzzy.Match) bool {
	lower := strings.ToLower(match.Str)
	lacks := func(word string) bool { return !strings.Contains(lower, word) }
	midWord := func(at int) bool {
		before, size := utf8.DecodeLastRuneInString(match.Str[:at])
		return match.Str[at] != ' ' && unicode.In(before, unicode.Lower, unicode.Upper) && !slices.Contains(match.MatchedIndexes, at-size)
	}
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), lacks) || !slices.ContainsFunc(match.MatchedIndexes, midWord)
}
