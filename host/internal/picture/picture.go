// Package picture says what a picture's file is, and whether a chat may have it.
package picture

import (
	"bytes"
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
)

// mostPixels bounds what showing a picture costs, which its file's size doesn't.
const mostPixels = 64 << 20

// Describe refuses all but a PNG, JPEG, GIF or WebP file within the limits.
func Describe(name string, data []byte) (chat.Image, error) {
	name = oneline.Of(name, oneline.LongestName)
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if len(data) > chat.MaxImageBytes || int64(config.Width)*int64(config.Height) > mostPixels {
		return chat.Image{}, chat.Refuse(chat.ImageTooLarge, chat.Facts{Name: name, Limit: chat.MaxImageBytes})
	}
	if err != nil || !slices.Contains([]string{"png", "jpeg", "gif", "webp"}, format) { // the program may know others
		return chat.Image{}, chat.Refuse(chat.ImageInvalid, chat.Facts{Name: name})
	}
	sum := sha256.Sum256(data)
	return chat.Image{ID: hex.EncodeToString(sum[:]), Name: name, MediaType: "image/" + format, Width: config.Width, Height: config.Height}, nil
}

// Unusable reports whether an error is a refusal of [Describe]'s, which costs only that picture.
func Unusable(err error) bool {
	refusal := chat.RefusalOf(err)
	return refusal != nil && (refusal.Reason == chat.ImageInvalid || refusal.Reason == chat.ImageTooLarge)
}
