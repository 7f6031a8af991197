package i18n

import "testing"

func TestSizeIsShortAndLocal(t *testing.T) {
	words := New("en")
	for bytes, want := range map[int64]string{
		0: "0 B", 7: "7 B", 1023: "1023 B", 1536: "1.5 KB", 10200: "10 KB", 1<<20 - 1: "1 MB", 16 << 20: "16 MB", 5 << 40: "5120 GB",
	} {
		if got := words.Size(bytes); got != want {
			t.Errorf("%d: got %q, want %q", bytes, got, want)
		}
	}
	for code, want := range map[string]string{"es": "1,5\u00a0KB", "fr": "1,5\u00a0Ko", "ja": "1.5 KB", "ko": "1.5KB", "zh": "1.5 KB"} {
		if got := New(code).Size(1536); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
