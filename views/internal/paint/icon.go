package paint

import (
	"image"
	"image/color"
	"image/draw"
	"log/slog"
	"strings"
	"sync"

	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"
)

// Icon is SVG elements on a 24×24 grid. They are stroked 2 wide with round caps
// and joins; fill="currentColor" fills one. An icon has a single colour.
type Icon string

const (
	iconGrid = 24
	// maxMasks is far more than a window shows at one zoom.
	maxMasks = 512
)

type maskKey struct {
	icon Icon
	side int
}

var masks struct {
	sync.Mutex
	all map[maskKey]*image.Alpha
}

func (i Icon) draw(dst *image.RGBA, side int, c color.NRGBA) {
	draw.DrawMask(dst, dst.Rect, image.NewUniform(c), image.Point{}, i.mask(side), image.Point{}, draw.Over)
}

func (i Icon) mask(side int) *image.Alpha {
	masks.Lock()
	defer masks.Unlock()
	key := maskKey{i, side}
	if masks.all[key] == nil {
		if masks.all == nil || len(masks.all) == maxMasks {
			masks.all = map[maskKey]*image.Alpha{}
		}
		masks.all[key] = i.rasterize(side)
	}
	return masks.all[key]
}

// rasterize draws large and averages down: rasterx places points in 64ths of a
// pixel and flattens curves coarsely, which dents small shapes.
func (i Icon) rasterize(side int) *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	document := `<svg viewBox="0 0 24 24"><g fill="none" stroke="#000" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">` +
		strings.ReplaceAll(string(i), "currentColor", "#000") + `</g></svg>`
	svg, err := oksvg.ReadIconStream(strings.NewReader(document), oksvg.StrictErrorMode)
	if err != nil {
		slog.Warn("read icon", "error", err)
		return mask
	}
	const fine = 4
	large := image.NewAlpha(image.Rect(0, 0, fine*side, fine*side))
	for n := range svg.SVGPaths {
		svg.SVGPaths[n].LineWidth *= float64(fine*side) / iconGrid
	}
	svg.SetTarget(0, 0, float64(fine*side), float64(fine*side))
	svg.Draw(rasterx.NewDasher(fine*side, fine*side, rasterx.NewScannerGV(fine*side, fine*side, large, large.Rect)), 1)
	for n := range mask.Pix {
		sum := 0
		for sample := range fine * fine {
			sum += int(large.AlphaAt(n%side*fine+sample%fine, n/side*fine+sample/fine).A)
		}
		mask.Pix[n] = uint8(sum / (fine * fine))
	}
	return mask
}
