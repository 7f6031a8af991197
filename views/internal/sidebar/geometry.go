package sidebar

import (
	"iter"
	"slices"

	"fyne.io/fyne/v2"

	"orca/views/internal/text"
)

const (
	margin       = 8
	actionHeight = 32
	listTop      = margin + 3*actionHeight
	footerHeight = actionHeight + 2*margin
	headerHeight = 35
	headerGap    = 11 // the empty top of a header
	chatHeight   = 48
	leastThumb   = 32
)

// spot is a row of the list: a chat's, or without one its group's header.
type spot struct {
	group *group
	entry *entry
}

func (at spot) height() float32 {
	if at.entry == nil {
		return headerHeight
	}
	return chatHeight
}

// hit is what lies under a point.
type hit struct {
	spot
	plus bool // a header's button
}

func (s *Sidebar) open(g *group) []*entry {
	if s.collapsed[g.project] {
		return nil
	}
	return g.chats
}

func (s *Sidebar) groupHeight(g *group) float32 {
	return headerHeight + chatHeight*float32(len(s.open(g)))
}

// spots yields each row that ends below from, and its top in the list.
func (s *Sidebar) spots(from float32) iter.Seq2[spot, float32] {
	return func(yield func(spot, float32) bool) {
		var top float32
		for _, g := range s.list.groups {
			if top+headerHeight > from && !yield(spot{group: g}, top) {
				return
			}
			chats, first := s.open(g), top+headerHeight
			for i := max(0, int((from-first)/chatHeight)); i < len(chats); i++ {
				if !yield(spot{g, chats[i]}, first+chatHeight*float32(i)) {
					return
				}
			}
			top += s.groupHeight(g)
		}
	}
}

// topOf returns where a row is in the list, if it still is.
func (s *Sidebar) topOf(at spot) (top float32, shown bool) {
	for _, g := range s.list.groups {
		switch {
		case g != at.group:
			top += s.groupHeight(g)
		case at.entry == nil:
			return top, true
		case at.entry.group == g && !s.collapsed[g.project]:
			return top + headerHeight + chatHeight*float32(slices.Index(g.chats, at.entry)), true
		}
	}
	return 0, false
}

func (s *Sidebar) listHeight() float32 {
	var height float32
	for _, g := range s.list.groups {
		height += s.groupHeight(g)
	}
	return height
}

func (s *Sidebar) viewport() text.Box {
	return text.Box{Y: listTop, Width: s.Size().Width, Height: max(0, s.Size().Height-listTop-s.footer())}
}

func (s *Sidebar) overflow() float32 { return max(0, s.listHeight()-s.viewport().Height) }

func (s *Sidebar) setOffset(offset float32) {
	s.offset = float32(int(max(0, min(offset, s.overflow()))))
}

func (s *Sidebar) scrollTo(at spot) {
	top, shown := s.topOf(at)
	if view := s.viewport(); shown && view.Height > 0 {
		// Going up, leave room for the header that may be above.
		s.setOffset(max(min(s.offset, top-headerHeight), top+at.height()-view.Height))
	}
}

// thumb returns the scrollbar's box, and how far the list moves for each unit that it does.
func (s *Sidebar) thumb() (box text.Box, gearing float32) {
	view, overflow := s.viewport(), s.overflow()
	if overflow == 0 || view.Height <= leastThumb {
		return text.Box{}, 0
	}
	height := max(leastThumb, view.Height*view.Height/(view.Height+overflow))
	gearing = overflow / (view.Height - height)
	return text.Box{X: view.Width - 7, Y: view.Y + s.offset/gearing, Width: 4, Height: height}, gearing
}

func (s *Sidebar) hitAt(point fyne.Position) hit {
	view := s.viewport()
	if point.Y < view.Y || point.Y >= view.Y+view.Height || point.X < margin || point.X >= view.Width-margin {
		return hit{}
	}
	y := point.Y - view.Y + s.offset
	for at, top := range s.spots(y) {
		if at.entry == nil && y < top+headerGap {
			break
		}
		return hit{spot: at, plus: at.entry == nil && point.X >= view.Width-margin-plusWidth}
	}
	return hit{}
}
