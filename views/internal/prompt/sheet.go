// Package prompt is what the window asks or tells the user over its content:
// dialogs, and a toast.
package prompt

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const sheetMargin = 24

// Content is what a sheet holds.
type Content interface {
	fyne.CanvasObject
	// HeightFor returns the height wanted at that width, which is at most limit.
	HeightFor(width, limit float32) float32
}

// Sheet is a panel over the dimmed window, which has the keyboard to itself.
// It hangs from near the top, so that it grows and shrinks downwards.
type Sheet struct {
	widget.BaseWidget
	// OnDismissed is called when the sheet goes without an answer.
	OnDismissed func()
	// Passing marks a sheet that asks nothing, so that a shortcut may dismiss it.
	Passing bool
	// Firm marks a sheet that holds typed text, which a stray click must not throw away.
	Firm bool

	kit     *look.Kit
	canvas  fyne.Canvas
	content Content
	width   float32
	panel   text.Box
	before  fyne.Focusable
	closed  bool
}

// ShowSheet shows content at that width, or the most that the window allows.
func ShowSheet(kit *look.Kit, canvas fyne.Canvas, content Content, width float32) *Sheet {
	s := &Sheet{kit: kit, canvas: canvas, content: content, width: width, before: canvas.Focused()}
	s.ExtendBaseWidget(s)
	canvas.Unfocus()
	canvas.Overlays().Add(s)
	s.Resize(canvas.Size())
	return s
}

// Close removes the sheet and gives the keyboard back.
func (s *Sheet) Close() {
	if s.closed {
		return
	}
	// Removing an overlay removes those above it, whose questions must still end.
	if top, isSheet := s.canvas.Overlays().Top().(*Sheet); isSheet && top != s {
		top.Dismiss()
		s.Close()
		return
	}
	s.closed = true
	s.canvas.Unfocus()
	s.canvas.Overlays().Remove(s)
	if s.before != nil {
		s.canvas.Focus(s.before)
	}
}

// Dismiss is Close without an answer.
func (s *Sheet) Dismiss() {
	if s.closed {
		return
	}
	s.Close()
	if s.OnDismissed != nil {
		s.OnDismissed()
	}
}

// Tapped implements fyne.Tappable: a click beside the panel dismisses it.
func (s *Sheet) Tapped(event *fyne.PointEvent) {
	at, panel := event.Position, s.panel
	beside := at.X < panel.X || at.X > panel.X+panel.Width || at.Y < panel.Y || at.Y > panel.Y+panel.Height
	if beside && !s.Firm {
		s.Dismiss()
	} else if s.canvas.Focused() == nil { // Fyne took the focus away for the click
		s.canvas.FocusNext()
	}
}

// CreateRenderer implements fyne.Widget.
func (s *Sheet) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, func() fyne.Size { return fyne.Size{} })
}

func (s *Sheet) draw(surface *paint.Surface, size fyne.Size) {
	width := max(1, min(s.width, size.Width-2*sheetMargin))
	height := s.content.HeightFor(width, max(1, size.Height-2*sheetMargin))
	top := max(sheetMargin, min(size.Height/7, size.Height-sheetMargin-height))
	s.panel = text.Box{X: float32(int((size.Width - width) / 2)), Y: float32(int(top)), Width: width, Height: height}

	scrim := color.NRGBA{R: 0x10, G: 0x12, B: 0x16, A: 0x50}
	if s.kit.Colors.Dark {
		scrim = color.NRGBA{A: 0x88}
	}
	surface.Rect(control.Whole(size), scrim, 0)
	raise(surface, s.panel, s.kit.Colors, look.BubbleRadius)
	surface.Object(s.content, s.panel)
}

// raise draws the back of something that floats over the window.
func raise(surface *paint.Surface, box text.Box, colors look.Colors, radius float32) {
	fill := colors.Background
	if colors.Dark {
		fill = colors.Card
	}
	surface.Rect(box, fill, radius)
	surface.Frame(box, control.Border(colors), radius)
}
