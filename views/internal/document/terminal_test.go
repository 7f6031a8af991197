package document

import (
	"slices"
	"strings"
	"testing"
)

func TestEscapesAreNeverShown(t *testing.T) {
	for output, want := range map[string]string{
		"\x1b[1;32mok\x1b[0m done":                       "ok done",
		"\x1b[38;2;1;31;3mrgb\x1b[K":                     "rgb",
		"10%\r50%\r\x1b[2K100%\r":                        "100%",
		"\x1b]8;;http://x.test\x1b\\link\x1b]8;;\a\a 日本": "link 日本",
		"N\bNA\bA _\bé|\b/\b.":                           "NA é.",
		"cut\x1b[3":                                      "cut",
		"\x1b(Bplain":                                    "plain",
	} {
		if got := Printed(output); got != want {
			t.Errorf("%q is shown as %q, want %q", output, got, want)
		}
	}
}

func TestBasicColoursAreKept(t *testing.T) {
	got := slices.DeleteFunc(printed("\x1b[1;31ma\x1b[22;94mb\x1b[38;5;31mc"), func(r run) bool { return r.text == "" })
	if want := []run{{"a", red, true}, {"b", blue, false}, {"c", plain, false}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOutputIsCopiedAsItIsShown(t *testing.T) {
	var out strings.Builder
	block := Terminal("\x1b[32mok\x1b[m a\r\nb")
	if block.write(&out, 1, block.size()); out.String() != "k a\nb\n" {
		t.Errorf("got %q", out.String())
	}
}
