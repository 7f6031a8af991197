package transcript

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

// sample is a chat to measure. Its last item is opened, if it opens.
type sample struct {
	name  string
	items func() []chat.Item
	// delta is what its last item grows by.
	delta string
}

const prose = "A paragraph of **ordinary** prose, number %d, with some `code` and enough words to wrap once in a column of the usual width, or nearly.\n\n- a point\n- another\n\n"

func samples() []sample {
	one := func(item func() chat.Item) func() []chat.Item {
		return func() []chat.Item { return append(conversation(20), item()) }
	}
	markdown := func(head, format string, bytes int) func() []chat.Item {
		return one(func() chat.Item { return reply(head + numbered(format, bytes/len(format))) })
	}
	repeated := func(unit string) func() []chat.Item {
		return one(func() chat.Item { return reply(strings.Repeat(unit, 1<<20/len(unit))) })
	}
	return []sample{
		{"100 items", func() []chat.Item { return conversation(100) }, "\nmore words"},
		{"100000 items", func() []chat.Item { return conversation(100_000) }, "\nmore words"},
		{"1 KB reply", markdown("", prose, 1<<10), "more words "},
		{"1 MB reply", markdown("", prose, 1<<20), "more words "},
		{"1 MB word", repeated("x"), "xxxxxxxx"},
		{"1 MB open fence", markdown("```go\n", "total += weigh(item, %d) // a comment\n", 1<<20), "x++\n"},
		{"1 MB table", markdown("a|b|c\n-|-|-\n", "row %d|some words|`code`\n", 1<<20), "a|b|c\n"},
		{"1 MB list", markdown("", "- item %d, with a few words\n", 1<<20), "- more\n"},
		{"1 MB of brackets", repeated("[a]("), "[a]("},
		{"1 MB of emphasis", repeated("*a _b "), "*a _b "},
		{"1 MB of nesting", repeated("> > > > - - - - a\n"), "> > - a\n"},
		{"1 MB message", one(func() chat.Item { return message(numbered("word %d ", 100_000)) }), ""},
		{"20 MB line", one(func() chat.Item { return tool(chat.Run, "make", numbered("%09d,", 2<<20)) }), "0000,"},
		{"200000 lines", one(func() chat.Item { return tool(chat.Run, "make", numbered("\x1b[32mok\x1b[m %d\n", 200_000)) }), "ok\n"},
		{"200000 lines of a task", one(func() chat.Item {
			return chat.Item{Kind: chat.KindTask, State: chat.Running, Title: strings.Repeat("x", 1<<20), Text: numbered("ok %d\n", 200_000)}
		}), "ok\n"},
	}
}

func (s sample) show(t testing.TB) *rig {
	r := newRig(t, s.items()...)
	r.view.toggles[toggle{"chat", r.all[len(r.all)-1].Position, false}] = true
	r.open("chat", Place{})
	return r
}

func TestOnlyAScreenfulOfAHugeItemIsLaidOut(t *testing.T) {
	for _, s := range samples()[3:] {
		r := s.show(t)
		for _, key := range []fyne.KeyName{fyne.KeyEnd, fyne.KeyPageUp} {
			if r.Press(key); len(r.Texts()) > 32<<10 || len(r.InView()) == 0 {
				t.Errorf("%s: %d bytes are laid out", s.name, len(r.Texts()))
			}
		}
	}
}

// BenchmarkOpen is from the first page to the placed lines of a chat's end.
// Only the text engine's caches are warm. Like the other benchmarks here, it
// leaves out turning new lines into pixels, which happens when Fyne paints.
func BenchmarkOpen(b *testing.B) {
	for _, s := range samples() {
		b.Run(s.name, func(b *testing.B) {
			r := s.show(b)
			for b.Loop() {
				r.open("chat", Place{})
			}
		})
	}
}

// BenchmarkScroll is one notch of the wheel, with the pages that it needs. It
// turns round at either end.
func BenchmarkScroll(b *testing.B) {
	for _, s := range samples() {
		b.Run(s.name, func(b *testing.B) {
			r, direction := s.show(b), -1
			for b.Loop() {
				before := r.view.Place()
				r.Wheel(direction)
				if r.settle(); r.view.Place() == before {
					direction = -direction
				}
			}
		})
	}
}

// BenchmarkStream is one delta, from the history to the placed lines.
func BenchmarkStream(b *testing.B) {
	for _, s := range samples() {
		if s.delta == "" {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			r := s.show(b)
			last := in(chat.Running, r.all[len(r.all)-1])
			for i := 0; b.Loop(); i++ {
				if i%200 == 0 { // or the item would not stay the size that its name says
					b.StopTimer()
					r.put(last)
					r.stream(fmt.Sprint(" ", i, s.delta))
					b.StartTimer()
				}
				r.stream(s.delta)
			}
		})
	}
}
