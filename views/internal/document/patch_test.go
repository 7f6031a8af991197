package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAPatchShowsEveryLineOnceOnItsSide(t *testing.T) {
	texts := rapid.SampledFrom([]string{"", "a b", "a c", "日本語\u202e", "\xff\x01", "@@ x", strings.Repeat("long ", 900)})
	rapid.Check(t, func(t *rapid.T) {
		patch := "@@ -1 +1 @@\n"
		var all, before, after string
		for range rapid.IntRange(1, 12).Draw(t, "lines") {
			sign, line := rapid.SampledFrom([]string{" ", "+", "-"}).Draw(t, "sign"), texts.Draw(t, "text")+"\n"
			if patch, all = patch+sign+line, all+line; sign != "+" {
				before += line
			}
			if sign != "-" {
				after += line
			}
		}
		p := ReadPatch(patch, "a.go")
		for _, side := range []struct {
			split, old bool
			want       string
		}{{false, false, all}, {true, true, before}, {true, false, after}} {
			rows := p.Rows(side.split)
			excerpt := Excerpt{Rows: rows, To: rows.Len(), Old: side.old}
			var copied strings.Builder
			if excerpt.write(&copied, 0, excerpt.size()); copied.String() != side.want {
				t.Fatalf("split %v, old %v: copied %q", side.split, side.old, copied.String())
			}
		}
	})
}

func TestChangedWordsAreMarkedAgainstTheLikestLine(t *testing.T) {
	p := ReadPatch("@@ -1 +1 @@\n-if running {\n+// Retry.\n+if running && left > 0 {\n x\n-名前を表示する\n+住所を表示する\n y\n-one two\n+something else\n", "a.go")
	var marked []string
	for i, line := range p.Lines {
		for _, word := range p.changedWords(i) {
			marked = append(marked, fmt.Sprintf("%c%s", line.Sign, strings.TrimSpace(line.Text[word.from:word.to])))
		}
	}
	if want := []string{"+&& left > 0", "-名前", "+住所"}; !slices.Equal(marked, want) {
		t.Errorf("marked %q, want %q", marked, want)
	}
}

func TestCarriageReturnsShowOnlyWhereTheyAreTheChange(t *testing.T) {
	for patch, want := range map[string]string{"-a\r\n+b\r\n": "b", "-a\n+a\r\n": "a\r"} {
		if got := ReadPatch("@@ -1 +1 @@\n"+patch, "a").Lines[1].Text; got != want {
			t.Errorf("%q shows %q, want %q", patch, got, want)
		}
	}
}
