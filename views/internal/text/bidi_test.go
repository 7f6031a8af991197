package text

import (
	"strings"
	"testing"
)

func TestMixedDirectionsAreSeenInReadingOrder(t *testing.T) {
	e := NewEngine("en")
	for s, want := range map[string]string{
		"a אבג b":      "a גבא b",
		"אבג abc דה":   "הד abc גבא",
		"a אב 1.5 bc":  "a 1.5 בא bc",
		"a אב 12 גד b": "a דג 12 בא b",
		"אב!":          "!בא",
		"a אב\rגד":     "a דג\rבא",
	} {
		var seen strings.Builder
		for _, c := range e.Layout([]Span{{s, body}}, Options{}).Lines[0].cells {
			seen.WriteString(s[c.start:c.end])
		}
		if seen.String() != want {
			t.Errorf("%+q is seen as %+q, want %+q", s, seen.String(), want)
		}
	}
}

func TestACommentInHebrewKeepsItsSlashesAtTheLeft(t *testing.T) {
	line := NewEngine("en").Layout([]Span{{"  // אב", body}}, Options{LeftToRight: true}).Lines[0]
	if x := line.Caret(0); x != 0 || line.RightToLeft() {
		t.Errorf("the line starts at %v", x)
	}
}

func TestRightToLeftLinesShareTheirRightEdge(t *testing.T) {
	p := NewEngine("en").Layout([]Span{{"שלום עולם שלום עולם שלום", body}}, Options{Width: 100})
	if len(p.Lines) < 2 {
		t.Fatal("it didn't wrap")
	}
	for _, line := range p.Lines {
		if x := line.Caret(line.Start); !near(x, p.Width) {
			t.Errorf("a line starts at %v of %v", x, p.Width)
		}
	}
}

func TestArabicLettersJoin(t *testing.T) {
	e := NewEngine("en")
	needFonts(t, e, "ب")
	if joined, apart := e.Width("ببب", body), 3*e.Width("ب", body); joined > 0.8*apart {
		t.Errorf("three letters are %v wide joined and %v apart", joined, apart)
	}
}
