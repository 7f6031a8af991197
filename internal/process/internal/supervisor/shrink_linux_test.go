package supervisor

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyWhatAFileCanGiveBackIsUnmapped(t *testing.T) {
	var smaps strings.Builder
	for _, m := range []struct{ heading, anonymous, swap string }{
		{"1000-2000 r-xp 00000000 fe:00 7   /bin/code (deleted)", "0", "0"},
		{"2000-3000 r--p 00001000 fe:00 7   /bin/relocated", "10", "0"},
		{"3000-4000 r--p 00002000 fe:00 7   /bin/relocated and swapped", "0", "4"},
		{"4000-5000 rw-p 00003000 fe:00 7   /bin/data", "0", "0"},
		{"5000-6000 r-xp 00000000 00:00 0   [vdso]", "0", "0"},
		{"6000-7000 r--p 00000000 fe:00 8   /lib/constants", "0", "0"},
	} {
		smaps.WriteString(m.heading + "\nRss:   0 kB\nAnonymous:   " + m.anonymous + " kB\nSwap:   " + m.swap + " kB\nSwapPss:   0 kB\n")
	}
	if got := rereadable(strings.NewReader(smaps.String())); !slices.Equal(got, []mapping{{0x1000, 0x2000}, {0x6000, 0x7000}}) {
		t.Errorf("got %x", got)
	}
}
