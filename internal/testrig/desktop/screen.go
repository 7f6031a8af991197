package desktop

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
)

// Screenshot returns the whole screen.
func (d *Display) Screenshot() *image.RGBA {
	d.t.Helper()
	dump, err := os.ReadFile(filepath.Join(d.frames, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}
	// An X window dump: big-endian words, a palette, then rows of blue, green, red and a spare.
	const headerSize, width, height, rowSize, colours, colourSize = 0, 4, 5, 12, 19, 12
	word := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	screen := &image.RGBA{
		Pix:    dump[word(headerSize)+colourSize*word(colours):],
		Stride: word(rowSize),
		Rect:   image.Rect(0, 0, word(width), word(height)),
	}
	for p := screen.Pix; len(p) >= 4; p = p[4:] {
		p[0], p[2], p[3] = p[2], p[0], 0xff
	}
	return screen
}

// Save writes an image as a PNG file.
func Save(picture image.Image, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}

// keepScreenshot returns the path of a file that outlasts the test.
func (d *Display) keepScreenshot() string {
	file, err := os.CreateTemp("", "orca-screen-*.png")
	if err == nil {
		err = errors.Join(png.Encode(file, d.Screenshot()), file.Close())
	}
	if err != nil {
		return "no file: " + err.Error()
	}
	return file.Name()
}

// AwaitColour waits for a patch of an opaque colour, at least that wide and
// high, that has stopped moving. It returns the bounds of the topmost.
func (d *Display) AwaitColour(c color.Color, atLeast image.Point) (bounds image.Rectangle) {
	d.t.Helper()
	d.Await("a patch of colour", func() bool {
		before := bounds
		bounds = image.Rectangle{}
		if found := Patches(d.Screenshot(), c, atLeast); len(found) > 0 {
			bounds = found[0]
		}
		return !bounds.Empty() && bounds == before
	})
	return bounds
}

// AwaitNoColour waits until there is no such patch.
func (d *Display) AwaitNoColour(c color.Color, atLeast image.Point) {
	d.t.Helper()
	d.Await("a patch of colour to go", func() bool { return len(Patches(d.Screenshot(), c, atLeast)) == 0 })
}

// Centre returns the middle of a rectangle.
func Centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// Patches returns, top first, the bounds of each connected area of a colour
// that is at least that wide and high. An area must fill a third of its
// bounds, so a button with a label is one and an outline is not.
func Patches(screen *image.RGBA, c color.Color, atLeast image.Point) (patches []image.Rectangle) {
	wanted := color.RGBAModel.Convert(c).(color.RGBA)
	taken := image.NewAlpha(screen.Rect)
	take := func(p image.Point) bool {
		if !p.In(screen.Rect) || !near(screen.RGBAAt(p.X, p.Y), wanted) || taken.AlphaAt(p.X, p.Y).A != 0 {
			return false
		}
		taken.SetAlpha(p.X, p.Y, color.Alpha{A: 1})
		return true
	}
	for y := screen.Rect.Min.Y; y < screen.Rect.Max.Y; y++ {
		for x := screen.Rect.Min.X; x < screen.Rect.Max.X; x++ {
			if !take(image.Pt(x, y)) {
				continue
			}
			bounds, area := flood(image.Pt(x, y), take)
			if bounds.Dx() >= atLeast.X && bounds.Dy() >= atLeast.Y && 3*area >= bounds.Dx()*bounds.Dy() {
				patches = append(patches, bounds)
			}
		}
	}
	return patches
}

func flood(from image.Point, take func(image.Point) bool) (bounds image.Rectangle, area int) {
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		bounds, area = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1)), area+1
		for _, step := range [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if take(p.Add(step)) {
				queue = append(queue, p.Add(step))
			}
		}
	}
	return bounds, area
}

// near allows for the rounding of a GL driver.
func near(a, b color.RGBA) bool {
	gap := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B)) <= 2
}
