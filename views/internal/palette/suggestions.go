package palette

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const mostSuggestions = 8

// Suggestions is a list for a word that is being typed elsewhere. It never takes the keyboard.
type Suggestions struct {
	widget.BaseWidget
	list    *list
	resized func()
	lines   int // zero while it is closed
}

// NewSuggestions returns a closed list, which calls resized when HeightFor may have changed.
func NewSuggestions(kit *look.Kit, resized func()) *Suggestions {
	s := &Suggestions{list: newList(kit), resized: resized}
	s.list.onPick = func(entry Entry) {
		if entry.Run != nil {
			entry.Run()
		}
	}
	s.ExtendBaseWidget(s)
	return s
}

// Set shows entries with the first one chosen, or else says empty. If they
// read as before, the choice stays where it is.
func (s *Suggestions) Set(entries []Entry, empty string) {
	rows := make([]row, len(entries))
	for i, entry := range entries {
		rows[i].Entry = entry
	}
	s.list.empty = empty
	if slices.EqualFunc(rows, s.list.rows, func(a, b row) bool { return a.Title == b.Title && a.Detail == b.Detail }) {
		s.list.rows = rows
		s.list.Refresh()
	} else {
		s.list.set(rows, 0)
	}
	s.setLines(max(1, min(len(rows), mostSuggestions)))
}

// Close empties the list, and reports whether it was open.
func (s *Suggestions) Close() (wasOpen bool) {
	if wasOpen = s.lines > 0; wasOpen {
		s.list.set(nil, none)
		s.setLines(0)
	}
	return wasOpen
}

func (s *Suggestions) setLines(lines int) {
	if lines != s.lines {
		s.lines = lines
		s.resized()
	}
}

// Entries returns what the list holds.
func (s *Suggestions) Entries() []Entry {
	entries := make([]Entry, len(s.list.rows))
	for i, row := range s.list.rows {
		entries[i] = row.Entry
	}
	return entries
}

// Chosen returns the entry that the arrow keys have reached.
func (s *Suggestions) Chosen() (Entry, bool) {
	if s.list.current == none {
		return Entry{}, false
	}
	return s.list.rows[s.list.current].Entry, true
}

// Step moves the choice down (1) or up (-1), round the ends.
func (s *Suggestions) Step(by int) {
	if count := len(s.list.rows); count > 0 {
		s.list.step((s.list.current+by+count)%count - s.list.current)
	}
}

// HeightFor returns the list's height within a limit, down to one line, and zero while it is closed.
func (s *Suggestions) HeightFor(limit float32) float32 {
	if s.lines == 0 {
		return 0
	}
	return float32(max(1, min(s.lines, int((limit-2*panelPadding)/rowHeight))))*rowHeight + 2*panelPadding
}

// CreateRenderer implements fyne.Widget.
func (s *Suggestions) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.list.kit.Text, s.draw, nil)
}

func (s *Suggestions) draw(surface *paint.Surface, size fyne.Size) {
	colors := s.list.kit.Colors
	surface.Rect(control.Whole(size), colors.Card, look.BubbleRadius)
	surface.Frame(control.Whole(size), control.Border(colors), look.BubbleRadius)
	surface.Object(s.list, text.Box{Y: panelPadding, Width: size.Width, Height: max(0, size.Height-2*panelPadding)})
}
