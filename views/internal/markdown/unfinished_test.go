package markdown

import "testing"

func TestAGrowingTextHidesItsHalfMarkup(t *testing.T) {
	for source, want := range map[string]string{
		"a **b c ":                 "a {b|b c}",
		"a **b*":                   "a {b|b}",
		"**a** b":                  "{b|a} b",
		"**a `b*":                  "{b|a }{bc|b*}",
		"`a` and `b":               "{c|a} and {c|b}",
		"2**8 and **/x":            "2**8 and **/x",
		"x**2":                     "x**2",
		"see [a](http://x.te":      "see a",
		"Steps:\n-":                "Steps:\n• " + filler,
		"- a\n  - ":                "• a\n  • " + filler,
		"a\n\n| b | c |\n|--":      "a",
		"| b |\n|-|\n| **c":        "table[0] / b / {b|c}",
		"```\na **b":               `code() "a **b"`,
		"- a\n  ```\n  b `c **d\n": "• a\n  code() \"b `c **d\"",
		"- a\n  ```\n  b `c":       "• a\n  code() \"b `c\"",
	} {
		var s Stream
		s.Set(source, true)
		growing := s.Section(s.Len() - 1)
		if got := outline(blocksOf(&s)); got != want {
			t.Errorf("%q is shown as %q, want %q", source, got, want)
		}
		s.Set(source, false)
		if got, want := outline(blocksOf(&s)), outline(parse(source, nil)); got != want {
			t.Errorf("%q ends as %q, want %q", source, got, want)
		}
		if growing.unfinished && growing == s.Section(s.Len()-1) {
			t.Errorf("%q: a view would keep the guess", source)
		}
	}
}
