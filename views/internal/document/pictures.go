package document

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/picture"
	"orca/views/internal/text"
)

// Pictures is a message's images, at the right. Their room follows from their
// stated sizes, so nothing moves when they load. Open is told which was clicked.
func Pictures(gallery *picture.Gallery, images []chat.Image, open func(index int)) Block {
	return pictures{gallery, images, open}
}

type pictures struct {
	gallery *picture.Gallery
	images  []chat.Image
	open    func(index int)
}

// thumbnail is what a shape needs to draw an image.
type thumbnail struct {
	gallery *picture.Gallery
	image   chat.Image
}

func (pictures) size() int { return 1 }

func (pictures) write(*strings.Builder, int, int) {}

func (p pictures) row(_ *sheet, _ int, width float32) *row {
	const gap = 6
	room := float32(int(width * ownShare))
	size := p.tile(room)
	r, index := &row{to: 1, height: -gap}, 0
	for line := range slices.Chunk(p.images, max(1, int((room+gap)/(size.Width+gap)))) {
		box := text.Box{X: width + gap - float32(len(line))*(size.Width+gap), Y: r.height + gap, Width: size.Width, Height: size.Height}
		for _, image := range line {
			clicked := index
			r.shapes = append(r.shapes, shape{box: box, thumbnail: &thumbnail{p.gallery, image}})
			r.targets = append(r.targets, target{box: box, do: func() { p.open(clicked) }, name: image.Name})
			box.X, index = box.X+size.Width+gap, index+1
		}
		r.height = box.Y + box.Height
	}
	return r
}

// tile is a square for each of several images. One alone keeps its shape, unless that is too thin to click.
func (p pictures) tile(room float32) fyne.Size {
	const square, widest, tallest, least = 96, 320, 200, 40
	if len(p.images) > 1 {
		return fyne.NewSquareSize(square)
	}
	return picture.Fit(p.images[0], fyne.NewSize(min(room, widest), tallest)).Max(fyne.NewSquareSize(least))
}
