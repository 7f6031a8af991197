package text

import (
	"reflect"
	"testing"

	"github.com/go-text/typesetting/font"
)

func TestLargeFontLeavesItsOutlinesOnDiskAndDrawsTheSame(t *testing.T) {
	e := NewEngine("ja")
	if testing.Short() || !e.CanDraw("語") {
		t.Skip("it needs a CJK font, and reads the whole of it")
	}
	f := e.choose(choice{r: '語'})
	if id, _ := f.NominalGlyph('語'); f.outlines == nil || f.GlyphData(id) != nil {
		t.Fatal("the outlines are in memory")
	}
	whole, err := f.outlines.whole()
	if err != nil {
		t.Fatal(err)
	}
	reference := font.NewFace(whole)
	for id := font.GID(0); int(id) < f.outlines.file.NumGlyphs(); id += 97 {
		key := spriteKey{face: f, id: id, size: 15}
		outline, _ := reference.GlyphDataOutline(id)
		got, want := e.render(key).mask, e.outlineSprite(key, outline).mask
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("glyph %d differs", id)
		}
	}
}
