package demo

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"orca/i18n"
)

func TestNamesAndCodeStayLiteral(t *testing.T) {
	found := survey{name: "`a`\n# b", files: []file{{"__init__.py", 9, languageOf("x.py")}}, excerpt: "```\nx"}
	got := describe(found, i18n.New("en"))
	for _, want := range []string{"## A look at `` `a` # b ``\n", "1. `__init__.py`", "````python\n```\nx\n````\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestTableFoldsRareKindsIntoOneRow(t *testing.T) {
	var found survey
	for _, name := range []string{"x", "y", "a.go", "a.c", "a.rs", "a.py", "b.py", "a.rb", "a.md"} {
		found.files = append(found.files, file{name, 1, languageOf(name)})
	}
	want := "| Python | 2 | 2 B |\n| Go | 1 | 1 B |\n| C | 1 | 1 B |\n| Rust | 1 | 1 B |\n| Other | 4 | 4 B |\n\n"
	if got := describe(found, i18n.New("en")); !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestLargeFolderIsCutShortAndItsDataNeverQuoted(t *testing.T) {
	dir := t.TempDir()
	for i := range 30 {
		writeFile(t, filepath.Join(dir, fmt.Sprint(i%2), fmt.Sprint(i, ".json")), "{}")
	}
	found, err := surveyFolder(t.Context(), dir, 22)
	if got := describe(found, i18n.New("en")); err != nil || !strings.Contains(got, "stopped after **20 files**") {
		t.Errorf("got %v and:\n%s", err, got)
	}
	if sample, exists := found.sample(); exists {
		t.Errorf("%s would be quoted", sample.path)
	}
}
