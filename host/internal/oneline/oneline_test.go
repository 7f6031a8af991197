package oneline

import "testing"

func TestOf(t *testing.T) {
	for _, test := range []struct{ text, want string }{{"  a\r\n\tb\x00 ", "a b"}, {"日本語のテキスト", "日本語のテ…"}, {"12345", "12345"}} {
		if got := Of(test.text, 5); got != test.want {
			t.Errorf("Of(%q) = %q, want %q", test.text, got, test.want)
		}
	}
}
