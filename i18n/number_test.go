package i18n

import (
	"slices"
	"testing"
)

func TestNumbersFollowTheCustomOfTheLanguage(t *testing.T) {
	for code, want := range map[string][]string{
		"en": {"999", "1,234", "12,345", "$1,234.05", "$1.00", "< $0.01"},
		"es": {"999", "1234", "12.345", "1234,05\u00a0US$", "1,00\u00a0US$", "< 0,01\u00a0US$"},
		"fr": {"999", "1\u00a0234", "12\u00a0345", "1\u00a0234,05\u00a0$US", "1,00\u00a0$US", "< 0,01\u00a0$US"},
		"ja": {"999", "1,234", "12,345", "$1,234.05", "$1.00", "< $0.01"},
		"ko": {"999", "1,234", "12,345", "US$1,234.05", "US$1.00", "< US$0.01"},
		"zh": {"999", "1,234", "12,345", "US$1,234.05", "US$1.00", "< US$0.01"},
	} {
		w := New(code)
		got := []string{w.Number(999), w.Number(1234), w.Number(12345), w.Dollars(1234.05), w.Dollars(0.999), w.Dollars(0.001)}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
