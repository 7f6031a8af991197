package host

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"orca/chat"
	"orca/journal"
)

func pngOf(width, height int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))) // a buffer takes it
	return file.Bytes()
}

func (c talk) attach(name string, width, height int) chat.Image {
	c.Helper()
	attached, err := c.Attach(c.Context(), c.id, name, pngOf(width, height))
	c.must(err)
	return attached
}

func TestPictureGoesFromDraftThroughQueueToAgent(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		content := chat.Content{Images: []chat.Image{c.attach("plot.png", 3, 2)}}
		r.must(r.SaveDraft(r.Context(), c.id, content))
		r.must(r.Send(r.Context(), c.id, "", chat.Content{Images: []chat.Image{{ID: content.Images[0].ID, Name: "plot.png", Width: 99}}}))
		if draft, err := r.Draft(r.Context(), c.id); len(draft.Images) > 0 || err != nil {
			r.Errorf("the draft is %+v, %v", draft, err)
		}

		c.agent().finish(chat.Completed)
		if got := c.last(chat.KindMessage).Images; !slices.Equal(got, content.Images) || got[0].Width != 3 {
			r.Errorf("the message has %+v", got)
		}
		if got := c.agent().lastPrompt().Images; len(got) != 1 || got[0].MediaType != "image/png" || !bytes.Equal(got[0].Data, pngOf(3, 2)) {
			r.Errorf("the agent got %+v", got)
		}
	})
}

func TestPictureRefusals(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		for file, reason := range map[string]chat.Reason{
			"<svg/>":                             chat.ImageInvalid,
			"GIF89a\xff\xff\xff\xff\x00\x00\x00": chat.ImageTooLarge,
			string(append(pngOf(1, 1), make([]byte, chat.MaxImageBytes)...)): chat.ImageTooLarge,
		} {
			_, err := r.Attach(r.Context(), c.id, "name", []byte(file))
			r.wantRefusal(err, reason)
		}
		others := r.newChat().attach("theirs", 1, 1)
		r.wantRefusal(r.Send(r.Context(), c.id, "", chat.Content{Images: []chat.Image{others}}), chat.ImageInvalid)
		many := slices.Repeat([]chat.Image{c.attach("ours", 2, 2)}, chat.MaxImages+1)
		r.wantRefusal(r.Send(r.Context(), c.id, "", chat.Content{Images: many}), chat.TooManyImages)
		c.wantHistory()
	})
}

func TestPictureLastsAsLongAsAnyChatThatHasIt(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		picture := c.attach("plot.png", 300, 200)
		fork := c.fork(chat.End)
		r.must(r.Delete(r.Context(), c.id))
		if data, err := r.Image(r.Context(), fork.id, picture.ID); !bytes.Equal(data, pngOf(300, 200)) {
			r.Errorf("the fork has %d bytes: %v", len(data), err)
		}
		r.must(r.Delete(r.Context(), fork.id))
		r.must(r.Close())
		if r.tamper("VACUUM"); bytes.Contains([]byte(r.file(journal.FileName)), pngOf(300, 200)) {
			r.Error("the picture is still stored")
		}
		r.launch()
	})
}
