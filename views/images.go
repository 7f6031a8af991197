package views

import (
	"slices"

	"orca/chat"
	"orca/views/internal/prompt"
)

// showLatestImage opens the viewer on the chat's images, at the last one.
func (w *Window) showLatestImage() {
	w.withMessages(mostMessages, func(item chat.Item) bool { return len(item.Images) > 0 }, "chatpane.noImage", func(messages []chat.Item) {
		var images []chat.Image
		for _, message := range slices.Backward(messages) {
			images = append(images, message.Images...)
		}
		w.showImages(images, len(images)-1)
	})
}

func (w *Window) showImages(images []chat.Image, index int) {
	id := w.shown
	prompt.Images(w.kit, w.window.Canvas(), func(image chat.Image, done func([]byte)) { w.fetchImage(id, image, done) }, images, index)
}

func (w *Window) fetchImage(id chat.ID, image chat.Image, done func(file []byte)) {
	w.chats.Image(id, image.ID, func(file []byte, _ *chat.Refusal) { done(file) }) // without a file the picture shows a warning
}
