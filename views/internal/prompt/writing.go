package prompt

import (
	"strings"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
)

// Save stores what was written in a dialog, which keeps it until done gets no refusal.
type Save[T any] func(written T, done func(*chat.Refusal))

// Writing is a dialog around a text of several lines.
type Writing struct {
	*dialog
	// OnUnsaved, if set, takes a changed text that the dialog went without saving.
	OnUnsaved func(text string)

	area *area
	// blankIsFine says that there is something to save without any text.
	blankIsFine bool
	// stored is the text that the dialog opened with or last saved, and saving
	// the one that is on its way, if any.
	stored string
	saving *string
}

func newWriting(kit *look.Kit, title, content string) *Writing {
	w := &Writing{dialog: newDialog(kit, kit.Words.Text(title)), area: newArea(kit), stored: content}
	w.area.editor.SetText(content)
	w.add(w.area, w.area.heightFor)
	w.elastic = w.area
	w.offer(control.Outline, "prompt.cancel", w.dismissed)
	return w
}

// Unsaved returns the text that would be lost if the dialog went now, if any.
func (w *Writing) Unsaved() string {
	written := w.area.editor.Text()
	if written == w.stored || w.saving != nil && written == *w.saving || strings.TrimSpace(written) == "" {
		return ""
	}
	return written
}

func (w *Writing) dismissed() {
	if unsaved := w.Unsaved(); unsaved != "" && w.OnUnsaved != nil {
		w.stored = unsaved
		w.OnUnsaved(unsaved)
	}
}

// offerSave adds a button that saves.
func (w *Writing) offerSave(emphasis control.Emphasis, key string, save Save[string]) *control.Button {
	button := w.offer(emphasis, key, nil)
	button.OnTapped = func() {
		written := w.area.editor.Text()
		if w.saving != nil || strings.TrimSpace(written) == "" && !w.blankIsFine {
			return
		}
		w.saving = &written
		save(written, func(refusal *chat.Refusal) {
			if w.saving = nil; refusal == nil && w.area.editor.Text() == written {
				w.stored = written
			}
			switch {
			case w.sheet.closed:
				w.dismissed()
			case refusal != nil:
				w.showTrouble(refusal)
			case w.area.editor.Text() == written: // or more was typed meanwhile
				w.sheet.Close()
			}
		})
	}
	return button
}

// open shows the dialog. Enter presses confirm as it sends in the composer.
func (w *Writing) open(canvas fyne.Canvas, modEnter bool, confirm *control.Button) {
	editor := w.area.editor
	editor.OnKey = func(key fyne.KeyName, modifier fyne.KeyModifier) bool {
		saves := control.Sends(key, modifier, modEnter)
		if saves {
			confirm.Tapped(nil)
		}
		return saves
	}
	w.show(canvas, 640)
	w.sheet.OnDismissed = w.dismissed
	editor.OnResized = w.rearrange
	editor.OnChanged = func() { w.sheet.Firm = true }
	canvas.Focus(editor)
}

// EditFollowUp asks for a follow-up's new text.
func EditFollowUp(kit *look.Kit, canvas fyne.Canvas, content string, modEnter bool, save Save[string]) *Writing {
	w := newWriting(kit, "prompt.followUpTitle", content)
	w.open(canvas, modEnter, w.offerSave(control.Primary, "prompt.save", save))
	return w
}

// Goal asks for the objective of a chat's goal.
func Goal(kit *look.Kit, canvas fyne.Canvas, objective string, modEnter bool, save Save[string]) *Writing {
	w := newWriting(kit, "prompt.goalTitle", objective)
	w.say("", kit.Words.Text("prompt.goalBody"))
	w.open(canvas, modEnter, w.offerSave(control.Primary, "prompt.goalStart", save))
	return w
}
