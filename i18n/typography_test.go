package i18n

import (
	"regexp"
	"strings"
	"testing"
)

const (
	ideograph = `[\p{Han}\p{Hiragana}\p{Katakana}ー]`
	latin     = `[A-Za-z0-9]`
)

// A placeholder is checked as the word X. A duration is a digit and its unit, and a size always ends in B.
var standIns = strings.NewReplacer("{{.Took}}", "1 分", "{{.Window}}", "1 分", "{{.Limit}}", "1B")

var typography = []struct{ languages, fault, pattern string }{
	{"en es fr ja ko zh", "three dots for an ellipsis", `\.\.\.`},
	{"en es fr ja ko zh", "a straight quote", `['"]`},
	{"en es fr ja ko zh", "a stray space", `^ | $|  `},
	{"es fr ja", "English quotes", `[“”‘]`},
	{"en ko zh", "another language's quotes", `[«»「」‘]`},
	{"es", "a question without ¿", `^[^¿]*\?`},
	{"es", "an exclamation without ¡", `^[^¡]*!`},
	{"es fr", "no no-break space before %", `[^\x{a0}]%`},
	{"fr", "no no-break space at a mark", `[^\x{a0}][?!:;»]|«[^\x{a0}]`},
	{"ja zh", "a half-width mark", `[?!:;,()]|` + ideograph + `\.`},
	{"ja zh", "a space at a full-width mark", ` [、。，：；？！（）「」]|[、。，：；？！（）「」] `},
	{"ja zh", "no space beside Latin", ideograph + latin + `|` + latin + ideograph},
	{"ko", "a space before a parenthesis", ` \(`},
	{"ko", "a particle that fits only some names", `X”?(은|는|이|가|을|를|과|와|와의|로|으로)( |$)`},
}

func TestMessagesKeepTheTypographyOfTheirLanguage(t *testing.T) {
	faults := make([]*regexp.Regexp, len(typography))
	for i, rule := range typography {
		faults[i] = regexp.MustCompile(rule.pattern)
	}
	for _, language := range Languages() {
		for key, message := range catalog(t, language.Code) {
			if strings.HasPrefix(key, "time.") { // whose right values have their own tests
				continue
			}
			for _, text := range forms(message) {
				plain := placeholder.ReplaceAllString(standIns.Replace(text), "X")
				if key == "card.bySubagent" || key == "card.inFull" { // a card's body would spell out a no-break space
					plain = strings.NewReplacer("« ", "«\u00a0", " »", "\u00a0»", " :", "\u00a0:").Replace(plain)
				}
				for i, rule := range typography {
					if strings.Contains(rule.languages, language.Code) && faults[i].MatchString(plain) {
						t.Errorf("%s %s has %s: %s", language.Code, key, rule.fault, text)
					}
				}
			}
		}
	}
}
