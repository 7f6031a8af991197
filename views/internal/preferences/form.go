package preferences

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/prompt"
	"orca/views/internal/text"
)

const (
	formWidth = 500
	// longestField is far past any name or command, and keeps a stray paste out of the file.
	longestField = 4096
)

// form asks for a few lines. It stays open, with what was typed, until they are saved.
type form struct {
	widget.BaseWidget
	kit                  *look.Kit
	sheet                *prompt.Sheet
	title, lead, failure *control.Label
	fields               []field
	cancel, submit       *control.Button
	saving               bool
}

type field struct {
	*control.Field
	label     *control.Label
	isCommand bool
}

func (f field) text() string { return strings.TrimSpace(f.Editor.Text()) }

// faultKey returns the words for what is wrong with the field, or "".
func (f field) faultKey() string {
	if f.Editor.Len() > longestField {
		return "preferences.tooLong"
	}
	switch words, closed := splitCommand(f.text()); {
	case f.isCommand && !closed:
		return "preferences.openQuote"
	case f.text() == "" || f.isCommand && words[0] == "":
		return "preferences.required"
	default:
		return ""
	}
}

func newForm(kit *look.Kit, title, leadKey string) *form {
	f := &form{
		kit: kit, failure: newFailure(kit),
		title: control.NewLine(kit, title, text.Style{Size: 16, Bold: true, Color: kit.Colors.Text}),
		lead:  control.NewLabel(kit, kit.Words.Text(leadKey), text.Style{Size: look.ControlSize, Color: kit.Colors.Muted}),
	}
	f.ExtendBaseWidget(f)
	return f
}

func (f *form) add(labelKey, value, example string, isCommand bool) field {
	style := text.Style{Size: look.SmallSize, Bold: true, Color: f.kit.Colors.Text}
	added := field{control.NewField(f.kit, example), control.NewLine(f.kit, f.kit.Words.Text(labelKey), style), isCommand}
	added.Editor.SetText(value)
	f.fields = append(f.fields, added)
	return added
}

// text adds a field, and returns the way to read it.
func (f *form) text(labelKey, value string) func() string {
	return f.add(labelKey, value, "", false).text
}

// command is text for a program and its arguments. Left alone it gives the value
// back, whose line breaks the field can't hold.
func (f *form) command(value []string, example string) func() []string {
	added := f.add("preferences.command", joinCommand(value), example, true)
	shown := added.text()
	return func() []string {
		if added.text() == shown {
			return value
		}
		words, _ := splitCommand(added.text())
		return words
	}
}

// show opens the form. One without fields asks before a loss, and starts on Cancel.
func (f *form) show(canvas fyne.Canvas, submitKey string, save func(Saved)) {
	emphasis := control.Primary
	if len(f.fields) == 0 {
		emphasis = control.Danger
	}
	f.cancel = control.NewButton(f.kit, control.Outline, f.kit.Words.Text("prompt.cancel"), func() { f.sheet.Dismiss() })
	f.submit = control.NewButton(f.kit, emphasis, f.kit.Words.Text(submitKey), func() { f.save(save) })
	for _, field := range f.fields {
		field.OnSubmit = f.submit.OnTapped
	}
	f.sheet = prompt.ShowSheet(f.kit, canvas, f, formWidth)
	f.sheet.Firm = true
	if len(f.fields) == 0 {
		canvas.Focus(f.cancel)
		return
	}
	f.fields[0].Focus()
	f.fields[0].Editor.SelectAll()
}

func (f *form) save(save func(Saved)) {
	for _, field := range f.fields {
		if key := field.faultKey(); key != "" {
			f.fail(f.kit.Words.Fill(key, i18n.Args{"Field": field.label.Text()}))
			field.Focus()
			return
		}
	}
	if f.saving {
		return
	}
	f.saving = true
	save(func(failure string) {
		if f.saving = false; failure == "" {
			f.sheet.Close()
		} else {
			f.fail(failure)
		}
	})
}

func (f *form) fail(failure string) {
	f.failure.SetText(failure)
	f.sheet.Refresh()
	f.Refresh()
}

// stack gives place each part above the buttons, and returns where they end.
func (f *form) stack(width float32, place func(fyne.CanvasObject, text.Box)) float32 {
	box := text.Box{X: padding, Y: padding, Width: max(1, width-2*padding)}
	add := func(part fyne.CanvasObject, height, gap float32) {
		box.Height = height
		place(part, box)
		box.Y += height + gap
	}
	add(f.title, f.title.HeightFor(box.Width), control.Gap)
	add(f.lead, f.lead.HeightFor(box.Width), 14)
	for _, field := range f.fields {
		add(field.label, 18, 4)
		add(field.Field, control.Height, 12)
	}
	if f.failure.Text() != "" {
		add(f.failure, f.failure.HeightFor(box.Width), control.Gap)
	}
	return box.Y + 4
}

func (f *form) HeightFor(width, limit float32) float32 {
	return min(limit, f.stack(width, func(fyne.CanvasObject, text.Box) {})+control.Height+padding)
}

func (f *form) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(f, f.kit.Text, f.draw, nil)
}

func (f *form) draw(s *paint.Surface, size fyne.Size) {
	f.stack(size.Width, s.Object)
	cancel, submit := f.cancel.MinSize().Width, f.submit.MinSize().Width
	left, top := size.Width-padding-submit, size.Height-padding-control.Height
	s.Object(f.cancel, text.Box{X: left - control.Gap - cancel, Y: top, Width: cancel, Height: control.Height})
	s.Object(f.submit, text.Box{X: left, Y: top, Width: submit, Height: control.Height})
}
