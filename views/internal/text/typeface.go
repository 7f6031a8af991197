package text

import (
	"bytes"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// manyGlyphs is more than a font has unless it is for Chinese, Japanese or
// Korean. The outlines of those take 15 MB or more a weight.
const manyGlyphs = 10_000

// typeface is a parsed font.
type typeface struct {
	*font.Font
	outlines *outlines // or nil if the Font holds them
}

// outlines reads a font's glyphs from its file, one at a time.
type outlines struct {
	file *sfnt.Font
	// whole is for a glyph that only the other parser understands.
	whole func() (*font.Font, error)
}

var (
	outlineTables = []opentype.Tag{opentype.MustNewTag("CFF "), opentype.MustNewTag("glyf"), opentype.MustNewTag("loca")}
	colorTable    = opentype.MustNewTag("COLR") // which is drawn with the outlines
)

// parseFont returns nil if it fails. A result with outlines goes on reading the file.
func parseFont(file font.Resource, at fontscan.Location) *typeface {
	parsed, err := parseTypeface(file, int(at.Index))
	if err != nil {
		slog.Warn("read font", "file", at.File, "error", err)
		return nil
	}
	return parsed
}

func parseTypeface(file font.Resource, index int) (*typeface, error) {
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return nil, err
	} else if index >= len(loaders) {
		return nil, errors.New("the collection has changed")
	}
	loader, parsed := loaders[index], &typeface{}
	if onDisk := largeFont(file, index); onDisk != nil && !loader.HasTable(colorTable) {
		parsed.outlines = &outlines{onDisk, sync.OnceValues(func() (*font.Font, error) { return font.NewFont(loaders[index]) })}
		if loader, err = withoutOutlines(loader); err != nil {
			return nil, err
		}
	}
	parsed.Font, err = font.NewFont(loader)
	return parsed, err
}

// largeFont returns nil for a small font, and for one that sfnt can't read.
func largeFont(file font.Resource, index int) *sfnt.Font {
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return nil
	}
	if parsed, err := collection.Font(index); err == nil && parsed.NumGlyphs() >= manyGlyphs {
		return parsed
	}
	return nil
}

func withoutOutlines(loader *opentype.Loader) (*opentype.Loader, error) {
	var kept []opentype.Table
	for _, tag := range loader.Tables() {
		if slices.Contains(outlineTables, tag) {
			continue
		}
		content, err := loader.RawTable(tag)
		if err != nil {
			return nil, err
		}
		kept = append(kept, opentype.Table{Tag: tag, Content: content})
	}
	return opentype.NewLoader(bytes.NewReader(opentype.WriteTTF(kept)))
}

var segmentOps = map[sfnt.SegmentOp]opentype.SegmentOp{
	sfnt.SegmentOpMoveTo: opentype.SegmentOpMoveTo, sfnt.SegmentOpLineTo: opentype.SegmentOpLineTo,
	sfnt.SegmentOpQuadTo: opentype.SegmentOpQuadTo, sfnt.SegmentOpCubeTo: opentype.SegmentOpCubeTo,
}

// read returns an outline in the font's units, which is empty if there is none.
func (o *outlines) read(id font.GID) (outline font.GlyphOutline) {
	// At this size, a sixty-fourth of a pixel is one unit.
	segments, err := o.file.LoadGlyph(nil, sfnt.GlyphIndex(id), fixed.Int26_6(o.file.UnitsPerEm()), nil)
	if err != nil {
		if whole, err := o.whole(); err == nil {
			outline, _ = font.NewFace(whole).GlyphDataOutline(id)
		}
		return outline
	}
	outline.Segments = make([]font.Segment, len(segments))
	for i, segment := range segments {
		outline.Segments[i].Op = segmentOps[segment.Op]
		for j, p := range segment.Args {
			outline.Segments[i].Args[j] = font.SegmentPoint{X: float32(p.X), Y: float32(-p.Y)}
		}
	}
	return outline
}
