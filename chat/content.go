package chat

import (
	"slices"
	"strings"
)

// The limits of one message.
const (
	MaxMessage    = 16 << 20 // bytes of text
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

// Empty reports whether there is neither text nor a picture.
func (c Content) Empty() bool { return c.Text == "" && len(c.Images) == 0 }

// Same reports whether another content has the same text and the same pictures.
func (c Content) Same(other Content) bool {
	return c.Text == other.Text && slices.Equal(c.Images, other.Images)
}

// Without returns what was typed before or after a message that a draft still
// holds. It is not found in a draft that was changed within the message.
func (c Content) Without(message Content) (rest Content, found bool) {
	rest.Images = slices.DeleteFunc(slices.Clone(c.Images), func(image Image) bool { return slices.Contains(message.Images, image) })
	if rest.Text, found = strings.CutPrefix(c.Text, message.Text); !found {
		rest.Text, found = strings.CutSuffix(c.Text, message.Text)
	}
	return rest, found
}

// Join returns the content with another after it, and each picture once.
func (c Content) Join(next Content) Content {
	joined := Content{Text: c.Text + next.Text, Images: slices.Clone(c.Images)}
	if c.Text != "" && next.Text != "" {
		joined.Text = c.Text + "\n\n" + next.Text
	}
	for _, image := range next.Images {
		if !slices.ContainsFunc(joined.Images, func(held Image) bool { return held.ID == image.ID }) {
			joined.Images = append(joined.Images, image)
		}
	}
	return joined
}

// Image names a picture that the host keeps with its chat.
type Image struct {
	ID        string `json:"id"` // the same for the same bytes
	Name      string `json:"name,omitempty"`
	MediaType string `json:"mediaType"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
}
