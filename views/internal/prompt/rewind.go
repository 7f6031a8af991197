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
	// Files is nil unless the message has a checkpoint. RewindWithFiles is then Rewind after its Restore.
	Files           *Files
	RewindWithFiles func(key string) Save[chat.Content]
}

// reach is what goes back.
type reach int

const (
	conversationOnly reach = iota
	filesToo
	filesOnly
)

// rewindDialog lays itself out anew for each reach.
type rewindDialog struct {
	*Writing
	Rewinding
	canvas fyne.Canvas

	reach   reach
	reaches *control.Segments
	preview *filesPreview
	images  []chat.Image
	strip   *control.Strip

	cancel, fork, confirm *control.Button
}

// Rewind asks for the new words of an earlier message, and says what sending them drops.
func Rewind(kit *look.Kit, canvas fyne.Canvas, modEnter bool, r Rewinding) {
	words := kit.Words
	d := &rewindDialog{Writing: newWriting(kit, "prompt.rewindTitle", r.Message.Text), Rewinding: r, canvas: canvas, images: r.Message.Images}
	editor := d.area.editor
	if r.Text != "" && r.Text != r.Message.Text {
		editor.SelectAll()
		editor.Insert(r.Text)
	}
	d.strip = control.NewStrip(kit, picture.Icon, words.Count("prompt.images", len(d.images)), control.NewIconButton(kit, look.IconClose, func() {
		d.images = nil
		d.arrange()
		canvas.Focus(editor)
	}))
	if r.Files != nil {
		d.preview = &filesPreview{kit: kit, files: *r.Files, changed: d.arrange}
		d.reaches = control.NewSegments(kit, func(i int) { d.pick(reach(i)) },
			words.Text("checkpoints.conversationOnly"), words.Text("checkpoints.filesToo"), words.Text("checkpoints.filesOnly"))
	}
	d.cancel = d.buttons[0]
	d.fork = d.offerSave(control.Outline, "prompt.forkInstead", func(text string, done func(*chat.Refusal)) {
		r.Fork(chat.Content{Text: text, Images: d.images}, done)
	})
	d.confirm = d.offerSave(control.Primary, "prompt.rewind", d.goBack)
	d.open(canvas, modEnter, d.confirm)
	d.arrange()
	editor.OnChanged = func() {
		d.sheet.Firm = true
		r.Changed(editor.Text())
	}
}

func (d *rewindDialog) pick(picked reach) {
	if d.saving != nil {
		return
	}
	d.reach = picked
	d.trouble.SetText("")
	if d.arrange(); picked != conversationOnly {
		d.preview.refresh()
	}
	if picked == filesOnly {
		d.canvas.Focus(d.reaches.Parts[picked])
	} else {
		d.canvas.Focus(d.area.editor)
	}
}

func (d *rewindDialog) goBack(text string, done func(*chat.Refusal)) {
	content := chat.Content{Text: text, Images: d.images}
	lookAgain := func(refusal *chat.Refusal) {
		if done(refusal); refusal != nil && !d.sheet.closed {
			d.preview.refresh()
		}
	}
	switch d.reach {
	case conversationOnly:
		d.Rewind(content, done)
	case filesToo:
		d.RewindWithFiles(d.preview.known.Key)(content, lookAgain)
	case filesOnly:
		d.Files.Restore(d.preview.known.Key, lookAgain)
	}
}

func (d *rewindDialog) arrange() {
	words := d.kit.Words
	d.parts, d.buttons = d.parts[:1], []*control.Button{d.cancel, d.fork, d.confirm}
	d.blankIsFine = len(d.images) > 0 || d.reach == filesOnly
	if d.Files != nil {
		d.reaches.Set(int(d.reach))
		d.add(d.reaches, func(float32) float32 { return control.Height })
	}
	if d.reach != filesOnly {
		d.add(d.area, d.area.heightFor)
		if d.elastic = d.area; len(d.images) > 0 {
			d.add(d.strip, func(float32) float32 { return control.StripHeight })
		}
	}
	switch d.reach {
	case conversationOnly:
		d.say(words.Text("prompt.rewindDrops"), words.Text("prompt.rewindFiles"))
		d.confirm.SetLabel(words.Text("prompt.rewind"))
		d.confirm.Enable()
	case filesToo:
		d.say(words.Text("prompt.rewindDrops"), "")
		d.confirm.SetLabel(words.Text("checkpoints.restoreAndSend"))
		d.confirm.SetEnabled(d.preview.known != nil)
	case filesOnly:
		d.say("", words.Text("checkpoints.conversationStays"))
		d.confirm.SetLabel(words.Text("checkpoints.restore"))
		d.confirm.SetEnabled(d.preview.changes())
	}
	if d.Tasks && d.reach != filesOnly {
		d.say("", words.Text("prompt.rewindTasks"))
	}
	if d.reach != conversationOnly { // a fork shares the folder, so it puts no file back
		d.buttons = []*control.Button{d.cancel, d.confirm}
		d.preview.addTo(d.dialog)
	}
	if d.trouble.Text() != "" && (d.reach == conversationOnly || d.preview.refusal == nil) {
		d.add(d.trouble, d.trouble.HeightFor)
	}
	d.rearrange()
}
