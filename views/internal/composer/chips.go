package composer

import (
	"cmp"
	"slices"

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
	chipHeight = 38
	chipGap    = 6
	chipInset  = 4
	// A chip is at least its picture and its cross.
	leastChip, widestChip = chipHeight + control.Height, 240
	// mostChipRows is what chips take before they lose their names.
	mostChipRows = 2
)

// chips are the images and long pastes above the draft.
type chips struct {
	gallery *picture.Gallery
	all     []*chip
}

// attachment is what a chip stands for: an image, a paste, or with neither what is still on its way.
type attachment struct {
	image       chat.Image
	mark, label string
}

func newChips(c *Composer) chips {
	source := func(image chat.Image, done func([]byte)) { c.Services.Image(image, done) }
	return chips{gallery: picture.NewGallery(c.kit, source, func() {
		for _, chip := range c.chips.all {
			chip.Refresh()
		}
	})}
}

func (c *Composer) updateChips() {
	var wanted []attachment
	for _, image := range c.images {
		wanted = append(wanted, attachment{image: image, label: cmp.Or(image.Name, c.kit.Words.Text("composer.image"))})
	}
	for _, p := range c.held() {
		wanted = append(wanted, attachment{mark: p.mark, label: p.label})
	}
	if c.arrivals[c.summary.ID] != nil {
		wanted = append(wanted, attachment{label: c.kit.Words.Text("composer.attaching")})
	}
	if slices.EqualFunc(wanted, c.chips.all, func(a attachment, shown *chip) bool { return a == shown.attachment }) {
		return
	}
	if slices.ContainsFunc(c.chips.all, func(shown *chip) bool { return shown.HasFocus() || shown.remove.HasFocus() }) {
		c.Focus()
	}
	c.chips.all = nil
	for i, a := range wanted {
		c.chips.all = append(c.chips.all, c.newChip(a, i))
	}
	c.intents.Resized()
	c.Refresh()
}

// flow returns the chips' boxes within a width, and the height that they take from the box.
func (all chips) flow(width float32) (boxes []text.Box, height float32) {
	for _, widest := range []float32{widestChip, leastChip} {
		var x, y float32
		boxes = boxes[:0]
		for _, chip := range all.all {
			box := text.Box{Width: min(leastChip+chip.name.NaturalWidth()+chipInset, widest), Height: chipHeight}
			if x > 0 && x+box.Width > width {
				x, y = 0, y+chipHeight+chipGap
			}
			box.X, box.Y = x, y
			boxes, x, height = append(boxes, box), x+box.Width+chipGap, y+chipHeight+control.Gap
		}
		if y < mostChipRows*chipHeight {
			break
		}
	}
	return boxes, height
}

func (all chips) draw(s *paint.Surface, x, y, width float32) (height float32) {
	boxes, height := all.flow(width)
	for i, box := range boxes {
		box.X, box.Y = box.X+x, box.Y+y
		s.Object(all.all[i], box)
	}
	return height
}

// chip opens its image, or spells its paste out in the box. Its cross removes either.
type chip struct {
	widget.BaseWidget
	control.Pressable
	attachment
	kit     *look.Kit
	gallery *picture.Gallery
	name    *control.Label
	remove  *control.Button
}

func (c *Composer) newChip(a attachment, index int) *chip {
	var open, remove func()
	switch {
	case a.mark != "":
		open, remove = func() { c.replaceMark(a.mark, c.unfolded(a.mark)) }, func() { c.replaceMark(a.mark, "") }
	case a.image.ID != "":
		open = func() {
			c.Focus()
			c.Services.ShowImages(c.images, index)
		}
		remove = func() { c.removeImage(a.image) }
	}
	made := &chip{
		attachment: a, kit: c.kit, gallery: c.chips.gallery, remove: control.NewIconButton(c.kit, look.IconClose, remove),
		name: control.NewLine(c.kit, a.label, text.Style{Size: look.SmallSize, Color: c.kit.Colors.Text}),
	}
	made.Pressable = control.NewPressable(made, open)
	made.ExtendBaseWidget(made)
	made.SetEnabled(open != nil)
	return made
}

func (c *chip) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(c, c.kit.Text, c.draw, nil)
}

func (c *chip) draw(s *paint.Surface, size fyne.Size) {
	colors, whole := c.kit.Colors, control.Whole(size)
	s.Rect(whole, colors.Hover, look.CardRadius)
	if c.Hovered() && !c.Disabled() {
		s.Rect(whole, control.Wash(colors), look.CardRadius)
	}
	square := text.Box{Width: chipHeight, Height: chipHeight}
	switch icon := control.Inset(square, (chipHeight-look.IconSize)/2); {
	case c.image.ID != "":
		c.gallery.Draw(s, c.image, control.Inset(square, chipInset), look.ControlRadius-1)
	case c.mark != "":
		s.Icon(look.IconFile, colors.Muted, icon)
	default:
		s.Icon(look.IconWorking, colors.Muted, icon)
	}
	if size.Width > leastChip {
		s.Object(c.name, text.Box{X: chipHeight + 2, Width: size.Width - leastChip - 2, Height: size.Height})
	}
	if !c.Disabled() {
		s.Object(c.remove, text.Box{X: size.Width - control.Height, Y: 6, Width: control.Height - chipInset, Height: chipHeight - 12})
	}
	if c.Focused() {
		control.FocusRing(s, whole, colors)
	}
}
