package prompt

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/picture"
	"orca/views/internal/text"
)

const (
	viewerBar     = 46
	viewerPadding = 12
	leastViewer   = 420

	iconChevronLeft paint.Icon = `<path d="M14.5 6.5L9 12L14.5 17.5"/>`
)

// viewer shows one of some images as large as the window allows.
type viewer struct {
	widget.BaseWidget
	kit     *look.Kit
	sheet   *Sheet
	gallery *picture.Gallery
	images  []chat.Image
	index   int
	caption *control.Label
	buttons []*control.Button // from the right
}

// Images shows the image at an index. Left and Right step through the others.
func Images(kit *look.Kit, canvas fyne.Canvas, source picture.Source, images []chat.Image, index int) {
	v := &viewer{kit: kit, images: images, index: index, caption: control.NewLine(kit, "", kit.Small())}
	v.ExtendBaseWidget(v)
	v.gallery = picture.NewGallery(kit, source, v.Refresh)
	v.buttons = append(v.buttons, control.NewIconButton(kit, look.IconClose, func() { v.sheet.Close() }))
	if len(images) > 1 {
		v.buttons = append(v.buttons,
			control.NewIconButton(kit, look.IconChevronRight, func() { v.step(1) }),
			control.NewIconButton(kit, iconChevronLeft, func() { v.step(-1) }))
	}
	v.step(0)
	width := float32(leastViewer)
	for _, image := range images {
		width = max(width, picture.Fit(image, v.room(canvas.Size().SubtractWidthHeight(2*sheetMargin, 2*sheetMargin))).Width+2*viewerPadding)
	}
	v.sheet = ShowSheet(kit, canvas, v, width)
	v.sheet.Passing = true
	canvas.Focus(v)
}

func (v *viewer) step(by int) {
	v.index = (v.index + by + len(v.images)) % len(v.images)
	image := v.images[v.index]
	says := fmt.Sprintf("%s   %d × %d", image.Name, image.Width, image.Height)
	if len(v.images) > 1 {
		says += fmt.Sprintf("   %d / %d", v.index+1, len(v.images))
	}
	v.caption.SetText(strings.TrimSpace(says))
	v.Refresh()
}

func (*viewer) room(size fyne.Size) fyne.Size {
	return size.SubtractWidthHeight(2*viewerPadding, viewerBar+viewerPadding).Max(fyne.NewSquareSize(1))
}

// HeightFor is that of the tallest image, so that the buttons stay where they are.
func (v *viewer) HeightFor(width, limit float32) (height float32) {
	for _, image := range v.images {
		height = max(height, picture.Fit(image, v.room(fyne.NewSize(width, limit))).Height)
	}
	return height + viewerBar + viewerPadding
}

func (v *viewer) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(v, v.kit.Text, v.draw, nil)
}

func (v *viewer) draw(s *paint.Surface, size fyne.Size) {
	if size.IsZero() {
		return
	}
	right := size.Width - control.Gap
	for _, button := range v.buttons {
		right -= control.Height
		s.Object(button, text.Box{X: right, Y: control.Gap, Width: control.Height, Height: control.Height})
	}
	s.Object(v.caption, text.Box{X: viewerPadding + 4, Width: max(1, right-2*viewerPadding), Height: viewerBar})
	image, room := v.images[v.index], v.room(size)
	fit := picture.Fit(image, room)
	x, y := float32(int(size.Width-fit.Width)/2), float32(viewerBar+int(room.Height-fit.Height)/2)
	v.gallery.Draw(s, image, text.Box{X: x, Y: y, Width: fit.Width, Height: fit.Height}, 0)
}

func (v *viewer) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyLeft:
		v.step(-1)
	case fyne.KeyRight:
		v.step(1)
	case fyne.KeyEscape:
		v.sheet.Close()
	}
}

func (*viewer) FocusGained()   {}
func (*viewer) FocusLost()     {}
func (*viewer) TypedRune(rune) {}
