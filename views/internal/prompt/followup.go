package prompt

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/editor"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// EditFollowUp asks for a follow-up's new text, which Enter saves as it sends
// in the composer. The dialog keeps the text until save reports no refusal.
func EditFollowUp(kit *look.Kit, canvas fyne.Canvas, content string, modEnter bool, save func(text string, done func(*chat.Refusal))) {
	d, area := newDialog(kit, kit.Words.Text("prompt.followUpTitle")), newArea(kit)
	trouble := control.NewLabel(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Failed})
	d.add(area, area.heightFor)
	d.offer(control.Outline, "prompt.cancel", func() {})
	confirm := d.offer(control.Primary, "prompt.save", nil)
	confirm.OnTapped = func() {
		edited := area.editor.Text()
		if strings.TrimSpace(edited) == "" {
			return
		}
		confirm.Disable()
		save(edited, func(refusal *chat.Refusal) {
			confirm.Enable()
			switch {
			case refusal != nil:
				if trouble.Text() == "" {
					d.add(trouble, trouble.HeightFor)
				}
				trouble.SetText(kit.Words.Refusal(refusal))
				d.sheet.Refresh()
			case area.editor.Text() == edited: // or more was typed meanwhile
				d.sheet.Close()
			}
		})
	}
	area.editor.OnKey = func(key fyne.KeyName, modifier fyne.KeyModifier) bool {
		saves := control.IsEnter(key) && (modifier == fyne.KeyModifierShortcutDefault || modifier == 0 && !modEnter)
		if saves {
			confirm.Tapped(nil)
		}
		return saves
	}
	area.editor.SetText(content)
	d.show(canvas, 640)
	area.editor.OnResized = d.sheet.Refresh
	area.editor.OnChanged = func() { d.sheet.Firm = true }
	canvas.Focus(area.editor)
}

const areaPadding = 10

// area is an editor of several lines in a box.
type area struct {
	widget.BaseWidget
	kit    *look.Kit
	editor *editor.Editor
}

func newArea(kit *look.Kit) *area {
	config := control.EditorConfig(kit, look.BodySize, "")
	config.MinLines, config.MaxLines = 3, 10
	a := &area{kit: kit, editor: editor.New(kit.Text, config)}
	a.ExtendBaseWidget(a)
	return a
}

func (a *area) heightFor(width float32) float32 {
	return a.editor.HeightFor(width-2*areaPadding) + 2*areaPadding
}

func (a *area) Tapped(*fyne.PointEvent) { control.Focus(a.editor) }

func (a *area) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(a, a.kit.Text, func(s *paint.Surface, size fyne.Size) {
		s.Rect(control.Whole(size), a.kit.Colors.Background, look.ControlRadius)
		s.Frame(control.Whole(size), a.kit.Colors.Accent, look.ControlRadius)
		s.Object(a.editor, control.Inset(control.Whole(size), areaPadding))
	}, nil)
}
