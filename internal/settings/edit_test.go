package settings

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"
)

func TestRemovalTakesOnlyItsMember(t *testing.T) {
	for before, want := range map[string]string{
		"{\n  \"a\": 1,\n  \"editor\": [\"x\"]\n}\n":        "{\n  \"a\": 1\n}\n",
		"{\r\n  // mine\r\n  \"editor\": [\"x\"],\r\n}\r\n": "{\r\n  // mine\r\n}\r\n",
		"{\n  \"editor\": [\"x\"], // why\n  \"a\": 1\n}\n": "{\n  // why\n  \"a\": 1\n}\n",
		"{\"a\": {\"editor\": 1}}\n":                        "{\"a\": {\"editor\": 1}}\n",
	} {
		dir := profileWith(t, before)
		if err := Set(dir, "editor", []string{}); err != nil || textIn(dir) != want {
			t.Errorf("got %q and %v, want %q", textIn(dir), err, want)
		}
	}
}

// The model is the same file as plain JSON, in maps.
func TestAnyEditsChangeTheirValueAndNoOtherNorAnyComment(t *testing.T) {
	starts := []string{
		"", "{ // c\n}", `{"a":{"a":"1"},"b":null}`, starter, "{\r\n\t\"a\" /* c */ : {} // c\r\n\t, \"b\": {\"b\": \"\" , }\r\n}",
	}
	key := rapid.SampledFrom([]string{"a", "b", `"<`})
	decode := func(t *rapid.T, text []byte) (groups map[string]map[string]string) {
		plain, err := hujson.Standardize(slices.Clone(text))
		if err != nil || json.Unmarshal(plain, &groups) != nil {
			t.Fatalf("%q is no JSON (%v)", text, err)
		}
		return groups
	}
	rapid.Check(t, func(t *rapid.T) {
		f, _ := parse("", []byte(rapid.SampledFrom(starts).Draw(t, "start")))
		want, comments, plain := decode(t, f.text), strings.Count(string(f.text), " c"), json.Valid(f.text)
		for range 6 {
			group, name := key.Draw(t, "group"), key.Draw(t, "name")
			apply := remove(group, name)
			if delete(want[group], name); rapid.Bool().Draw(t, "put") {
				if want[group] == nil {
					want[group] = map[string]string{}
				}
				want[group][name] = rapid.StringOf(rapid.RuneFrom([]rune("x\"\\,\n\t/*}日"))).Draw(t, "value")
				apply = put(want[group][name], group, name)
			}
			text := apply(f)
			if !reflect.DeepEqual(decode(t, text), want) || strings.Count(string(text), " c") != comments || plain && !json.Valid(text) {
				t.Fatalf("%q became %q, want %q", f.text, text, want)
			}
			f, _ = parse("", text)
		}
	})
}
