package chat

import "time"

// The limits of a search.
const (
	MaxQuery    = 1 << 10 // bytes
	DefaultHits = 50
	MaxHits     = 1000
)

// Query asks for the items that hold every word of Text, and the chats whose
// names do. Text has no syntax.
type Query struct {
	Text string `json:"text"`
	// Chat is the one chat to search, or empty for all, closed ones too.
	Chat ID `json:"chat,omitempty"`
	// Limit is the most hits to return: DefaultHits if zero, and at most MaxHits.
	Limit int `json:"limit,omitempty"`
}

// Results are a search's hits: names first, then items, the last written first.
type Results struct {
	Hits []Hit `json:"hits,omitempty"`
	// More says that the limit left some out.
	More bool `json:"more,omitempty"`
}

// Hit is an item or a chat's name that a search found.
type Hit struct {
	Chat    ID     `json:"chat"`
	Name    string `json:"name"`
	Project string `json:"project"`
	Closed  bool   `json:"closed,omitempty"`
	// Position and Kind are the item's. Both are zero when the name matched.
	Position Position  `json:"position,omitempty"`
	Kind     Kind      `json:"kind,omitempty"`
	At       time.Time `json:"at,omitzero"`
	// Snippet is one line around the match, with no control characters.
	Snippet string `json:"snippet"`
	Matches []Span `json:"matches,omitempty"`
}

// Span is the bytes of a text with From <= offset < To.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Occurrences is how often a text occurs in one item.
type Occurrences struct {
	Position Position `json:"position"`
	Count    int      `json:"count"`
}
