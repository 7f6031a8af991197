package document

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestPiecesAreSmallAndLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var source string
		for range rapid.IntRange(1, 5).Draw(t, "runs") {
			unit := rapid.SampledFrom([]string{"x", "a b", "語", "\x1b[31mab", "e\u0301"}).Draw(t, "unit")
			source += strings.Repeat(unit, rapid.IntRange(0, 5000).Draw(t, "count")) + rapid.SampledFrom([]string{"", "\n"}).Draw(t, "end")
		}
		var again strings.Builder
		for offset := 0; offset <= len(source); {
			p := pieceAt(source, offset)
			text := p.of(source)
			if inside := pieceAt(source, rapid.IntRange(p.from, p.next-1).Draw(t, "inside")); p.from != offset || inside.from != p.from || inside.to != p.to {
				t.Fatalf("at %d: %+v, and inside it %+v", offset, p, inside)
			}
			if len(text) > 3*stride || !utf8.ValidString(text) || strings.ContainsAny(Printed(text), "[31m") {
				t.Fatalf("a bad piece of %d bytes: %.20q", len(text), text)
			}
			again.WriteString(source[p.from:min(p.next, len(source))])
			offset = p.next
		}
		if again.String() != source {
			t.Fatal("the pieces are not the text")
		}
	})
}
