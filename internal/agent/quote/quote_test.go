package quote

import (
	"strings"
	"testing"
)

func TestQuotesAreBoundedAndPlain(t *testing.T) {
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	for _, test := range []struct{ got, want string }{
		{Detail(" \x1b[31mno\x1b[0m key\xff\n"), "no key"},
		{Detail(strings.Repeat("語", 1000)), strings.Repeat("語", 682) + "…"},
		{FirstLine("\n one\ntwo"), "one"},
		{FirstLine(strings.Repeat("x", 201)), strings.Repeat("x", 200) + "…"},
		{JSON([]byte(`{"a":"<b>"}`)), "{\n  \"a\": \"<b>\"\n}"},
		{JSON([]byte(deep)), deep},
	} {
		if test.got != test.want {
			t.Errorf("got %.80q, want %.80q", test.got, test.want)
		}
	}
}
