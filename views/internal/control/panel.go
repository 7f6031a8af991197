package control

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	menuPadding     = 4
	menuMargin      = 8 // to the window's edge
	itemHeight      = 28
	itemPadding     = 10
	separatorHeight = 9
	menuIcon        = 14
	narrowestMenu   = 160
	widestLabel     = 340
	noteLine        = 16
	gaugeHeight     = 4
	noItem          = -1
)

// panel is one level of a Menu.
type panel struct {
	kit   *look.Kit
	items []*fyne.MenuItem
	rows  []menuRow

	box     text.Box // in the window
	height  float32  // with every row in view
	indent  float32  // of the labels
	offset  float32
	current int
}

type menuRow struct {
	top, height  float32
	label, chord *text.Paragraph
	note         *text.Paragraph // or nil
	share        float64
}

func newPanel(kit *look.Kit, items []*fyne.MenuItem, notes map[*fyne.MenuItem]Note) *panel {
	p := &panel{kit: kit, items: items, height: menuPadding, indent: itemPadding, current: noItem}
	if slices.ContainsFunc(items, func(item *fyne.MenuItem) bool { return item.Checked }) {
		p.indent += menuIcon + Gap
	}
	var widest float32
	for _, item := range items {
		row := menuRow{top: p.height, height: separatorHeight}
		if !item.IsSeparator {
			row.height = itemHeight
			row.label, row.chord = p.words(item)
			widest = max(widest, row.label.Width+3*Gap+row.chord.Width)
		}
		if note := notes[item]; note.Text != "" {
			row.note = kit.Text.Layout(bounded([]text.Span{{Text: note.Text, Style: kit.Small()}}), text.Options{Width: widestLabel, LineHeight: noteLine, MaxLines: 2})
			row.height += row.note.Height
			widest = max(widest, row.note.Width)
		}
		if row.share = notes[item].Share; row.share > 0 {
			row.height += gaugeHeight + Gap
		}
		p.rows, p.height = append(p.rows, row), p.height+row.height
	}
	p.height += menuPadding
	p.box.Width = max(narrowestMenu, ceil(2*menuPadding+p.indent+widest+itemPadding))
	return p
}

func (p *panel) words(item *fyne.MenuItem) (label, chord *text.Paragraph) {
	style, keys := text.Style{Size: look.ControlSize, Color: p.kit.Colors.Text}, text.Span{Style: p.kit.Small()}
	if item.Disabled {
		style.Color = look.Fade(p.kit.Colors.Muted, 0.6)
		keys.Style.Color = style.Color
	}
	if shortcut, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
		keys.Text = Chord(p.kit.Words, shortcut)
	}
	options := text.Options{Width: widestLabel, LineHeight: itemHeight, MaxLines: 1}
	return p.kit.Text.Layout(bounded([]text.Span{{Text: item.Label, Style: style}}), options), p.kit.Text.Layout([]text.Span{keys}, options)
}

func (p *panel) place(at fyne.Position, window fyne.Size) {
	p.box.Height = min(p.height, window.Height-2*menuMargin)
	p.box.X = round(max(menuMargin, min(at.X, window.Width-menuMargin-p.box.Width)))
	p.box.Y = round(max(menuMargin, min(at.Y, window.Height-menuMargin-p.box.Height)))
}

// chosen returns the current item, or one that does nothing.
func (p *panel) chosen() *fyne.MenuItem {
	if p.current == noItem {
		return &fyne.MenuItem{}
	}
	return p.items[p.current]
}

func (p *panel) usable(index int) bool {
	return !p.items[index].IsSeparator && !p.items[index].Disabled
}

func (p *panel) indexAt(y float32) int {
	for i := range p.rows {
		if row := p.rowBox(i); row.Y <= y && y < row.Y+row.Height && p.usable(i) {
			return i
		}
	}
	return noItem
}

// step moves to the next (1) or previous (-1) usable item, around the ends.
func (p *panel) step(by int) {
	index, count := p.current, len(p.items)
	if index == noItem && by < 0 {
		index = count
	}
	for range count {
		if index = (index + by + count) % count; p.usable(index) {
			row := p.rows[index]
			p.current = index
			p.scrollTo(min(row.top-menuPadding, max(p.offset, row.top+row.height+menuPadding-p.box.Height)))
			return
		}
	}
}

func (p *panel) scrollTo(offset float32) { p.offset = max(0, min(offset, p.height-p.box.Height)) }

func (p *panel) rowBox(index int) text.Box {
	row := p.rows[index]
	return text.Box{X: p.box.X + menuPadding, Y: p.box.Y + row.top - p.offset, Width: p.box.Width - 2*menuPadding, Height: row.height}
}

func (p *panel) draw(s *paint.Surface) {
	c := p.kit.Colors
	fill, shadow := c.Background, color.NRGBA{A: 5}
	if c.Dark {
		fill, shadow = c.Card, color.NRGBA{A: 18}
	}
	for spread := float32(1); spread < 8; spread += 2 {
		halo := Inset(p.box, -spread)
		halo.Y += 3
		s.Rect(halo, shadow, look.CardRadius+spread)
	}
	s.Rect(p.box, fill, look.CardRadius)
	s.Frame(p.box, Border(c), look.CardRadius)
	s.Clip(Inset(p.box, 1), func() {
		for i := range p.items {
			p.drawItem(s, i)
		}
		track := p.box // clear of the round corners
		track.Y, track.Height = track.Y+look.CardRadius, track.Height-2*look.CardRadius
		Thumb(s, track, p.offset, p.height-2*look.CardRadius, c)
	})
}

func (p *panel) drawItem(s *paint.Surface, index int) {
	c, item, row, box := p.kit.Colors, p.items[index], p.rows[index], p.rowBox(index)
	if item.IsSeparator {
		s.Rect(text.Box{X: p.box.X, Y: box.Y + separatorHeight/2, Width: p.box.Width, Height: 1}, c.Line, 0)
		return
	}
	if index == p.current {
		s.Rect(box, c.Lit(), look.ControlRadius-1)
	}
	icon := text.Box{X: box.X + itemPadding, Y: box.Y, Width: menuIcon, Height: itemHeight}
	if item.Checked {
		s.Icon(look.IconCheck, c.Accent, icon)
	}
	right := box.X + box.Width - itemPadding
	s.Text(row.label, box.X+p.indent, box.Y)
	s.Text(row.chord, right-row.chord.Width, box.Y)
	s.Text(row.note, box.X+p.indent, box.Y+itemHeight-5)
	if row.share > 0 {
		left := box.X + p.indent
		drawGauge(s, text.Box{X: left, Y: box.Y + box.Height - gaugeHeight - Gap, Width: right - left, Height: gaugeHeight}, row.share, c)
	}
	if item.ChildMenu != nil {
		icon.X = right - menuIcon + 4
		s.Icon(look.IconChevronRight, c.Muted, icon)
	}
}

func drawGauge(s *paint.Surface, box text.Box, share float64, c look.Colors) {
	ink := c.Accent
	if share >= HighShare {
		ink = c.Attention
	}
	s.Rect(box, Border(c), gaugeHeight/2)
	box.Width = max(gaugeHeight, box.Width*float32(min(share, 1)))
	s.Rect(box, ink, gaugeHeight/2)
}
