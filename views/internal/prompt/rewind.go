package prompt

import (
	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/picture"
)

// Rewinding is an earlier message that the user wants to edit.
type Rewinding struct {
	Message chat.Content
	// Text is an edit that was begun before. Undo leads back to the message.
	Text string
	// Tasks says that background work would be ended.
	Tasks bool
	// Changed is told the text at each change, so that it can outlive the dialog.
	Changed func(text string)
	// Rewind sends the edit in the message's place, and Fork takes it to a new chat.
	Rewind, Fork Save[chat.Content]
}

// Rewind asks for the new words of an earlier message, and says what sending them drops.
func Rewind(kit *look.Kit, canvas fyne.Canvas, modEnter bool, r Rewinding) {
	words, images := kit.Words, r.Message.Images
	w := newWriting(kit, "prompt.rewindTitle", r.Message.Text)
	editor := w.area.editor
	if r.Text != "" && r.Text != r.Message.Text {
		editor.SelectAll()
		editor.Insert(r.Text)
	}
	if w.blankIsFine = len(images) > 0; w.blankIsFine {
		strip := control.NewStrip(kit, picture.Icon, words.Count("prompt.images", len(images)))
		strip.Buttons = append(strip.Buttons, control.NewIconButton(kit, look.IconClose, func() {
			images, w.blankIsFine = nil, false
			w.remove(strip)
			canvas.Focus(editor)
		}))
		w.add(strip, func(float32) float32 { return control.StripHeight })
	}
	w.say(words.Text("prompt.rewindDrops"), words.Text("prompt.rewindFiles"))
	if r.Tasks {
		w.say("", words.Text("prompt.rewindTasks"))
	}
	withImages := func(save Save[chat.Content]) Save[string] {
		return func(text string, done func(*chat.Refusal)) { save(chat.Content{Text: text, Images: images}, done) }
	}
	w.offerSave(control.Outline, "prompt.forkInstead", withImages(r.Fork))
	w.open(canvas, modEnter, w.offerSave(control.Primary, "prompt.rewind", withImages(r.Rewind)))
	editor.OnChanged = func() {
		w.sheet.Firm = true
		r.Changed(editor.Text())
	}
}
