package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAClickAtACaretFindsItsOffset(t *testing.T) {
	e := NewEngine("en")
	for _, s := range []string{"An office\twith 日本語, e\u0301 and " + family + "\r\n\nand more words", "مرحبا لا بالعالم שלום עולם مرحبا"} {
		p := e.Layout([]Span{{s, body}}, Options{Width: 120})
		for offset := 0; offset < len(s); offset = NextGrapheme(s, offset) {
			x, line := p.Caret(offset)
			if got := p.OffsetAt(x, line.Top+1); got != offset && x > 0 {
				t.Errorf("%q: the caret at %d is hit as %d", s, offset, got)
			}
		}
	}
}

func TestAClickBeyondALineFindsItsEnds(t *testing.T) {
	s := "one\nשלום"
	p := NewEngine("en").Layout([]Span{{s, body}}, Options{})
	for _, c := range []struct {
		x, y float32
		want int
	}{{-9, -9, 0}, {999, 0, 3}, {999, 999, 4}, {-9, 30, len(s)}} {
		if got := p.OffsetAt(c.x, c.y); got != c.want {
			t.Errorf("OffsetAt(%v, %v) = %d, want %d", c.x, c.y, got, c.want)
		}
	}
}

func TestAnyPointHitsABoundary(t *testing.T) {
	e := NewEngine("en")
	rapid.Check(t, func(t *rapid.T) {
		spans, s := anySpans(t)
		p := e.Layout(spans, Options{Width: 150})
		offset := p.OffsetAt(rapid.Float32Range(-20, 200).Draw(t, "x"), rapid.Float32Range(-20, p.Height+20).Draw(t, "y"))
		if offset < 0 || graphemeStart(s, offset) != offset {
			t.Fatalf("hit %d of %q", offset, s)
		}
		if x, _ := p.Caret(offset); x < 0 || x > 150+2*slack {
			t.Fatalf("the caret is at %v", x)
		}
	})
}

func TestBoxesCoverASelectionAndItsLineEndings(t *testing.T) {
	e := NewEngine("en")
	boxes := e.Layout([]Span{{"abcd\n\nefgh", code}}, Options{LineHeight: 20}).Boxes(2, 7)
	letter, sliver := e.Width("a", code), code.Size/3
	want := []Box{{2 * letter, 0, 2*letter + sliver, 20}, {0, 20, sliver, 20}, {0, 40, letter, 20}}
	if len(boxes) != len(want) {
		t.Fatalf("got %v, want %v", boxes, want)
	}
	for i, b := range boxes {
		if !near(b.X, want[i].X) || !near(b.Width, want[i].Width) || b.Y != want[i].Y {
			t.Errorf("got %v, want %v", b, want[i])
		}
	}
}

func TestASelectionAcrossDirectionsHasSeveralBoxes(t *testing.T) {
	s := "abc שלום def"
	if boxes := NewEngine("en").Layout([]Span{{s, body}}, Options{}).Boxes(1, strings.Index(s, "ו")); len(boxes) != 2 {
		t.Errorf("got %v", boxes)
	}
}
