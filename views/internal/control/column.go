package control

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Block is a part of a Column.
type Block interface {
	fyne.CanvasObject
	HeightFor(width float32) float32
}

// Column stacks a few dozen blocks at most, and scrolls them when they don't fit.
type Column struct {
	widget.BaseWidget
	margin           float32
	kit              *look.Kit
	blocks           []Block
	offset, overflow float32
	above, below     *Shield
}

// NewColumn returns an empty column. The margin at either side holds its scroll mark.
func NewColumn(kit *look.Kit, margin float32) *Column {
	c := &Column{kit: kit, margin: margin, above: NewShield(), below: NewShield()}
	c.ExtendBaseWidget(c)
	return c
}

// SetBlocks replaces the blocks, or lays the same ones out again.
func (c *Column) SetBlocks(blocks []Block) {
	c.blocks = blocks
	c.Refresh()
}

// RefreshBlocks draws every block again, and lays them out.
func (c *Column) RefreshBlocks() {
	for _, block := range c.blocks {
		block.Refresh()
	}
	c.Refresh()
}

// HeightFor returns the height at which nothing scrolls.
func (c *Column) HeightFor(width float32) float32 { return c.heightOf(c.blocks, width) }

func (c *Column) heightOf(blocks []Block, width float32) (height float32) {
	for _, block := range blocks {
		height += block.HeightFor(max(1, width-2*c.margin))
	}
	return height
}

// Reveal scrolls as little as it takes to show a block, or else its top.
func (c *Column) Reveal(block Block) {
	if i, size := slices.Index(c.blocks, block), c.Size(); i >= 0 && size.Height > 0 {
		top, bottom := c.heightOf(c.blocks[:i], size.Width), c.heightOf(c.blocks[:i+1], size.Width)
		c.offset = min(top, max(c.offset, bottom-size.Height))
		c.Refresh()
	}
}

// Scrolled implements fyne.Scrollable.
func (c *Column) Scrolled(event *fyne.ScrollEvent) {
	if c.overflow > 0 {
		c.offset -= 2 * event.Scrolled.DY
		c.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Column) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(c, c.kit.Text, c.draw, nil)
}

// draw allows for Fyne giving clicks to what is clipped away: a block that is
// out of view stands far aside, and a shield lies over the rest of one that is cut.
func (c *Column) draw(s *paint.Surface, size fyne.Size) {
	const farAside = -1e5
	whole := c.HeightFor(size.Width)
	c.overflow = max(0, whole-size.Height)
	c.offset = max(0, min(c.offset, c.overflow))
	box := text.Box{Y: -c.offset, Width: max(1, size.Width-2*c.margin)}
	var top, bottom float32
	for _, block := range c.blocks {
		box.X, box.Height = farAside, block.HeightFor(box.Width)
		if box.Y+box.Height > 0 && box.Y < size.Height {
			box.X, top, bottom = c.margin, min(top, box.Y), box.Y+box.Height
		}
		s.Object(block, box)
		box.Y += box.Height
	}
	if c.overflow == 0 {
		return
	}
	s.Object(c.above, text.Box{Y: top, Width: size.Width, Height: -top})
	s.Object(c.below, text.Box{Y: size.Height, Width: size.Width, Height: max(0, bottom-size.Height)})
	share := size.Height / whole
	mark := text.Box{X: size.Width - 7, Y: c.offset*share + 2, Width: 4, Height: size.Height*share - 4}
	s.Rect(mark, look.Fade(c.kit.Colors.Muted, 0.4), 2)
}

// Shield is unseen and takes clicks.
type Shield struct{ widget.BaseWidget }

// NewShield returns a shield.
func NewShield() *Shield {
	s := &Shield{}
	s.ExtendBaseWidget(s)
	return s
}

// Tapped implements fyne.Tappable.
func (*Shield) Tapped(*fyne.PointEvent) {}

// CreateRenderer implements fyne.Widget.
func (s *Shield) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, nil, func(*paint.Surface, fyne.Size) {}, nil)
}
