package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func textIn(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, FileName))
	return string(text)
}

func TestSetChangesNothingElse(t *testing.T) {
	for before, want := range map[string]string{
		"{}":                                   "{\n  \"theme\": \"dark\"\n}\n",
		`{"x": 1}`:                             "{\"x\": 1, \"theme\": \"dark\"}\n",
		"// mine\n{\n\t\"x\": 1.0 // why\n}\n": "// mine\n{\n\t\"x\": 1.0, // why\n\t\"theme\": \"dark\"\n}\n",
		"{\r\n\"x\": {\"theme\": 1},\r\n}\n":   "{\r\n\"x\": {\"theme\": 1},\r\n\"theme\": \"dark\",\r\n}\n",
		"{\"theme\": /* a */ null, // b\n}":    "{\"theme\": /* a */ \"dark\", // b\n}\n",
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

func TestSetWritesThroughALink(t *testing.T) {
	dotfiles, dir := profileWith(t, "{}"), t.TempDir()
	if err := os.Symlink(filepath.Join(dotfiles, FileName), filepath.Join(dir, FileName)); err != nil {
		t.Skip(err)
	}
	if err := Set(dir, "language", "ko"); err != nil || !strings.Contains(textIn(dotfiles), `"ko"`) {
		t.Errorf("got %q and %v", textIn(dotfiles), err)
	}
	if err := os.RemoveAll(dotfiles); err != nil {
		t.Fatal(err)
	}
	refusal := Set(dir, "language", "ja")
	if _, err := os.Readlink(filepath.Join(dir, FileName)); refusal == nil || err != nil {
		t.Errorf("a broken link was replaced: %v, %v", refusal, err)
	}
}

func TestChangeThatChangesNothingWritesNothing(t *testing.T) {
	const marked = "\uFEFF" + `{"theme": "dark"}`
	dir := profileWith(t, marked)
	if err := Set(dir, "theme", "dark"); err != nil || textIn(dir) != marked {
		t.Errorf("got %q and %v", textIn(dir), err)
	}
}

func TestEnsureWritesTheStarterOnlyWhereThereIsNoFile(t *testing.T) {
	for dir, want := range map[string]string{t.TempDir(): starter, profileWith(t, "{broken"): "{broken"} {
		if path, err := Ensure(dir); err != nil || path != filepath.Join(dir, FileName) || textIn(dir) != want {
			t.Errorf("got %q at %s (%v)", textIn(dir), path, err)
		}
	}
}
