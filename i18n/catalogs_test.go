package i18n

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
)

func catalog(t *testing.T, code string) map[string]*goi18n.Message {
	t.Helper()
	messages, err := readCatalog(code)
	if err != nil {
		t.Fatal(err)
	}
	byKey := map[string]*goi18n.Message{}
	for _, message := range messages {
		byKey[message.ID] = message
	}
	return byKey
}

func forms(m *goi18n.Message) map[string]string {
	all := map[string]string{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other}
	maps.DeleteFunc(all, func(_, text string) bool { return text == "" })
	return all
}

var placeholder = regexp.MustCompile(`\{\{.*?\}\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}

func TestEveryLanguageHasTheSameKeys(t *testing.T) {
	want := slices.Sorted(maps.Keys(catalog(t, "en")))
	for _, language := range Languages() {
		if diff := cmp.Diff(want, slices.Sorted(maps.Keys(catalog(t, language.Code)))); diff != "" {
			t.Errorf("keys (-en +%s):\n%s", language.Code, diff)
		}
	}
}

func TestEveryMessageHasTheSamePlaceholdersAndCanBeFilled(t *testing.T) {
	english := catalog(t, "en")
	for _, language := range Languages() {
		words := New(language.Code)
		for key, message := range catalog(t, language.Code) {
			if english[key] == nil {
				continue
			}
			want := placeholders(english[key].Other)
			for form, text := range forms(message) {
				got := placeholders(text)
				spelledOut := form == "one" && len(got) == 0 // "a file"
				if !slices.Equal(got, want) && !spelledOut {
					t.Errorf("%s %s (%s) has %v, want %v", language.Code, key, form, got, want)
				}
			}
			if words.Text(key) == key {
				t.Errorf("%s %s is empty or no template", language.Code, key)
			}
		}
	}
}

func TestPluralFormsAreThoseOfTheLanguage(t *testing.T) {
	english := catalog(t, "en")
	for _, language := range Languages() {
		for key, message := range catalog(t, language.Code) {
			got, want := forms(message), []string{"other"}
			if english[key] != nil && english[key].One != "" && slices.Contains([]string{"en", "es", "fr"}, language.Code) {
				want = []string{"one", "other"}
			}
			if language.Code == "es" || language.Code == "fr" {
				delete(got, "many") // for whole millions; without it they read as "other"
				if len(want) == 1 {
					delete(got, "one") // a word may agree where English has no need
				}
			}
			if names := slices.Sorted(maps.Keys(got)); !slices.Equal(names, want) {
				t.Errorf("%s %s has the forms %v, want %v", language.Code, key, names, want)
			}
		}
	}
}
