package paint

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"fyne.io/fyne/v2/canvas"

	"orca/views/internal/text"
)

// content says which pixels a tile holds: part of a line, an icon, a picture,
// part of a rounded box, or a group.
type content struct {
	line    uint64
	group   uint64
	icon    Icon
	picture *image.RGBA
	box     rounded
	color   color.NRGBA
	part    image.Rectangle
	scale   float32
}

// tile is a raster. Its pixels live only in Fyne's texture, and are composed
// when Fyne asks for them.
type tile struct {
	raster  *canvas.Raster
	content content
	line    *text.Line
	members []member
}

// tiles keeps the rasters of one surface: at most two drawings' worth.
type tiles struct {
	shown   map[content][]*tile // by the last drawing, and not yet by this one
	drawing []*tile
	spare   []*tile
	pixels  []uint8 // Fyne is done with one raster's before it asks for the next
}

// take returns a tile for c, and whether it must be composed anew.
func (ts *tiles) take(c content, engine *text.Engine) (t *tile, fresh bool) {
	switch same := ts.shown[c]; {
	case len(same) > 0:
		t, ts.shown[c] = same[0], same[1:]
	case len(ts.spare) > 0:
		last := len(ts.spare) - 1
		t, ts.spare, fresh = ts.spare[last], ts.spare[:last], true
	default:
		t, fresh = &tile{}, true
		t.raster = &canvas.Raster{ScaleMode: canvas.ImageScalePixels}
		t.raster.Generator = func(width, height int) image.Image { return ts.compose(t, engine, width, height) }
	}
	t.content = c
	ts.drawing = append(ts.drawing, t)
	return t, fresh
}

// retire ends a drawing: the tiles that it didn't use become spares.
func (ts *tiles) retire() {
	for _, unused := range ts.shown {
		for _, t := range unused {
			t.line, t.members, t.content = nil, nil, content{}
			ts.spare = append(ts.spare, t)
		}
	}
	ts.shown = make(map[content][]*tile, len(ts.drawing))
	for _, t := range ts.drawing {
		ts.shown[t.content] = append(ts.shown[t.content], t)
	}
	ts.drawing = ts.drawing[:0]
}

func (ts *tiles) compose(t *tile, engine *text.Engine, width, height int) image.Image {
	size := image.Rect(0, 0, width, height)
	ts.pixels = slices.Grow(ts.pixels[:0], 4*width*height)[:4*width*height]
	clear(ts.pixels)
	dst := &image.RGBA{Pix: ts.pixels, Stride: 4 * width, Rect: size.Add(t.content.part.Min)}
	if t.members == nil {
		t.content.draw(dst, t.line, engine)
	}
	for _, m := range t.members {
		m.draw(dst, engine)
	}
	dst.Rect = size
	return dst
}

func (c content) draw(dst *image.RGBA, line *text.Line, engine *text.Engine) {
	switch {
	case line != nil:
		engine.Draw(dst, line, c.scale)
	case c.picture != nil:
		draw.Draw(dst, dst.Rect, c.picture, dst.Rect.Min, draw.Src)
	case c.icon != "":
		c.icon.draw(dst, c.part.Dx(), c.color)
	default:
		c.box.draw(dst, c.color)
	}
}
