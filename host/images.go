package host

import (
	"context"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/picture"
	"orca/internal/agent"
	"orca/journal"
)

// Attach stores a PNG, JPEG, GIF or WebP file with a chat, for a draft or a message to name.
func (h *Host) Attach(ctx context.Context, id chat.ID, name string, data []byte) (chat.Image, error) {
	image, err := picture.Describe(name, data)
	if err != nil {
		return image, err
	}
	stored := image
	stored.Name = ""
	return image, h.write(ctx, id, func(tx *journal.Tx) error {
		tx.Attach(stored, data)
		return nil
	})
}

// Image returns the file of a picture that was attached to a chat.
func (h *Host) Image(ctx context.Context, id chat.ID, image string) ([]byte, error) {
	j, err := h.storage.journal()
	if err != nil {
		return nil, err
	}
	return j.Image(ctx, id, image)
}

// described returns the content with its pictures as they were attached. Of the
// caller's description only the id and the name count.
func described(tx *journal.Tx, content chat.Content) (chat.Content, error) {
	if len(content.Images) > chat.MaxImages {
		return content, chat.Refuse(chat.TooManyImages, chat.Facts{})
	}
	checked := chat.Content{Text: content.Text}
	for _, named := range content.Images {
		stored, found := tx.Attached(named.ID)
		stored.Name = oneline.Of(named.Name, oneline.LongestName)
		if !found {
			return content, chat.Refuse(chat.ImageInvalid, chat.Facts{Name: stored.Name})
		}
		checked.Images = append(checked.Images, stored)
	}
	return checked, nil
}

// prompt reads a message's pictures, so it runs beside the lane.
func (c *conversation) prompt(ctx context.Context, id string, message chat.Item) (agent.Prompt, error) {
	prompt := agent.Prompt{ID: id, Text: message.Text}
	if message.Kind == chat.KindMail {
		prompt.Text, prompt.Literal = letter(message, id), true
	}
	for _, image := range message.Images {
		data, err := c.host.Image(ctx, c.id, image.ID)
		if err != nil {
			return prompt, err
		}
		prompt.Images = append(prompt.Images, agent.Image{MediaType: image.MediaType, Data: data})
	}
	return prompt, nil
}
