package host

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"image"
	_ "image/gif" // with WebP, the formats that every agent takes
	_ "image/jpeg"
	_ "image/png"
	"slices"

	_ "golang.org/x/image/webp" // registers its decoder

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/internal/agent"
	"orca/journal"
)

// mostPixels bounds what showing a picture costs, which its file's size doesn't.
const mostPixels = 64 << 20

// Attach stores a PNG, JPEG, GIF or WebP file with a chat, for a draft or a message to name.
func (h *Host) Attach(ctx context.Context, id chat.ID, name string, data []byte) (chat.Image, error) {
	name = oneline.Of(name, oneline.LongestName)
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if len(data) > chat.MaxImageBytes || int64(config.Width)*int64(config.Height) > mostPixels {
		return chat.Image{}, chat.Refuse(chat.ImageTooLarge, chat.Facts{Name: name, Limit: chat.MaxImageBytes})
	}
	if err != nil || !slices.Contains([]string{"png", "jpeg", "gif", "webp"}, format) { // the program may know others
		return chat.Image{}, chat.Refuse(chat.ImageInvalid, chat.Facts{Name: name})
	}
	sum := sha256.Sum256(data)
	stored := chat.Image{ID: hex.EncodeToString(sum[:]), MediaType: "image/" + format, Width: config.Width, Height: config.Height}
	err = h.write(ctx, id, func(tx *journal.Tx) error {
		tx.Attach(stored, data)
		return nil
	})
	stored.Name = name
	return stored, err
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
	for _, picture := range message.Images {
		data, err := c.host.Image(ctx, c.id, picture.ID)
		if err != nil {
			return prompt, err
		}
		prompt.Images = append(prompt.Images, agent.Image{MediaType: picture.MediaType, Data: data})
	}
	return prompt, nil
}
