package sidebar

import (
	"image/color"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// actionRow is a button that lines up with the list's rows.
type actionRow struct {
	widget.BaseWidget
	control.Pressable
	kit          *look.Kit
	icon         paint.Icon
	ink          color.NRGBA
	label, chord *control.Label
	count        int // stands in for the chord, unless it is zero
	selected     bool
}

func newActionRow(kit *look.Kit, icon paint.Icon, key string, ink color.NRGBA, action Action) *actionRow {
	a := &actionRow{
		kit: kit, icon: icon, ink: ink,
		label: control.NewLine(kit, kit.Words.Text(key), text.Style{Size: look.SidebarSize, Color: ink}),
		chord: control.NewLine(kit, action.Chord, kit.Small()),
	}
	a.Pressable = control.NewPressable(a, action.Run)
	a.ExtendBaseWidget(a)
	return a
}

func (a *actionRow) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(a, a.kit.Text, a.draw, func() fyne.Size { return fyne.NewSize(0, actionHeight) })
}

func (a *actionRow) draw(s *paint.Surface, size fyne.Size) {
	if a.selected {
		s.Rect(control.Whole(size), a.kit.Colors.Hover, look.ControlRadius)
	} else if a.Hovered() {
		s.Rect(control.Whole(size), control.Wash(a.kit.Colors), look.ControlRadius)
	}
	if a.Focused() {
		control.FocusRing(s, control.Whole(size), a.kit.Colors)
	}
	s.Icon(a.icon, a.ink, square(iconLeft-margin, size.Height/2+1, markSize))
	label := text.Box{X: textLeft - margin, Width: size.Width - textLeft + margin, Height: size.Height}
	s.Object(a.label, label)
	if a.count > 0 {
		a.drawCount(s, size)
	} else if width := a.chord.NaturalWidth(); a.label.NaturalWidth()+width+2*margin <= label.Width {
		s.Object(a.chord, text.Box{X: size.Width - margin - width, Width: width, Height: size.Height})
	}
}

// drawCount draws the row's count in a pill, at the right.
func (a *actionRow) drawCount(s *paint.Surface, size fyne.Size) {
	const height, padding = 18, 6
	style := text.Style{Size: 11, Bold: true, Color: a.kit.Colors.Background}
	number := a.kit.Text.Layout([]text.Span{{Text: strconv.Itoa(a.count), Style: style}}, text.Options{LineHeight: height})
	width := float32(int(max(height, number.Width+2*padding)))
	pill := text.Box{X: size.Width - margin - width, Y: (size.Height - height) / 2, Width: width, Height: height}
	s.Rect(pill, a.kit.Colors.Attention, height/2)
	s.Text(number, pill.X+(width-number.Width)/2, pill.Y)
}
