package prompt

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/editor"
	"orca/views/internal/look"
	"orca/views/internal/paint"
)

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
