package cli

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"orca/internal/describe"
)

func TestPlainKeepsTextAndDropsControls(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb\r\n日本語 👨‍👩‍👧 é":                      "a\tb\n日本語 👨‍👩‍👧 é",
		"\x1b[1;31mred\x1b[0m\x1b[2J":              "red",
		"\x1b]52;c;c2VjcmV0\x07clipboard":          "clipboard",
		"\x1b]8;;http://a\x1b\\link\x1b]8;;\x1b\\": "link",
		"\x1b]0;never ended\nnext line":            "\nnext line",
		"bell\a back\b\x00\x7f \u009b31m":          "bell back 31m",
		"bad \xff\x9b byte":                        "bad \uFFFD byte",
	} {
		if got := plain(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

var hostile = rapid.SliceOf(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
	"\x1b", "[", "]", "P", "_", "\\", ";", ":", "31", "m", "\a", "\r", "\n", "\u009b", "\u009d", "\x7f", "語", strings.Repeat("1;", 50),
})))

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
}

func TestNoControlGetsThroughHoweverTheTextIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces, s := hostile.Draw(t, "pieces"), describe.NewStripper()
		var streamed, line strings.Builder
		for _, piece := range pieces {
			streamed.WriteString(s.Strip(piece))
		}
		whole := strings.Join(pieces, "")
		if streamed.String() != plain(whole) || hasControl(streamed.String()) || hasControl(visible(whole)) {
			t.Fatalf("streamed %q, whole %q, visible %q", streamed.String(), plain(whole), visible(whole))
		}
		var back string
		if writeJSON(&line, whole); json.Unmarshal([]byte(line.String()), &back) != nil || back != whole || hasControl(line.String()) {
			t.Fatalf("as JSON: %q", line.String())
		}
	})
}

func TestVisibleHidesNoPartOfACommand(t *testing.T) {
	if got, want := visible("ls \x1b]0;; rm x\a\r\u202e'語'"), `ls \x1b]0;; rm x\a\r\u202e'語'`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTableLinesUpWideCharacters(t *testing.T) {
	if got, want := table([][]string{{"作業中", "a\nb"}, {"Idle", "c"}}), "作業中  a b\nIdle    c"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
