package text

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var (
	body = Style{Size: 14, Color: color.NRGBA{A: 0xff}}
	code = Style{Size: 12.5, Mono: true, Color: color.NRGBA{A: 0xff}}
	bold = Style{Size: 14, Bold: true, Color: color.NRGBA{A: 0xff}}
	chip = Style{Size: 12.5, Mono: true, Color: color.NRGBA{A: 0xff}, Chip: color.NRGBA{R: 0xff, A: 0xff}}
)

const family = "👨\u200d👩\u200d👧\u200d👦"

// anyText mixes scripts with everything that is awkward to lay out.
var anyText = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "word", "unbreakablylongword", " ", "   ", "-", "(", ")", "12.5", "\t", "\n", "\r\n", "\r", "\x00", "\xff", "\xe6\x97",
		"e\u0301", "\u0301", "\u200b", "\u200d", "\u202e", "\u2067", "\u2029", "\u0085", "日本語", "。", "한글", "שלום", "لا", "مرحبا", "क्षत्रिय", family, "🇯🇵", "🇫", "❤\ufe0f",
	}), 0, 30).Draw(t, "pieces"), "")
})

func anySpans(t *rapid.T) (spans []Span, joined string) {
	for range rapid.IntRange(1, 3).Draw(t, "spans") {
		span := Span{anyText.Draw(t, "text"), rapid.SampledFrom([]Style{body, code, bold, chip}).Draw(t, "style")}
		spans, joined = append(spans, span), joined+span.Text
	}
	return spans, joined
}

func needFonts(t testing.TB, e *Engine, s string) {
	t.Helper()
	if !e.CanDraw(s) {
		t.Skipf("no installed font has %q", s)
	}
}

func rowsOf(p *Paragraph, s string) []string {
	var rows []string
	for _, line := range p.Lines {
		rows = append(rows, s[line.Start:line.End])
	}
	return rows
}

func TestLinesBreakWhereAReaderExpects(t *testing.T) {
	e := NewEngine("en")
	for _, c := range []struct {
		name, fits string
		want       []string
	}{
		{"after spaces, which hang", "one two", []string{"one two   ", "three"}},
		{"after a hyphen", "well-kno", []string{"well-", "known"}},
		{"not after a flag's dashes", "run --ra", []string{"run ", "--race"}},
		{"not after a path's root", "see /tm", []string{"see ", "/tmp"}},
		{"not at a no-break space", "a 10\u00a0k", []string{"a ", "10\u00a0kg"}},
		{"inside a word that fits no line", "mmm", []string{"a ", "mmm", "mmm", "m"}},
		{"never inside a grapheme", "ee", []string{"e\u0301e\u0301", "e\u0301"}},
		{"between ideographs", "日本語", []string{"日本語", "日本"}},
		{"not before a full stop", "日本語", []string{"日本", "語。"}},
		{"not after an opening bracket", "日本語", []string{"日本", "「語」"}},
		{"not between a number and its counter", "日本語 12 ", []string{"日本語 ", "12 件"}},
		{"not inside a Korean word", "파일을 복원", []string{"파일을 ", "복원합니다"}},
		{"not before a Korean particle", "지금 “Orca”", []string{"지금 ", "“Orca”를"}},
		{"not inside a particle of both forms", "지금 Orca을(를)", []string{"지금 ", "Orca을(를)도"}},
		{"inside a Korean word that fits no line", "복원합", []string{"복원합", "니다"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := strings.Join(c.want, "")
			p := e.Layout([]Span{{s, body}}, Options{Width: e.Width(c.fits, body)})
			if diff := cmp.Diff(c.want, rowsOf(p, s)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOnlyANewlineEndsALine(t *testing.T) {
	s := "a\r\n\nb\rc\vd\fe\u2028f\x00\xff\n"
	p := NewEngine("en").Layout([]Span{{s, body}}, Options{})
	if diff := cmp.Diff([]string{"a", "", "b\rc\vd\fe\u2028f\x00\xff", ""}, rowsOf(p, s)); diff != "" {
		t.Error(diff)
	}
	if p.Height != 4*21 {
		t.Errorf("height %v, want four lines of 21", p.Height)
	}
}

func TestNothingIsOneEmptyLine(t *testing.T) {
	p := NewEngine("en").Layout(nil, Options{Width: 100, LineHeight: 20, MaxLines: 1})
	if x, _ := p.Caret(3); len(p.Lines) != 1 || p.Height != 20 || p.Width != 0 || x != 0 || p.OffsetAt(50, 50) != 0 {
		t.Errorf("got %+v", p)
	}
}

func TestTabsReachTheNextStopOfFour(t *testing.T) {
	e := NewEngine("en")
	for s, same := range map[string]string{"\tx": "1234x", "ab\tx": "1234x", "abcd\tx": "12345678x", "\t\tx": "12345678x"} {
		if got, want := e.Width(s, code), e.Width(same, code); !near(got, want) {
			t.Errorf("%q is %v wide, want %v", s, got, want)
		}
	}
}

func TestControlCharactersShowAndFormatCharactersDoNot(t *testing.T) {
	e := NewEngine("en")
	for s, same := range map[string]string{"\x00": "\ufffd", "\x1b": "\ufffd", "\xff": "\ufffd", "\u200b": "", "\r": "", "\u202e": ""} {
		if got, want := e.Width(s, body), e.Width(same, body); got != want {
			t.Errorf("%q is %v wide, want %v", s, got, want)
		}
	}
}

func TestAChipIsPaddedOnceAcrossSpans(t *testing.T) {
	e := NewEngine("en")
	got := e.Layout([]Span{{"ab", chip}, {"cd", chip}}, Options{}).Width
	if want := e.Width("abcd", code) + 2*chipPadding*chip.Size; !near(got, want) {
		t.Errorf("width %v, want %v", got, want)
	}
}

func TestMaxLinesEndsInAnEllipsis(t *testing.T) {
	e := NewEngine("en")
	for _, c := range []struct {
		text, fits string
		lines      int
		want       []string
		elided     bool
	}{
		{"one two", "one two", 1, []string{"one two"}, false},
		{"one two three", "one tw…", 1, []string{"one tw"}, true},
		{"one three", "one …", 1, []string{"one"}, true},
		{"one. three", "one.…", 1, []string{"one"}, true},
		{"one · three", "one ·…", 1, []string{"one"}, true},
		{"one\ntwo", "one two", 1, []string{"one"}, true},
		{"one\n", "one two", 1, []string{"one"}, false},
		{"mmm mmm mmm", "mmm…", 2, []string{"mmm ", "mmm"}, true},
		{strings.Repeat("m", 1<<20), "mm…", 1, []string{"mm"}, true},
	} {
		p := e.Layout([]Span{{c.text, code}}, Options{Width: e.Width(c.fits, code), MaxLines: c.lines})
		if got := rowsOf(p, c.text); !slices.Equal(got, c.want) || p.Elided != c.elided {
			t.Errorf("%.20q: rows %q, elided %v", c.text, got, p.Elided)
		}
	}
}

func TestLinesAccountForEveryByteAndFitTheWidth(t *testing.T) {
	e := NewEngine("en")
	rapid.Check(t, func(t *rapid.T) {
		spans, s := anySpans(t)
		width := rapid.Float32Range(60, 400).Draw(t, "width")
		p := e.Layout(spans, Options{Width: width})
		at := 0
		for i, line := range p.Lines {
			if gap := s[at:line.Start]; gap != "" && gap != "\n" && gap != "\r\n" || i > 0 && (gap == "") != p.Lines[i-1].Wrapped {
				t.Fatalf("%q lies before line %d", gap, i)
			}
			if line.Width > width+2*slack || line.Wrapped && line.Start == line.End {
				t.Fatalf("line %d is %v wide and holds %q", i, line.Width, s[line.Start:line.End])
			}
			if graphemeStart(s, line.Start) != line.Start {
				t.Fatalf("line %d starts inside a grapheme", i)
			}
			at = line.End
		}
		if at != len(s) {
			t.Fatalf("the lines end at %d of %d", at, len(s))
		}
	})
}

func TestTextFitsTheWidthThatItMeasures(t *testing.T) {
	e := NewEngine("en")
	rapid.Check(t, func(t *rapid.T) {
		spans, _ := anySpans(t)
		free := e.Layout(spans, Options{})
		if held := e.Layout(spans, Options{Width: free.Width}); len(held.Lines) != len(free.Lines) {
			t.Fatalf("%d lines became %d", len(free.Lines), len(held.Lines))
		}
	})
}

func TestElidedTextKeepsItsLimits(t *testing.T) {
	e := NewEngine("en")
	rapid.Check(t, func(t *rapid.T) {
		spans, _ := anySpans(t)
		o := Options{Width: rapid.Float32Range(60, 400).Draw(t, "width"), MaxLines: rapid.IntRange(1, 3).Draw(t, "lines")}
		if p := e.Layout(spans, o); len(p.Lines) > o.MaxLines || p.Width > o.Width+2*slack {
			t.Fatalf("%d lines, %v wide", len(p.Lines), p.Width)
		}
	})
}

func near(a, b float32) bool { return a-b < 0.05 && b-a < 0.05 }

func BenchmarkLayout(b *testing.B) {
	for _, c := range []struct{ name, sentence string }{
		{"latin", "Failed webhooks are dropped, so retry them with backoff and add a test. "},
		{"japanese", "失敗したウェブフックは捨てられるので、間隔を空けて再試行し、テストを追加します。"},
		{"arabic", "يتم تجاهل الطلبات الفاشلة، لذا أعد المحاولة (3 times) وأضف اختبارًا. "},
	} {
		b.Run(c.name, func(b *testing.B) {
			e, s := NewEngine("en"), strings.Repeat(c.sentence, 40)
			spans := []Span{{s[:Cut(s)], body}}
			e.Layout(spans, Options{})
			b.SetBytes(int64(len(spans[0].Text)))
			for b.Loop() {
				e.Layout(spans, Options{Width: 760})
			}
		})
	}
}
