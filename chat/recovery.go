package chat

// Recovered is the result of recovering a damaged journal.
type Recovered struct {
	Aside string `json:"aside"` // where the damaged file now is
	Chats int    `json:"chats"`
	Items int    `json:"items"`
}
