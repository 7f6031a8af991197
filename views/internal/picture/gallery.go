// Package picture draws the images of messages. It decodes them away from the
// UI thread, to exactly the pixels that they cover.
package picture

import (
	"image"
	"log/slog"
	"slices"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	// budget is more bytes than the pixels of a 5K screen, so what is in view always fits.
	budget = 64 << 20
	// entryCost makes the smallest pictures and the failures count too.
	entryCost = 64 << 10
)

// Icon stands for a picture.
const Icon paint.Icon = `<rect x="3" y="3" width="18" height="18" rx="3" ry="3"/><circle cx="9" cy="9" r="1.6"/><path d="M21 15L16 10.5L6 21"/>`

// Source fetches the file of an image. It calls done once, on the UI thread,
// with nil if the file can't be had.
type Source func(image chat.Image, done func(file []byte))

// Gallery keeps the pictures that one widget has lately drawn. It belongs to the UI thread.
type Gallery struct {
	kit     *look.Kit
	source  Source
	changed func()

	kept   []entry // least recently drawn first
	budget int
	// busy allows one picture on its way. The next drawing asks for the next
	// one, so nothing is fetched that has left the view.
	busy bool
}

type key struct {
	id     string
	size   image.Point
	radius int
}

type entry struct {
	key
	pixels *image.RGBA // nil if it can't be shown
}

// NewGallery returns an empty gallery, which calls changed when its widget should draw again.
func NewGallery(kit *look.Kit, source Source, changed func()) *Gallery {
	return &Gallery{kit: kit, source: source, changed: changed, budget: budget}
}

// Fit returns the size that shows all of an image within some room, never enlarged.
func Fit(shown chat.Image, room fyne.Size) fyne.Size {
	width, height := float32(max(shown.Width, 1)), float32(max(shown.Height, 1))
	ratio := min(1, room.Width/width, room.Height/height)
	return fyne.NewSize(max(1, float32(int(width*ratio+0.5))), max(1, float32(int(height*ratio+0.5))))
}

// Draw fills a box with an image, cropped about its middle if their shapes
// differ. An icon stands there until it is ready, and a warning if it never will be.
func (g *Gallery) Draw(s *paint.Surface, shown chat.Image, box text.Box, radius float32) {
	if !s.Shows(box) {
		return
	}
	wanted := key{shown.ID, s.Pixels(box), s.Pixels(text.Box{Width: radius}).X}
	found, known := g.find(wanted)
	if !known && !g.busy {
		g.fetch(shown, wanted)
	}
	colors := g.kit.Colors
	s.Rect(box, colors.Card, radius)
	if found.pixels != nil {
		s.Picture(found.pixels, box)
	} else {
		icon, side := Icon, min(look.IconSize, box.Height, box.Width)
		if known {
			icon = look.IconWarning
		}
		s.Icon(icon, colors.Muted, text.Box{X: box.X, Y: box.Y + (box.Height-side)/2, Width: box.Width, Height: side})
	}
	s.Frame(box, control.Border(colors), radius)
}

func (g *Gallery) find(wanted key) (entry, bool) {
	i := slices.IndexFunc(g.kept, func(e entry) bool { return e.key == wanted })
	if i < 0 {
		return entry{}, false
	}
	found := g.kept[i]
	g.kept = append(slices.Delete(g.kept, i, i+1), found)
	return found, true
}

func (g *Gallery) fetch(shown chat.Image, wanted key) {
	g.busy = true
	g.source(shown, func(file []byte) {
		if g.kit.Post == nil {
			g.keep(wanted.render(file))
			return
		}
		go func() {
			rendered := wanted.render(file)
			g.kit.Post(func() { g.keep(rendered) })
		}()
	})
}

func (k key) render(file []byte) entry {
	pixels, err := render(file, k.size, k.radius)
	if err != nil {
		slog.Warn("show picture", "image", k.id, "error", err)
	}
	return entry{k, pixels}
}

func (g *Gallery) keep(rendered entry) {
	g.kept, g.busy = append(g.kept, rendered), false
	spent := 0
	for i, e := range slices.Backward(g.kept) {
		if spent += e.cost(); spent > g.budget && i < len(g.kept)-1 {
			g.kept = slices.Delete(g.kept, 0, i+1)
			break
		}
	}
	g.changed()
}

func (e entry) cost() int {
	if e.pixels == nil {
		return entryCost
	}
	return max(entryCost, len(e.pixels.Pix))
}
