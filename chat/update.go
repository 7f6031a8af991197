package chat

import "math"

// Point is a moment in a history. The zero Point is before any reading.
type Point struct {
	// Epoch changes when a history is cut back. It starts at 1.
	Epoch    int64 `json:"epoch"`
	Sequence int64 `json:"sequence"`
}

// Row is one change to one item: a full revision when Item is set, else text
// appended to an open item when Text is set, else the item's removal.
type Row struct {
	Sequence int64    `json:"sequence"`
	Position Position `json:"position"`
	Item     *Item    `json:"item,omitempty"`
	Text     string   `json:"text,omitempty"`
}

// End is the position after every item, present and future.
const End Position = math.MaxInt64

// Range asks for up to Before items that come before a position, and up to
// After items from it on. Large items make the answer shorter, never empty.
type Range struct {
	At     Position `json:"at"`
	Before int      `json:"before"`
	After  int      `json:"after"`
}

// Page is every item with From <= position < To, oldest first. From is 0 when
// nothing is older, and To is End when nothing is newer.
type Page struct {
	From  Position `json:"from"`
	To    Position `json:"to"`
	Items []Item   `json:"items,omitempty"`
}

// Update brings a reader to Point. All its parts were read at that one moment.
type Update struct {
	Point Point `json:"point"`
	// Fresh says that the reader must drop what it holds. Open and Page are
	// then a snapshot.
	Fresh bool   `json:"fresh,omitempty"`
	Open  []Item `json:"open,omitempty"`
	Rows  []Row  `json:"rows,omitempty"`
	Page  *Page  `json:"page,omitempty"`
	// Owed says that the chat's history has yet to be copied here. A fresh update or a refusal follows.
	Owed bool `json:"owed,omitempty"`
	// Queue is the whole queue, when it has changed.
	Queue *Queue `json:"queue,omitempty"`
}
