package chat

import "strings"

// The limits of one message.
const (
	MaxImages     = 20
	MaxImageBytes = 20 << 20
)

// Content is what the user writes: a draft, a follow-up or a message.
type Content struct {
	Text   string  `json:"text"`
	Images []Image `json:"images,omitempty"`
}

// Clears reports whether the content is [ClearCommand], and so no message.
func (c Content) Clears() bool {
	return strings.TrimSpace(c.Text) == "/"+ClearCommand && len(c.Images) == 0
}

// Image names a picture that the host keeps with its chat.
type Image struct {
	ID        string `json:"id"` // the same for the same bytes
	Name      string `json:"name,omitempty"`
	MediaType string `json:"mediaType"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
}
