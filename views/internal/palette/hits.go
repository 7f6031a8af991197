package palette

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/look"
)

// entriesAbove is how many entries come before the hits. Among thousands of chats,
// hundreds have the letters of any word somewhere, and would bury them.
const entriesAbove = 6

// Hit is an entry that a search found, with a second line unless it is the title that matched.
type Hit struct {
	Entry
	// Key tells it from the others, from one search to the next.
	Key     string
	Snippet string
	Matches []chat.Span // in the snippet
	// Listed says that what it lies in is among the palette's entries too.
	Listed bool
}

// Search answers with the hits for a text, and perhaps a note to end them
// with. It need not answer a request that another has followed.
type Search func(text string, found func(hits []Hit, note string))

// ShowSearch is Show, with the hits of a search beneath the entries that match best.
func ShowSearch(kit *look.Kit, canvas fyne.Canvas, placeholder string, entries []Entry, search Search) {
	c := newChooser(kit, placeholder, "", entries)
	s := &searcher{chooser: c, search: search}
	c.query.OnChanged, c.onSubmit = s.typed, s.submit
	c.open(canvas)
}

// searcher keeps the last hits on show until the next arrive, so that the panel doesn't flicker.
type searcher struct {
	*chooser
	search     Search
	near, hits []row
	asked      int
	// submitted says that Enter came while waiting, with nothing to pick.
	waiting, submitted bool
}

func (s *searcher) typed() {
	typed := s.query.Text()
	s.asked++
	s.near, s.submitted = s.matching(), false
	if s.waiting = strings.TrimSpace(typed) != ""; !s.waiting {
		s.hits = nil
	}
	current := 0
	if len(s.near) == 0 {
		current, s.list.empty = none, s.kit.Words.Text("search.searching")
	}
	s.setRows(s.rows(), current)
	if asked := s.asked; s.waiting {
		s.search(typed, func(hits []Hit, note string) {
			if asked == s.asked && slices.Contains(s.canvas.Overlays().List(), fyne.CanvasObject(s.sheet)) {
				s.arrived(hits, note)
			}
		})
	}
}

func (s *searcher) arrived(hits []Hit, note string) {
	current, before := s.list.current, s.list.rows
	s.waiting, s.hits, s.list.empty = false, s.rowsOf(hits, note), s.kit.Words.Text("palette.noMatch")
	rows := s.rows()
	if current != none {
		current = slices.IndexFunc(rows, before[current].sameAs)
	}
	if current == none {
		current = slices.IndexFunc(rows, row.pickable)
	}
	s.list.replace(rows, current)
	s.sheet.Refresh()
	if current >= entriesAbove && rows[current].hit == nil { // the hits have pushed it down
		s.list.step(0)
	}
	if s.submitted {
		s.list.pickCurrent()
	}
}

func (s *searcher) rows() []row {
	if len(s.near) <= entriesAbove || len(s.hits) == 0 {
		return slices.Concat(s.near, s.hits)
	}
	return slices.Concat(s.near[:entriesAbove], s.hits, []row{{caption: s.kit.Words.Text("search.moreEntries")}}, s.near[entriesAbove:])
}

func (s *searcher) rowsOf(hits []Hit, note string) (rows []row) {
	for _, hit := range hits {
		repeats := func(r row) bool { return r.Title == hit.Title && r.Detail == hit.Detail && r.Hint == "" }
		if hit.Snippet != "" || !hit.Listed || !slices.ContainsFunc(s.near[:min(len(s.near), entriesAbove)], repeats) {
			rows = append(rows, row{Entry: hit.Entry, hit: &hit})
		}
	}
	if rows != nil {
		rows = slices.Insert(rows, 0, row{caption: s.kit.Words.Text("search.histories")})
	}
	if note != "" {
		rows = append(rows, row{caption: note})
	}
	return rows
}

func (s *searcher) submit() {
	s.submitted = s.waiting && s.list.current == none
	s.list.pickCurrent()
}
