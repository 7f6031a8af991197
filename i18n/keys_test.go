package i18n

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
	"testing"
)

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
	for path, file := range product(t) {
		for node := range ast.Preorder(file) {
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

// The source spells every key out in full. The only ones that are put together
// are those of a refusal, from the constants of package chat.
func TestEveryKeyIsUsed(t *testing.T) {
	unused := catalog(t, "en")
	for _, file := range product(t) {
		for node := range ast.Preorder(file) {
			delete(unused, literal(node))
		}
	}
	for area, typeName := range refusalAreas {
		for _, name := range declared(t, typeName) {
			delete(unused, area+name)
		}
	}
	for key := range unused {
		t.Errorf("nothing uses %q: remove it from all six catalogs, or spell it out where it is used", key)
	}
}

func wordsArgument(node ast.Node) string {
	if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && slices.Contains([]string{"Text", "Fill", "Count"}, method.Sel.Name) {
			return literal(call.Args[0])
		}
	}
	return ""
}
