package control

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Height is the height of a button or a field.
const Height = 30

// Emphasis is how much a button stands out.
type Emphasis int

// The emphases.
const (
	Outline Emphasis = iota
	Primary
	Quiet
	Danger
	Link // quiet, in the accent colour
)

const iconGap = 6

// Button is a label, an icon or both. Narrower than its MinSize, it cuts its label.
type Button struct {
	widget.BaseWidget
	Pressable
	// Icon stands before the label and Trailing after it.
	Icon, Trailing paint.Icon
	// Ink, unless it is zero, is the colour of a quiet button's label.
	Ink color.NRGBA

	kit      *look.Kit
	emphasis Emphasis
	label    *Label
}

// NewButton returns a button with a label.
func NewButton(kit *look.Kit, emphasis Emphasis, label string, onTapped func()) *Button {
	b := &Button{kit: kit, emphasis: emphasis}
	b.label = NewLine(kit, label, text.Style{Size: look.ControlSize, Bold: emphasis == Primary || emphasis == Danger})
	b.Pressable = NewPressable(b, onTapped)
	b.ExtendBaseWidget(b)
	return b
}

// NewIconButton returns a quiet, square button.
func NewIconButton(kit *look.Kit, icon paint.Icon, onTapped func()) *Button {
	b := NewButton(kit, Quiet, "", onTapped)
	b.Icon = icon
	return b
}

// Label returns what the button says.
func (b *Button) Label() string { return b.label.spans[0].Text }

// SetLabel changes what the button says.
func (b *Button) SetLabel(label string) {
	if label != b.Label() {
		b.label.SetText(label)
		b.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(b, b.kit.Text, b.draw, func() fyne.Size {
		return fyne.NewSize(b.chrome()+b.label.NaturalWidth(), Height)
	})
}

// chrome returns the width of everything but the label.
func (b *Button) chrome() float32 {
	if b.Label() == "" {
		return Height
	}
	width := 2 * b.padding()
	for _, icon := range []paint.Icon{b.Icon, b.Trailing} {
		if icon != "" {
			width += b.iconSize() + iconGap
		}
	}
	return width
}

func (b *Button) padding() float32 {
	if b.emphasis == Quiet || b.emphasis == Link {
		return 8
	}
	return 12
}

func (b *Button) iconSize() float32 {
	if b.Label() == "" {
		return look.IconSize
	}
	return look.IconSize - 2
}

func (b *Button) draw(s *paint.Surface, size fyne.Size) {
	fill, ink := b.colors()
	whole := Whole(size)
	if fill.A > 0 {
		s.Rect(whole, fill, look.ControlRadius)
	}
	switch {
	case b.Focused() && fill.A == 0xff:
		s.Frame(Inset(whole, 2), b.kit.Colors.OnAccent, look.ControlRadius-2)
	case b.Focused():
		FocusRing(s, whole, b.kit.Colors)
	case b.emphasis == Outline:
		s.Frame(whole, Border(b.kit.Colors), look.ControlRadius)
	}

	side := b.iconSize()
	icon := text.Box{X: round((size.Width - side) / 2), Y: round((size.Height - side) / 2), Width: side, Height: side}
	if b.Label() == "" {
		s.Icon(b.Icon, ink, icon)
		return
	}
	width := min(b.label.NaturalWidth(), size.Width-b.chrome())
	x := round((size.Width-b.chrome()-width)/2) + b.padding()
	if b.Icon != "" {
		icon.X, x = x, x+side+iconGap
		s.Icon(b.Icon, ink, icon)
	}
	style := b.label.style
	style.Color = ink
	b.label.SetSpans(text.Span{Text: b.Label(), Style: style})
	s.Object(b.label, text.Box{X: x, Width: width, Height: size.Height})
	if b.Trailing != "" {
		icon.X = x + width + iconGap - 2
		s.Icon(b.Trailing, ink, icon)
	}
}

func (b *Button) colors() (fill, ink color.NRGBA) {
	c := b.kit.Colors
	solid := b.emphasis == Primary || b.emphasis == Danger
	switch {
	case b.Disabled() && solid:
		return Wash(c), look.Fade(c.Muted, 0.75)
	case b.Disabled():
		return fill, look.Fade(c.Muted, 0.75)
	case solid:
		fill = c.Accent
		if b.emphasis == Danger {
			fill = c.Failed
		}
		if b.Hovered() {
			fill = look.Mix(fill, c.Text, 0.15)
		}
		return fill, c.OnAccent
	case b.emphasis == Link && b.Hovered():
		return Wash(c), c.Accent
	case b.emphasis == Link:
		return fill, c.Accent
	case b.Hovered():
		return Wash(c), cmp.Or(b.Ink, c.Text)
	case b.emphasis == Quiet:
		return fill, cmp.Or(b.Ink, c.Muted)
	default:
		return fill, c.Text
	}
}
