package editor

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBufferBehavesLikeAString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var b buffer
		model := ""
		for range 20 {
			from := rapid.IntRange(0, len(model)).Draw(t, "from")
			to := rapid.IntRange(from, len(model)).Draw(t, "to")
			if b.slice(from, to) != model[from:to] || b.lineStart(to, 0) != strings.LastIndex(model[:to], "\n")+1 {
				t.Fatalf("%d to %d differs", from, to)
			}
			if _, next := b.lineEnd(from, len(model)); next != min(len(model), from+strings.Index(model[from:]+"\n", "\n")+1) {
				t.Fatalf("the line after %d starts at %d", from, next)
			}
			with := strings.Repeat(pieces.Draw(t, "piece"), rapid.IntRange(0, 30).Draw(t, "times"))
			b.replace(from, to, with)
			model = model[:from] + with + model[to:]
		}
		if b.slice(0, b.len()) != model {
			t.Fatal("the text differs")
		}
	})
}

func TestBufferGivesBackAHugeDraft(t *testing.T) {
	var b buffer
	b.replace(0, 0, strings.Repeat("x", 1<<20))
	b.replace(0, b.len(), "")
	if len(b.data) > spareRoom {
		t.Errorf("it keeps %d bytes", len(b.data))
	}
}
