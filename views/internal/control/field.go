package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/editor"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// EditorConfig returns an editor's configuration in the kit's colours.
func EditorConfig(kit *look.Kit, size float32, placeholder string) editor.Config {
	return editor.Config{
		Style: text.Style{Size: size, Color: kit.Colors.Text},
		Muted: kit.Colors.Muted, Selection: kit.Colors.Selection, Caret: kit.Colors.Accent,
		Placeholder: placeholder, MinLines: 1, MaxLines: 1, Words: kit.Words, Tell: kit.Tell,
		ShowMenu: func(owner fyne.CanvasObject, at fyne.Position, items ...*fyne.MenuItem) {
			NewMenu(kit, items...).ShowAt(owner, at)
		},
	}
}

// Field is an editor in a box.
type Field struct {
	widget.BaseWidget
	// Editor holds the text. The field owns its OnKey and OnFocus.
	Editor *editor.Editor
	// OnKey is asked first, as an editor's is. Then Enter calls OnSubmit and
	// Escape calls OnCancel.
	OnKey              func(fyne.KeyName, fyne.KeyModifier) (handled bool)
	OnSubmit, OnCancel func()

	kit     *look.Kit
	submits func(fyne.KeyName, fyne.KeyModifier) bool
	focused bool
}

const fieldPadding = 12

// NewField returns an empty field of one line.
func NewField(kit *look.Kit, placeholder string) *Field {
	config := EditorConfig(kit, look.ControlSize, placeholder)
	config.SingleLine = true
	return newField(kit, config, func(key fyne.KeyName, _ fyne.KeyModifier) bool { return IsEnter(key) })
}

// NewMessageField returns an empty field that grows with its lines, and that
// only the send key submits. ModEnter is asked at each key.
func NewMessageField(kit *look.Kit, placeholder string, modEnter func() bool) *Field {
	config := EditorConfig(kit, look.ControlSize, placeholder)
	config.MaxLines = 5
	return newField(kit, config, func(key fyne.KeyName, modifier fyne.KeyModifier) bool { return Sends(key, modifier, modEnter()) })
}

// Sends reports whether a key is the send key. Mod+Enter always is, and Enter
// is unless modEnter is set.
func Sends(key fyne.KeyName, modifier fyne.KeyModifier, modEnter bool) bool {
	return IsEnter(key) && (modifier == fyne.KeyModifierShortcutDefault || modifier == 0 && !modEnter)
}

func newField(kit *look.Kit, config editor.Config, submits func(fyne.KeyName, fyne.KeyModifier) bool) *Field {
	f := &Field{kit: kit, Editor: editor.New(kit.Text, config), submits: submits}
	f.Editor.OnKey = f.key
	f.Editor.OnFocus = func(focused bool) {
		f.focused = focused
		f.Refresh()
	}
	f.ExtendBaseWidget(f)
	return f
}

// HeightFor returns the height that the field's lines ask for at a width.
func (f *Field) HeightFor(width float32) float32 {
	const margins = 8
	return max(Height, f.Editor.HeightFor(max(1, width-2*fieldPadding))+margins)
}

// Focus gives the field the keyboard.
func (f *Field) Focus() { Focus(f.Editor) }

// HasFocus is as a Pressable's.
func (f *Field) HasFocus() bool { return f.focused || HasFocus(f.Editor) }

// Tapped implements fyne.Tappable, for a click on the margin.
func (f *Field) Tapped(*fyne.PointEvent) { f.Focus() }

// CreateRenderer implements fyne.Widget.
func (f *Field) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(f, f.kit.Text, f.draw, func() fyne.Size { return fyne.NewSize(120, Height) })
}

func (f *Field) draw(s *paint.Surface, size fyne.Size) {
	border := Border(f.kit.Colors)
	if f.focused {
		border = f.kit.Colors.Accent
	}
	s.Rect(Whole(size), f.kit.Colors.Background, look.ControlRadius)
	s.Frame(Whole(size), border, look.ControlRadius)
	width := max(1, size.Width-2*fieldPadding)
	height := f.Editor.HeightFor(width)
	s.Object(f.Editor, text.Box{X: fieldPadding, Y: round((size.Height - height) / 2), Width: width, Height: height})
}

func (f *Field) key(key fyne.KeyName, modifier fyne.KeyModifier) bool {
	switch {
	case f.OnKey != nil && f.OnKey(key, modifier):
	case f.submits(key, modifier) && f.OnSubmit != nil:
		f.OnSubmit()
	case key == fyne.KeyEscape && f.OnCancel != nil:
		f.OnCancel()
	default:
		return false
	}
	return true
}
