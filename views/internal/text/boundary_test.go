package text

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestGraphemesAreSteppedWhole(t *testing.T) {
	want := slices.Concat([]string{"a", "e\u0301", "\r\n", family, family, "👍🏽", "\xff", "각", "\x00"}, slices.Repeat([]string{"🇯🇵"}, 40))
	s := strings.Join(want, "")
	var forward, backward []string
	for at := 0; at < len(s); at = NextGrapheme(s, at) {
		forward = append(forward, s[at:NextGrapheme(s, at)])
	}
	for at := len(s); at > 0; at = PreviousGrapheme(s, at) {
		backward = slices.Insert(backward, 0, s[PreviousGrapheme(s, at):at])
	}
	if !slices.Equal(forward, want) || !slices.Equal(backward, want) {
		t.Errorf("forward %+q\nbackward %+q", forward, backward)
	}
}

func TestCutPrefersASpaceAndKeepsGraphemes(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want int
	}{
		"short":     {"short", 5},
		"space":     {strings.Repeat("x", 2000) + " " + strings.Repeat("x", 100), 2001},
		"far space": {"x " + strings.Repeat("x", 3000), MaxParagraph},
		"families":  {strings.Repeat(family, 100), MaxParagraph / len(family) * len(family)},
		"flags":     {"abc" + strings.Repeat("🇯🇵", 300), 3 + 255*8},
	} {
		if got := Cut(c.text); got != c.want {
			t.Errorf("%s: cut at %d, want %d", name, got, c.want)
		}
	}
}

func TestCutAlwaysMakesProgress(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		piece := rapid.OneOf(anyText, rapid.SampledFrom([]string{"\u0301", "\x80", "🇫"})).Draw(t, "piece")
		s := strings.Repeat(piece, 3*MaxParagraph/max(1, len(piece)))
		if n := Cut(s); s != "" && (n < MaxParagraph/2 || n > MaxParagraph) {
			t.Fatalf("cut at %d", n)
		}
	})
}

func TestWordAt(t *testing.T) {
	for _, c := range []struct{ text, at, want string }{
		{"call snake_case2(x)", "case", "snake_case2"},
		{"it isn’t 'quoted'", "sn", "isn’t"},
		{"it isn’t 'quoted'", "uo", "quoted"},
		{"a.b := c", "=", ":="},
		{"a   b", " b", "   "},
		{"cafe\u0301 noir", "\u0301", "cafe\u0301"},
		{"東京のサーバーです", "バ", "サーバー"},
		{"東京のサーバーです", "京", "東京"},
		{"😀" + family, "👧", family},
		{"a\r\n\r\nb", "\n", "\r\n"},
		{"", "", ""},
	} {
		if from, to := WordAt(c.text, strings.Index(c.text, c.at)); c.text[from:to] != c.want {
			t.Errorf("in %q at %q: got %q, want %q", c.text, c.at, c.text[from:to], c.want)
		}
	}
}
