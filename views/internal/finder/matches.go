package finder

import (
	"cmp"
	"slices"

	"orca/chat"
)

// matches are all the places where a text was found, and the one that is current.
type matches struct {
	items []chat.Occurrences // oldest first
	// partial is set until the start of the history has been counted too.
	partial bool
	// The current match is the index-th of the item at position, which is 0 for none.
	position chat.Position
	index    int
}

func (m *matches) search(position chat.Position) (i int, found bool) {
	return slices.BinarySearchFunc(m.items, position, func(o chat.Occurrences, p chat.Position) int { return cmp.Compare(o.Position, p) })
}

// replace takes in what was found from a position on.
func (m *matches) replace(from chat.Position, found []chat.Occurrences) {
	i, _ := m.search(from)
	m.items, m.partial = append(m.items[:i], found...), m.partial && from > 0
}

// startNear makes current the last match up to a position, or else the first of all.
func (m *matches) startNear(position chat.Position) {
	i, found := m.search(position)
	if !found {
		i--
	}
	switch {
	case len(m.items) == 0, i < 0 && m.partial:
		m.position = 0
	case i < 0:
		m.position, m.index = m.items[0].Position, 0
	default:
		m.position, m.index = m.items[i].Position, m.items[i].Count-1
	}
}

// step moves to the next match for 1 and the previous for -1, and round the ends once they are known.
func (m *matches) step(direction int) {
	i, found := m.search(m.position)
	switch {
	case len(m.items) == 0:
		return
	case found && m.index+direction >= 0 && m.index+direction < m.items[i].Count:
		m.index += direction
		return
	case found || direction < 0:
		i += direction
	}
	if m.partial && (i < 0 || i == len(m.items)) {
		return
	}
	item := m.items[(i+len(m.items))%len(m.items)]
	if m.position, m.index = item.Position, 0; direction < 0 {
		m.index = item.Count - 1
	}
}

// place returns the current match's number, which is 0 for none, and the number of all.
func (m *matches) place() (number, all int) {
	for _, item := range m.items {
		if item.Position == m.position {
			number = all + min(m.index+1, item.Count)
		}
		all += item.Count
	}
	return number, all
}
