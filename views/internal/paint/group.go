package paint

import (
	"hash/maphash"
	"image"

	"orca/views/internal/text"
)

// member is a line or an icon that shares a raster, with its origin at a pixel of that.
type member struct {
	content content
	line    *text.Line
	origin  image.Point
}

var groupSeed = maphash.MakeSeed()

// Group makes one raster of the text and icons that draw draws, over all else that
// it draws. Fyne pays for each object in every frame, so this suits things that are
// small, close together and seldom changed. Draw must not call Clip or Group.
func (s *Surface) Group(draw func()) {
	var members []member
	s.group = &members
	draw()
	s.group = nil

	var area image.Rectangle
	for _, m := range members {
		area = area.Union(m.content.part.Add(m.origin))
	}
	var hash maphash.Hash
	hash.SetSeed(groupSeed)
	for i := range members {
		m := &members[i]
		m.origin = m.origin.Sub(area.Min)
		maphash.WriteComparable(&hash, m.content)
		maphash.WriteComparable(&hash, m.origin)
	}
	if t := s.tile(content{group: hash.Sum64(), part: area.Sub(area.Min), scale: s.scale}, area.Min); t != nil {
		t.members = members
	}
}

// mark shows a line or an icon, alone or in the group that is being drawn.
func (s *Surface) mark(c content, line *text.Line, origin image.Point) {
	if s.group != nil {
		*s.group = append(*s.group, member{c, line, origin})
	} else if t := s.tile(c, origin); t != nil {
		t.line = line
	}
}

// draw paints the member on its group's raster.
func (m member) draw(dst *image.RGBA, engine *text.Engine) {
	area := m.content.part.Add(m.origin).Intersect(dst.Rect)
	if area.Empty() {
		return
	}
	own := &image.RGBA{Pix: dst.Pix[dst.PixOffset(area.Min.X, area.Min.Y):], Stride: dst.Stride, Rect: area.Sub(m.origin)}
	m.content.draw(own, m.line, engine)
}
