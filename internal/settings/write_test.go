package settings

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func textIn(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, FileName))
	return string(text)
}

func TestSetChangesNothingElse(t *testing.T) {
	for before, want := range map[string]string{
		"{}":                                 "{\n  \"theme\": \"dark\"\n}\n",
		"// mine\n{\n\t\"x\": 1.0\n}\n":      "// mine\n{\n  \"theme\": \"dark\",\n\t\"x\": 1.0\n}\n",
		"{\r\n\"x\": {\"theme\": 1},\r\n}\n": "{\r\n  \"theme\": \"dark\",\r\n\"x\": {\"theme\": 1},\r\n}\n",
		"{\"theme\": /* a */ null, // b\n}":  "{\"theme\": /* a */ \"dark\", // b\n}\n",
	} {
		dir := profileWith(t, before)
		if err := Set(dir, "theme", "dark"); err != nil || textIn(dir) != want {
			t.Errorf("got %q and %v, want %q", textIn(dir), err, want)
		}
	}
}

func TestSetLeavesAMistakeAloneAndMakesNone(t *testing.T) {
	for before, value := range map[string]string{"{": "dark", "[]": "dark", `{"editor": 1}`: "dark", "{}": "blue"} {
		dir := profileWith(t, before)
		if err := Set(dir, "theme", value); err == nil || textIn(dir) != before {
			t.Errorf("%s became %s (%v)", before, textIn(dir), err)
		}
	}
}

func TestAnyStringSurvivesAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, _ := parse("", []byte(rapid.SampledFrom([]string{"", "{ // c\n}", `{"a":1}`, starter}).Draw(t, "start")))
		for range 3 {
			key, value := rapid.SampledFrom([]string{"a", "b", `"/`}).Draw(t, "key"), rapid.String().Draw(t, "value")
			var err error
			if f, err = parse("", f.with(key, value)); err != nil {
				t.Fatal(err)
			}
			got := maps.Collect(f.top().members())
			if f.mistake != nil || !strings.Contains(value, "\x00") && got[key].text() != value {
				t.Fatalf("got %s (%v)", f.text, f.mistake)
			}
		}
	})
}

func TestSetWritesThroughALink(t *testing.T) {
	dotfiles, dir := profileWith(t, "{}"), t.TempDir()
	if err := os.Symlink(filepath.Join(dotfiles, FileName), filepath.Join(dir, FileName)); err != nil {
		t.Skip(err)
	}
	if err := Set(dir, "language", "ko"); err != nil || !strings.Contains(textIn(dotfiles), `"ko"`) {
		t.Errorf("got %q and %v", textIn(dotfiles), err)
	}
}

func TestEnsureWritesTheStarterOnlyWhereThereIsNoFile(t *testing.T) {
	for dir, want := range map[string]string{t.TempDir(): starter, profileWith(t, "{broken"): "{broken"} {
		if path, err := Ensure(dir); err != nil || path != filepath.Join(dir, FileName) || textIn(dir) != want {
			t.Errorf("got %q at %s (%v)", textIn(dir), path, err)
		}
	}
}
