// Package contents compares and combines what the user has written.
package contents

import (
	"slices"
	"strings"

	"orca/chat"
)

// Equal reports whether two contents have the same text and the same pictures.
func Equal(a, b chat.Content) bool { return a.Text == b.Text && slices.Equal(a.Images, b.Images) }

// Empty reports whether there is neither text nor a picture.
func Empty(content chat.Content) bool { return content.Text == "" && len(content.Images) == 0 }

// Blank reports whether there is nothing to send.
func Blank(content chat.Content) bool {
	return strings.TrimSpace(content.Text) == "" && len(content.Images) == 0
}

// Join returns one content after another, with each picture once.
func Join(first, second chat.Content) chat.Content {
	joined := chat.Content{Text: first.Text + second.Text, Images: slices.Concat(first.Images, Without(second.Images, first.Images))}
	if first.Text != "" && second.Text != "" {
		joined.Text = first.Text + "\n\n" + second.Text
	}
	return joined
}

// Without returns the pictures that aren't among the others.
func Without(images, others []chat.Image) []chat.Image {
	var rest []chat.Image
	for _, image := range images {
		if !slices.ContainsFunc(others, func(other chat.Image) bool { return other.ID == image.ID }) {
			rest = append(rest, image)
		}
	}
	return rest
}
