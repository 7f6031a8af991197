package text

import (
	"image"
	"testing"
)

func colourful(img *image.RGBA) bool {
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i] > 0xc0 && img.Pix[i+2] < 0x80 {
			return true
		}
	}
	return false
}

func TestEmojiHaveColourUnlessAskedToBeText(t *testing.T) {
	for name, e := range map[string]*Engine{"system": NewEngine("en"), "bundled": withoutSystemFonts()} {
		for s, want := range map[string]bool{"😀": true, "⚡": true, "❤\ufe0f": true, "❤": false, "⚡\ufe0e": false, "1": false} {
			if got := colourful(drawn(e, 2, Span{s, body})); got != want {
				t.Errorf("%s fonts: colour in %+q is %v", name, s, got)
			}
		}
	}
}

func TestJoinedEmojiAreOnePicture(t *testing.T) {
	e := NewEngine("en")
	if firstCell(e, "😀", body).face.file == spareEmoji {
		t.Skip("no colour emoji font is installed")
	}
	for _, s := range []string{family, "👍🏽", "🇯🇵", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈"} {
		if got, want := e.Width(s, bold), e.Width("😀", body); !near(got, want) {
			t.Errorf("%+q is %v wide, want %v", s, got, want)
		}
	}
}
