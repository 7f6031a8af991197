package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// positions is shared by all that the tests parse.
var positions = token.NewFileSet()

// product returns the source of the programs, by its path in the repository.
// Tests and their rigs are left out.
func product(t *testing.T) map[string]*ast.File {
	t.Helper()
	files, err := parseProduct()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var parseProduct = sync.OnceValues(func() (map[string]*ast.File, error) {
	files := map[string]*ast.File{}
	return files, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == "..":
		case entry.IsDir() && notProduct(entry.Name()):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			files[strings.TrimPrefix(filepath.ToSlash(path), "../")], err = parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		}
		return err
	})
})

func notProduct(folder string) bool {
	return strings.IndexAny(folder, "._") == 0 || strings.HasPrefix(folder, "test") || strings.HasSuffix(folder, "test") || folder == "bench"
}

func literal(node ast.Node) string {
	if basic, ok := node.(*ast.BasicLit); ok && basic.Kind == token.STRING {
		text, _ := strconv.Unquote(basic.Value)
		return text
	}
	return ""
}

// nameOf returns the package or receiver, if that is a plain name, and the last name of an expression.
func nameOf(expression ast.Expr) (owner, name string) {
	switch e := expression.(type) {
	case *ast.Ident:
		return "", e.Name
	case *ast.SelectorExpr:
		if x, plain := e.X.(*ast.Ident); plain {
			owner = x.Name
		}
		return owner, e.Sel.Name
	}
	return "", ""
}
