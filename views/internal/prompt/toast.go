package prompt

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	toastLife    = 10 * time.Second
	toastWidth   = 520
	toastPadding = 6
	toastIndent  = 14
)

// Toast is a passing message, which never takes the focus.
type Toast struct {
	widget.BaseWidget
	// Lasting keeps it until it is removed.
	Lasting bool

	kit     *look.Kit
	label   *control.Label
	buttons []*control.Button
	until   time.Time
}

// NewToast returns a toast, which has a button with the words of that key unless accept is nil. Each button calls remove.
func NewToast(kit *look.Kit, message, key string, accept, remove func()) *Toast {
	t := &Toast{kit: kit, until: time.Now().Add(toastLife)}
	t.label = control.NewLabel(kit, message, text.Style{Size: look.ControlSize, Color: kit.Colors.Text})
	t.label.Lines = 8
	if accept != nil {
		t.buttons = append(t.buttons, control.NewButton(kit, control.Outline, kit.Words.Text(key), func() {
			remove()
			accept()
		}))
	}
	t.buttons = append(t.buttons, control.NewIconButton(kit, look.IconClose, remove))
	t.ExtendBaseWidget(t)
	return t
}

// SetMessage changes its words, and so the size that it wants.
func (t *Toast) SetMessage(message string) {
	t.label.SetText(message)
	t.Refresh()
}

// Over reports whether the toast has had its time. It stays while the user is
// on one of its buttons.
func (t *Toast) Over(now time.Time) bool {
	return !t.Lasting && now.After(t.until) && !t.HasFocus() && !slices.ContainsFunc(t.buttons, (*control.Button).Hovered)
}

// HasFocus reports whether one of the toast's buttons has the keyboard.
func (t *Toast) HasFocus() bool { return slices.ContainsFunc(t.buttons, (*control.Button).Focused) }

// SizeIn returns the toast's size where there is that much width.
func (t *Toast) SizeIn(room float32) fyne.Size {
	width := min(room, toastWidth, t.chrome()+t.label.NaturalWidth())
	return fyne.NewSize(width, max(control.Height, t.label.HeightFor(width-t.chrome())+toastPadding)+2*toastPadding)
}

// Tapped implements fyne.Tappable, so that a click doesn't reach what is beneath.
func (t *Toast) Tapped(*fyne.PointEvent) {}

// CreateRenderer implements fyne.Widget.
func (t *Toast) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(t, t.kit.Text, t.draw, func() fyne.Size { return fyne.Size{} })
}

// chrome returns the width of everything but the label.
func (t *Toast) chrome() float32 {
	width := float32(2 * toastIndent)
	for _, button := range t.buttons {
		width += button.MinSize().Width + toastPadding
	}
	return width
}

func (t *Toast) draw(s *paint.Surface, size fyne.Size) {
	raise(s, control.Whole(size), t.kit.Colors, look.CardRadius)
	label := text.Box{X: toastIndent, Width: size.Width - t.chrome(), Height: size.Height}
	s.Object(t.label, label)
	x := label.Width + 2*toastIndent
	for _, button := range t.buttons {
		width := button.MinSize().Width
		s.Object(button, text.Box{X: x, Y: float32(int((size.Height - control.Height) / 2)), Width: width, Height: control.Height})
		x += width + toastPadding
	}
}
