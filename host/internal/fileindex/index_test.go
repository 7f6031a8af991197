package fileindex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBestMatchComesFirst(t *testing.T) {
	x := newIndex([]string{
		".env", "README.md", "main.go", "cmd/orca/main.go", "cmd/orca/main_test.go", "domain/user.go", "web/remains.css",
		"docs/日本語/a b.md", "docs/か\u3099いと\u3099.md", "line\nbreak", "latin\xe9",
	}, false)
	for query, want := range map[string][]string{
		"":                       {"README.md", "cmd/", "docs/", "domain/", "main.go", "web/", ".env"},
		"main":                   {"main.go", "cmd/orca/main.go", "cmd/orca/main_test.go", "domain/", "web/remains.css", "domain/user.go"},
		"readme":                 {"README.md"},
		"cmd/":                   {"cmd/orca/", "cmd/orca/main.go"},
		`.\cmd\orca\`:            {"cmd/orca/main.go", "cmd/orca/main_test.go", "cmd/orca/"},
		"comt":                   {"cmd/orca/main_test.go"},
		"日本":                     {"docs/日本語/", "docs/日本語/a b.md"},
		"a b":                    {"docs/日本語/a b.md"},
		"がいど":                    {"docs/か\u3099いと\u3099.md"},
		"break":                  nil,
		"latin":                  nil,
		strings.Repeat("m", 2e3): nil,
	} {
		got := x.search(query)
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) || want == nil && len(got) > 0 {
			t.Errorf("%.20q finds %q, want first %q", query, got, want)
		}
	}
}

func TestFindsExactlyThePathsThatHoldTheLettersInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		paths := rapid.SliceOfN(rapid.StringMatching(`([abé日本]{1,3}/)?[abé日本 ]{1,5}\.x`), 0, 20).Draw(t, "paths")
		query := rapid.StringMatching(`[abé日本/]{0,4}`).Draw(t, "query")
		x, inOrder := newIndex(paths, false), regexp.MustCompile(strings.Join(strings.Split(query, ""), ".*"))
		var want []string
		for _, e := range x.entries {
			if inOrder.MatchString(e.path) {
				want = append(want, e.path)
			}
		}
		if got := slices.Sorted(slices.Values(x.search(query))); !slices.Equal(got, want) {
			t.Fatalf("found %q, want %q", got, want)
		}
	})
}

func TestOnlyTheBestFiftyAreKept(t *testing.T) {
	got := newIndex(append(manyPaths(500), "z/handler"), false).search("handler")
	if len(got) != mostFound || got[0] != "z/handler" {
		t.Errorf("found %d, first %q", len(got), got[0])
	}
}

func manyPaths(count int) []string {
	words := strings.Fields("handler service model view client server store index util config router widget parser")
	paths := make([]string, count)
	for n := range paths {
		paths[n] = fmt.Sprintf("packages/%s-%d/src/%s/%s_%s%d.ts", words[n/1000%13], n/1000, words[n/50%13], words[n%13], words[n%11], n)
	}
	return paths
}

// BenchmarkSearch is one keystroke among 100,000 files.
func BenchmarkSearch(b *testing.B) {
	x := newIndex(manyPaths(100_000), false)
	for _, query := range []string{"", "s", "handler", "pkgsrcwidget", "nowhere"} {
		b.Run("query="+query, func(b *testing.B) {
			for b.Loop() {
				x.search(query)
			}
		})
	}
}
