package sidebar

import (
	"image/color"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	iconLeft  = 16
	textLeft  = 39
	textRight = 17
	markSize  = 15
	plusWidth = 30
)

const iconMenu paint.Icon = `<path d="M4 6.5H20M4 12H20M4 17.5H20"/>`

func (s *Sidebar) draw(surface *paint.Surface, size fyne.Size) {
	colors := s.kit.Colors
	surface.Rect(control.Whole(size), colors.Sidebar, 0)
	surface.Rect(text.Box{X: size.Width - 1, Width: 1, Height: size.Height}, colors.Line, 0)
	action := text.Box{X: margin, Y: margin, Width: size.Width - 2*margin - 1, Height: actionHeight}
	surface.Object(s.newChat, action)
	action.Y += actionHeight
	surface.Object(s.search, action)
	action.Y += actionHeight
	surface.Object(s.overview, action)

	s.setOffset(s.offset)
	s.hovered = s.underPointer()
	surface.Clip(s.viewport(), func() { s.drawList(surface) })
	if thumb, gearing := s.thumb(); gearing > 0 {
		surface.Rect(text.Box{Y: size.Height - s.footer(), Width: size.Width, Height: 1}, colors.Line, 0)
		surface.Rect(thumb, look.Fade(colors.Muted, 0.4), thumb.Width/2)
	}

	action.Y = size.Height - margin - actionHeight
	if s.hasHost() {
		surface.Object(s.host, text.Box{X: action.X, Y: action.Y - actionHeight, Width: action.Width, Height: actionHeight})
	}
	action.Width -= float32(len(s.corner)) * control.Height
	surface.Object(s.closed, action)
	for i := range s.corner {
		x := action.X + action.Width + float32(i)*control.Height
		surface.Object(s.corner[len(s.corner)-1-i], text.Box{X: x, Y: action.Y + 1, Width: control.Height, Height: control.Height})
	}
}

func (s *Sidebar) drawList(surface *paint.Surface) {
	view := s.viewport()
	s.shown, s.drawn = s.shown[:0], s.list.version
	s.lines, s.oldLines = make(map[lineKey]*text.Paragraph, len(s.lines)), s.lines
	if len(s.list.groups) == 0 && s.complete {
		hint := []text.Span{{Text: s.kit.Words.Text("sidebar.empty"), Style: s.kit.Small()}}
		surface.Text(s.kit.Text.Layout(hint, text.Options{Width: view.Width - 2*iconLeft}), iconLeft, view.Y+headerGap)
	}
	if len(s.list.groups) == 0 && s.focused { // with no row to carry the ring
		control.FocusRing(surface, text.Box{X: margin, Y: view.Y, Width: view.Width - 2*margin - 1, Height: view.Height}, s.kit.Colors)
	}
	for at, top := range s.spots(s.offset) {
		if top >= s.offset+view.Height {
			break
		}
		box := text.Box{X: margin, Y: view.Y + top - s.offset, Width: view.Width - 2*margin - 1, Height: at.height()}
		if at.entry == nil {
			box.Y, box.Height = box.Y+headerGap, box.Height-headerGap
			surface.Group(func() { s.drawHeader(surface, at.group, box) })
		} else {
			surface.Group(func() { s.drawChat(surface, at.entry, box) })
		}
		if s.focused && at == s.cursor {
			control.FocusRing(surface, box, s.kit.Colors)
		}
	}
}

func (s *Sidebar) drawHeader(surface *paint.Surface, g *group, box text.Box) {
	colors := s.kit.Colors
	ink, plusInk, middle := colors.Muted, colors.Muted, box.Y+box.Height/2
	plus := text.Box{X: box.X + box.Width - plusWidth, Y: box.Y, Width: plusWidth, Height: box.Height}
	switch s.hovered {
	case hit{spot: spot{group: g}}:
		ink = colors.Text
	case hit{spot: spot{group: g}, plus: true}:
		plusInk = colors.Text
		surface.Rect(plus, control.Wash(colors), look.ControlRadius)
	}
	surface.Icon(look.IconPlus, plusInk, square(plus.X+8, middle, markSize))

	chevron, right := look.IconChevronDown, plus.X
	if s.collapsed[g.project] {
		chevron = look.IconChevronRight
		if mark, markColor := urgent(colors, g); mark != "" {
			right -= markSize + 4
			surface.Icon(mark, markColor, square(right+4, middle, markSize))
		}
	}
	surface.Icon(chevron, ink, square(iconLeft, middle, 14))
	name := []text.Span{{Text: g.name(), Style: text.Style{Size: look.SmallSize, Bold: true, Color: ink}}}
	if g.project == "" {
		name[0].Text = s.kit.Words.Text("import.folderless")
	} else if s.list.names[g.name()] > 1 {
		name = append(name, text.Span{Text: "  " + hostpath.Base(hostpath.Dir(g.project)), Style: s.kit.Small()})
	}
	s.drawLine(surface, textLeft-2, right, middle, name...)
}

func (s *Sidebar) drawChat(surface *paint.Surface, e *entry, box text.Box) {
	colors, r := s.kit.Colors, s.rowOf(e.Summary)
	s.shown = append(s.shown, shownRow{e, r})
	if e.ID == s.selected {
		surface.Rect(box, colors.Hover, look.ControlRadius)
	} else if e == s.hovered.entry {
		surface.Rect(box, look.Mix(colors.Sidebar, colors.Hover, 0.55), look.ControlRadius)
	}
	first, second, right := box.Y+15.5, box.Y+34, s.Size().Width-textRight
	indent := s.drawLineage(surface, e, box)
	if r.mark != "" {
		surface.Icon(r.mark, r.markColor, square(iconLeft+indent, first, markSize))
	}
	saidRight := right
	if r.drafted {
		surface.Icon(look.IconPencil, colors.Muted, square(right-12, second, 12))
		saidRight -= 18
	}
	s.drawLine(surface, textLeft+indent, saidRight, second, span(r.said, look.SmallSize, r.saidColor))

	ageWidth := s.kit.Text.Width(r.age, s.kit.Small())
	s.drawLine(surface, right-ageWidth, right+margin, first, span(r.age, look.SmallSize, colors.Muted))
	right -= ageWidth + margin
	if r.pinned {
		surface.Icon(look.IconPin, colors.Muted, square(right-10, first, 12))
		right -= 16
	}
	name := span(r.name, look.SidebarSize, colors.Text)
	name.Style.Bold = r.bold
	s.drawLine(surface, textLeft+indent, right, first, name)
}

type lineKey struct {
	spans [2]text.Span
	width float32
}

// drawLine draws one or two spans between left and right, centred on middle.
func (s *Sidebar) drawLine(surface *paint.Surface, left, right, middle float32, spans ...text.Span) {
	const height = 20
	spans[0].Text = spans[0].Text[:text.Cut(spans[0].Text)]
	key := lineKey{width: max(1, right-left)}
	copy(key.spans[:], spans)
	line := s.oldLines[key]
	if line == nil {
		line = s.kit.Text.Layout(spans, text.Options{Width: key.width, LineHeight: height, MaxLines: 1})
	}
	s.lines[key] = line
	surface.Text(line, left, float32(int(middle-height/2)))
}

func span(content string, size float32, ink color.NRGBA) text.Span {
	return text.Span{Text: content, Style: text.Style{Size: size, Color: ink}}
}

func square(left, middle, side float32) text.Box {
	return text.Box{X: left, Y: float32(int(middle - side/2)), Width: side, Height: side}
}
