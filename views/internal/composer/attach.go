package composer

import (
	"slices"
	"strconv"

	"orca/chat"
	"orca/i18n"
)

// Attachments is what came of a paste, a drop or a pick.
type Attachments struct {
	Images []chat.Image
	// Files are the paths of the rest, to be mentioned.
	Files []string
	// Pasted is the text that they were first pasted as.
	Pasted string
	// Incomplete says that something was refused.
	Incomplete bool
}

// Content returns the attachments as part of a draft.
func (a Attachments) Content() chat.Content {
	content := chat.Content{Images: a.Images}
	for _, file := range a.Files {
		content.Text += mention(file) + " "
	}
	return content
}

// arrival is what a chat's draft still waits for.
type arrival struct {
	count int
	send  bool // the user asked for that meanwhile
}

// Expect says that attachments are on their way to a chat, and holds its send
// back until then. Call arrived once. It takes them only if that chat is open.
func (c *Composer) Expect(id chat.ID) (arrived func(Attachments)) {
	awaited := c.arrivals[id]
	if awaited == nil {
		awaited = &arrival{}
		c.arrivals[id] = awaited
	}
	awaited.count++
	c.updateChips()
	return func(attached Attachments) {
		if awaited.count--; awaited.count == 0 {
			delete(c.arrivals, id)
		}
		if id != c.summary.ID {
			return
		}
		send := awaited.send // which taking them, as an edit, calls off
		if awaited.send = c.take(attached) && send; awaited.send && awaited.count == 0 {
			c.send()
		}
	}
}

// holdSend notes whether to send once the attachments are there, and reports whether any are awaited.
func (c *Composer) holdSend(send bool) (held bool) {
	awaited := c.arrivals[c.summary.ID]
	if awaited != nil {
		awaited.send = send
	}
	return awaited != nil
}

func (c *Composer) take(attached Attachments) (whole bool) {
	content := attached.Content()
	if !content.Empty() {
		c.replaceBeforeCaret(attached.Pasted, "")
	}
	if content.Text != "" {
		if before, _ := c.editor.BeforeCaret(1); !endsInSpace(before) {
			content.Text = " " + content.Text
		}
		_, caret := c.editor.BeforeCaret(0)
		c.editor.Replace(caret, caret, content.Text) // not over a selection
	}
	whole = c.addImages(content.Images) && !attached.Incomplete
	c.changed()
	return whole
}

// addImages keeps to the limit, past which the draft couldn't be stored.
func (c *Composer) addImages(images []chat.Image) (all bool) {
	joined := chat.Content{Images: c.images}.Join(chat.Content{Images: images}).Images
	c.images = joined[:min(len(joined), chat.MaxImages)]
	if all = len(joined) <= chat.MaxImages; !all {
		c.kit.Tell(TooManyImages(c.kit.Words))
	}
	return all
}

// TooManyImages says that some were left out of a draft.
func TooManyImages(words *i18n.Words) string {
	return words.Fill("composer.tooManyImages", i18n.Args{"Limit": strconv.Itoa(chat.MaxImages)})
}

func (c *Composer) removeImage(image chat.Image) {
	c.Focus()
	c.images = slices.DeleteFunc(slices.Clone(c.images), func(held chat.Image) bool { return held.ID == image.ID })
	c.changed()
}
