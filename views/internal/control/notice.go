package control

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	noticePadding = 8
	noticeIndent  = 12 + look.IconSize + Gap
)

// Notice is a refusal in a box: its words, its particulars, and a button that
// copies the command that helps, if there is one.
type Notice struct {
	widget.BaseWidget
	Refusal *chat.Refusal

	kit                *look.Kit
	words, particulars *Label
	buttons            []*Button // from the right
}

// NewNotice returns a notice, which has a close button unless onDismiss is nil.
func NewNotice(kit *look.Kit, refusal *chat.Refusal, onDismiss func()) *Notice {
	n := &Notice{
		Refusal:     refusal,
		kit:         kit,
		words:       NewLabel(kit, kit.Words.Refusal(refusal), text.Style{Size: look.ControlSize, Color: kit.Colors.Text}),
		particulars: NewLabel(kit, strings.Join(kit.Words.Particulars(refusal), "\n"), kit.Small()),
	}
	n.words.Lines, n.particulars.Lines = 5, 4
	if onDismiss != nil {
		n.buttons = append(n.buttons, NewIconButton(kit, look.IconClose, onDismiss))
	}
	if command := refusal.Facts.Command; command != "" {
		n.buttons = append(n.buttons, NewIconButton(kit, look.IconCopy, func() {
			fyne.CurrentApp().Clipboard().SetContent(command)
		}))
	}
	n.ExtendBaseWidget(n)
	return n
}

// Head puts other words first, and the refusal's among its particulars.
func (n *Notice) Head(words string) {
	n.particulars.SetText(strings.TrimSpace(n.words.Text() + "\n" + n.particulars.Text()))
	n.words.SetText(words)
}

// HasFocus reports whether one of the notice's buttons has the keyboard.
func (n *Notice) HasFocus() bool { return slices.ContainsFunc(n.buttons, (*Button).HasFocus) }

// HeightFor returns the notice's height at that width.
func (n *Notice) HeightFor(width float32) float32 {
	words, particulars := n.layout(width)
	return words.Height + particulars.Height + 2*noticePadding
}

// CreateRenderer implements fyne.Widget.
func (n *Notice) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(n, n.kit.Text, n.draw, func() fyne.Size { return fyne.NewSize(0, Height) })
}

func (n *Notice) layout(width float32) (words, particulars text.Box) {
	width -= noticeIndent + float32(len(n.buttons))*Height + Gap
	words = text.Box{X: noticeIndent, Y: noticePadding, Width: width, Height: n.words.HeightFor(width)}
	particulars = text.Box{X: noticeIndent, Y: words.Y + words.Height, Width: width}
	if n.particulars.Text() != "" {
		particulars.Height = n.particulars.HeightFor(width)
	}
	return words, particulars
}

func (n *Notice) draw(s *paint.Surface, size fyne.Size) {
	c := n.kit.Colors
	s.Rect(Whole(size), look.Mix(c.Background, c.Removed, 0.6), look.CardRadius)
	s.Frame(Whole(size), look.Fade(c.Failed, 0.45), look.CardRadius)
	s.Icon(look.IconWarning, c.Failed, text.Box{X: 12, Y: noticePadding + 2, Width: look.IconSize, Height: look.IconSize})
	words, particulars := n.layout(size.Width)
	s.Object(n.words, words)
	s.Object(n.particulars, particulars)
	for i, button := range n.buttons {
		s.Object(button, text.Box{X: size.Width - 3 - float32(i+1)*Height, Y: 3, Width: Height, Height: Height})
	}
}
