package i18n

import (
	"runtime"
	"strings"
	"testing"
)

func TestTagPicksTheNearestLanguage(t *testing.T) {
	for tag, want := range map[string]string{
		"ja": "ja", "JA": "ja", "fr-CA": "fr", "es_MX": "es", "es-419": "es", "ko-KR": "ko",
		"zh-Hans-CN": "zh", "zh-TW": "zh", "de": "en", "no such tag": "en",
	} {
		if got := New(tag).Language(); got != want {
			t.Errorf("%q: got %q, want %q", tag, got, want)
		}
	}
}

func TestSystemsFirstKnownLanguageIsTheDefault(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux takes its languages from the environment")
	}
	for _, test := range []struct{ lang, preferred, want string }{
		{"ja_JP.UTF-8", "", "ja"}, {"de_DE.UTF-8", "de:ko:fr", "ko"}, {"C", "", "en"}, {"C.UTF-8", "", "en"}, {"", "", "en"},
	} {
		t.Setenv("LC_ALL", "")
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", test.lang)
		t.Setenv("LANGUAGE", test.preferred)
		if got := New("").Language(); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestCountPicksThePluralForm(t *testing.T) {
	for _, test := range []struct {
		language string
		count    int
		want     string
	}{
		{"en", 0, "**0 files**"}, {"en", 1, "**1 file**"}, {"fr", 0, "**0 fichier**"},
		{"fr", 1e6, "**1\u00a0000\u00a0000 fichiers**"}, {"ja", 1, "**1 個のファイル**"},
	} {
		if got := New(test.language).Count("demo.files", test.count); !strings.Contains(got, test.want) {
			t.Errorf("got %q, want it to hold %q", got, test.want)
		}
	}
}

func TestUnknownKeyIsShownAsItIs(t *testing.T) {
	if got := New("fr").Text("no.suchKey"); got != "no.suchKey" {
		t.Errorf("got %q", got)
	}
}

func TestParagraphHasNoSpaceAfterAFullWidthStop(t *testing.T) {
	for want, sentences := range map[string][]string{
		"": nil, "One. Two.": {"One.", "Two."}, "一。EOF 二。": {"一。", "EOF", "二。"},
	} {
		if got := Paragraph(sentences); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
