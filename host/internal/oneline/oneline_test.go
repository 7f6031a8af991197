package oneline

import "testing"

func TestOf(t *testing.T) {
	for text, want := range map[string]string{"  a\r\n\tb\x00 ": "a b", "日本語のテキスト": "日本語のテ…", "12345": "12345"} {
		if got := Of(text, 5); got != want {
			t.Errorf("Of(%q) = %q, want %q", text, got, want)
		}
	}
}
