package patch

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"orca/chat"
)

func TestPatchText(t *testing.T) {
	const unended = "\n\\ No newline at end of file\n"
	tests := []struct {
		got  chat.Change
		want string
	}{
		{Between("p", "a\n", "a\n"), ""},
		{Between("p", "", "a\n"), "@@ -0,0 +1,1 @@\n+a\n"},
		{Between("p", "a\n", ""), "@@ -1,1 +0,0 @@\n-a\n"},
		{Between("p", "1\n2\n3\n4\n5\n", "1\n2\n3\n4\nV\n"), "@@ -2,4 +2,4 @@\n 2\n 3\n 4\n-5\n+V\n"},
		{Between("p", "a", "a\n"), "@@ -1,1 +1,1 @@\n-a" + unended + "+a\n"},
		{Excerpt("p", "a", "a\nb"), "@@\n a\n+b\n"},
		{Excerpt("p", "a", "a"), ""},
		{Excerpt("p", "a\n", "a"), "@@\n-a\n+a" + unended},
		{FromUnified("p", "--- a\n+++ a\n@@ -1 +1 @@\n--- x\n+y\n"), "@@ -1 +1 @@\n--- x\n+y\n"},
		{FromUnified("p", "Binary files differ\n"), ""},
	}
	for _, test := range tests {
		want := chat.Change{Path: "p", Patch: test.want, Added: strings.Count(test.want, "\n+"), Removed: strings.Count(test.want, "\n-")}
		if test.got != want {
			t.Errorf("got %+v, want %+v", test.got, want)
		}
	}
}

// apply holds a patch to its line numbers, lengths and context.
func apply(t *rapid.T, before, patch string) string {
	old, at := lines(before), 0
	var result []string
	var oldEnd, newEnd int
	for _, line := range append(lines(patch), "@@ end") {
		if line[0] == '@' && (at != oldEnd || len(result) != newEnd) {
			t.Fatalf("a hunk has the wrong length:\n%s", patch)
		}
		var from, removed, to, added int
		switch n, _ := fmt.Sscanf(line, "@@ -%d,%d +%d,%d", &from, &removed, &to, &added); {
		case n == 4:
			from, to = from-min(removed, 1), to-min(added, 1)
			result, at = append(result, old[at:from]...), from
			oldEnd, newEnd = from+removed, to+added
		case line[0] == '+':
			result = append(result, line[1:])
		case line[0] == '@':
		case old[at] != line[1:]:
			t.Fatalf("%q doesn't match line %d", line, at+1)
		case line[0] == ' ':
			result, at = append(result, old[at]), at+1
		default:
			at++
		}
	}
	return strings.Join(append(result, old[at:]...), "")
}

func TestPatchTurnsBeforeIntoAfter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.Map(rapid.IntRange(0, rapid.SampledFrom([]int{2, 40, 5000}).Draw(t, "variety")), func(n int) string { return fmt.Sprintln(n) })
		rarity := rapid.SampledFrom([]int{2, 10, 100}).Draw(t, "rarity")
		var before, after strings.Builder
		for _, kept := range rapid.SliceOfN(line, rapid.IntRange(0, 300).Draw(t, "length"), 300).Draw(t, "lines") {
			before.WriteString(kept)
			if rapid.IntRange(0, rarity).Draw(t, "edit") == 0 {
				kept = strings.Join(rapid.SliceOfN(line, 0, 3).Draw(t, "instead"), "")
			}
			after.WriteString(kept)
		}
		if got := apply(t, before.String(), Between("p", before.String(), after.String()).Patch); got != after.String() {
			t.Fatalf("got %q, want %q", got, &after)
		}
	})
}

// scattered returns a file, and the same with every tenth line changed.
func scattered(length int) (string, string) {
	var before, after strings.Builder
	for i := range length {
		fmt.Fprintln(&before, "line", i)
		if i%10 == 0 {
			after.WriteString("changed ")
		}
		fmt.Fprintln(&after, "line", i)
	}
	return before.String(), after.String()
}

func TestManySmallEditsAreCountedExactly(t *testing.T) {
	before, after := scattered(10_000)
	if got := Between("p", before, after); got.Added != 1000 || got.Removed != 1000 {
		t.Errorf("got +%d -%d", got.Added, got.Removed)
	}
}

func BenchmarkBetween(b *testing.B) {
	for _, length := range []int{10_000, 200_000} {
		before, after := scattered(length)
		b.Run(fmt.Sprint("scattered/", length), func(b *testing.B) {
			for b.Loop() {
				Between("p", before, after)
			}
		})
		b.Run(fmt.Sprint("repetitive/", length), func(b *testing.B) {
			before, after := strings.Repeat("a\n", length), strings.Repeat("a\na\na\nb\n", length/4)
			for b.Loop() {
				Between("p", before, after)
			}
		})
	}
}
