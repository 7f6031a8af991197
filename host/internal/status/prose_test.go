package status

import (
	"strings"
	"testing"
)

func TestProseDropsMarkdownAndKeepsTheWords(t *testing.T) {
	for reply, want := range map[string]string{
		"Wrote `notes.md`.\n\n### Next\n\n- [x] Send\n- *Stop* it": "Wrote notes.md. Next Send Stop it",
		"> **Done**, see [the page](https://example.com/a).":       "Done, see the page.",
		"one\ntwo ~~three~~":                    "one two three",
		"```go\nx := a ** b\n```":               "x := a ** b",
		"| a | b |\n| - | - |\n| 1 | 2 |":       "a b 1 2",
		"Use List<T> in snake_case_name, 2 * 3": "Use List<T> in snake_case_name, 2 * 3",
		"---":                                   "",
		strings.Repeat("語", 1<<20):              strings.Repeat("語", lineRunes) + "…",
	} {
		if got := prose(reply); got != want {
			t.Errorf("%.60q reads %q, want %q", reply, got, want)
		}
	}
}
