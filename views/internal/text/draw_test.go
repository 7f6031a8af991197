package text

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"pgregory.net/rapid"
)

// drawn returns the first line of some spans, on nothing.
func drawn(e *Engine, scale float32, spans ...Span) *image.RGBA {
	line := e.Layout(spans, Options{}).Lines[0]
	img := image.NewRGBA(line.Ink(scale))
	e.Draw(img, line, scale)
	return img
}

func ink(img *image.RGBA) (sum int) {
	for i := 3; i < len(img.Pix); i += 4 {
		sum += int(img.Pix[i])
	}
	return sum
}

func TestLettersFillWholeRowsOfPixels(t *testing.T) {
	e := NewEngine("en")
	for _, size := range []float32{12, 12.5, 13, 14} {
		for _, scale := range []float32{1, 1.25, 2} {
			for _, letter := range []string{"z", "T"} {
				img := drawn(e, scale, Span{letter, Style{Size: size, Color: body.Color}})
				var top uint8
				for y := img.Rect.Min.Y; top < 0x10; y++ {
					for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
						top = max(top, img.RGBAAt(x, y).A)
					}
				}
				if top < 0xc0 {
					t.Errorf("%s at %v × %v: its top row is only %#x opaque", letter, size, scale, top)
				}
			}
		}
	}
}

func TestInkHoldsTallAndLeaningLetters(t *testing.T) {
	e := NewEngine("en")
	line := e.Layout([]Span{{"jÅẾgค้ำ日😀إf", Style{Size: 14, Italic: true, Underline: true, Color: body.Color}}}, Options{}).Lines[0]
	tight, roomy := image.NewRGBA(line.Ink(2)), image.NewRGBA(line.Ink(2).Inset(-30))
	e.Draw(tight, line, 2)
	e.Draw(roomy, line, 2)
	if ink(tight) != ink(roomy) {
		t.Errorf("ink %d within the bounds, and %d in all", ink(tight), ink(roomy))
	}
}

func TestALineDrawnInPartsIsTheSame(t *testing.T) {
	e := NewEngine("en")
	rapid.Check(t, func(t *rapid.T) {
		spans, _ := anySpans(t)
		whole := drawn(e, 1.5, spans...)
		parts := image.NewRGBA(whole.Rect)
		line := e.Layout(spans, Options{}).Lines[0]
		for x := parts.Rect.Min.X; x < parts.Rect.Max.X; x += 50 {
			part, _ := parts.SubImage(image.Rect(x, -99, x+50, 99)).(*image.RGBA)
			e.Draw(part, line, 1.5)
		}
		if !bytes.Equal(whole.Pix, parts.Pix) {
			t.Fatal("the pixels differ")
		}
	})
}

func TestEveryDifferenceInLookChangesPixelsAndKey(t *testing.T) {
	e := NewEngine("en")
	key := func(s Span) uint64 { return e.Layout([]Span{s}, Options{}).Lines[0].Key() }
	plain := Span{"ab", code}
	if key(plain) != e.Layout([]Span{{"x\na", code}, {"b", code}}, Options{}).Lines[1].Key() {
		t.Error("the same line has another key in another paragraph")
	}
	for name, change := range map[string]func(*Span){
		"text":      func(s *Span) { s.Text = "ba" },
		"colour":    func(s *Span) { s.Style.Color = color.NRGBA{R: 0xff, A: 0xff} },
		"size":      func(s *Span) { s.Style.Size++ },
		"italic":    func(s *Span) { s.Style.Italic = true },
		"underline": func(s *Span) { s.Style.Underline = true },
		"strike":    func(s *Span) { s.Style.Strike = true },
		"chip":      func(s *Span) { s.Style = chip },
	} {
		other := plain
		change(&other)
		if key(other) == key(plain) || bytes.Equal(drawn(e, 1, other).Pix, drawn(e, 1, plain).Pix) {
			t.Errorf("%s makes no difference", name)
		}
	}
}
