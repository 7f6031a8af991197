package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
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

var (
	keyShape = regexp.MustCompile(`^[a-z]+\.[a-zA-Z_]+(\.[a-zA-Z_]+)?$`)
	fileName = regexp.MustCompile(`\.(json|toml|go|db|log|lock|md|txt|png|svg|exe)$`)
)

// A key is any literal that is given to Text, Fill or Count, or that starts
// with the name of an area.
func TestEveryKeyInTheSourceExists(t *testing.T) {
	english, areas := catalog(t, "en"), map[string]bool{}
	for key := range english {
		area, _, _ := strings.Cut(key, ".")
		areas[area] = true
	}
	checked := 0
	for _, path := range sourceFiles(t) {
		for node := range ast.Preorder(parse(t, path)) {
			key := wordsArgument(node)
			text := literal(node)
			if area, _, _ := strings.Cut(text, "."); areas[area] && !fileName.MatchString(text) {
				key = text
			}
			if !keyShape.MatchString(key) {
				continue
			}
			if checked++; english[key] == nil {
				t.Errorf("%s uses %q, which no catalog has", path, key)
			}
		}
	}
	if checked == 0 {
		t.Error("found no key in the source")
	}
}

func sourceFiles(t *testing.T) []string {
	t.Helper()
	var paths []string
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != ".." && (strings.IndexAny(entry.Name(), "._") == 0 || entry.Name() == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func parse(t *testing.T, path string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func wordsArgument(node ast.Node) string {
	if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && slices.Contains([]string{"Text", "Fill", "Count"}, method.Sel.Name) {
			return literal(call.Args[0])
		}
	}
	return ""
}

func literal(node ast.Node) string {
	if basic, ok := node.(*ast.BasicLit); ok && basic.Kind == token.STRING {
		text, _ := strconv.Unquote(basic.Value)
		return text
	}
	return ""
}
