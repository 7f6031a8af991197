package i18n

import "testing"

func TestSizeIsShortAndLocal(t *testing.T) {
	words := New("en")
	for bytes, want := range map[int64]string{
		0: "0 B", 7: "7 B", 1023: "1023 B", 1536: "1.5 KB", 10200: "10 KB", 16 << 20: "16 MB", 5 << 40: "5120 GB",
	} {
		if got := words.Size(bytes); got != want {
			t.Errorf("%d: got %q, want %q", bytes, got, want)
		}
	}
	if got := New("fr").Size(1536); got != "1,5\u00a0Ko" {
		t.Errorf("in French: got %q", got)
	}
}
