package i18n

import (
	"go/ast"
	"go/parser"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// speakers is the code that puts words before a user.
var speakers = regexp.MustCompile(`^(views|app|cmd|internal/(cli|describe|takeout))/`)

var (
	// prose is a capitalised word, two words in a row, or a letter beyond ASCII.
	prose   = regexp.MustCompile(`(^|[\s(“])[A-Z][a-z]+\b|\b[a-z]{2,}[,:.]? [a-z]{2,}|[^\PL\x00-\x7f]`)
	anyWord = regexp.MustCompile(`\pL\pL`)
	// notWords is what only looks like prose.
	notWords = regexp.MustCompile(`^(` + strings.Join([]string{
		`<(svg|path|circle|rect) .*`,                     // an icon
		`(orca)? ?(chat|journal) [a-z]+|set TEXT| clear`, // a command to type
		`orca serve|sudo .*|my-agent --acp|code --reuse-window`,
		`orca |orca-desktop|Orca|HEAD`, // a name
		` stop all`,                    // a lane's
	}, "|") + `)$`)
	// shownName is the name of a field or a parameter whose value is shown.
	shownName = regexp.MustCompile(`^(?i:text|label|title|message|placeholder|description|hint|says|heading|caption|short|long|usage|lines)$`)
	// usesFyneWords is the parts of Fyne that speak for themselves, in the system's language.
	usesFyneWords = regexp.MustCompile(`^(dialog\.(New|Show).*|lang\.[A-Z].*|widget\.(New)?(\w*Entry|Label\w*|RichText\w*|Select|Form|Calendar)|\w*\.SetSystemTrayMenu)$`)
)

// shownArguments has, by a function's name, the positions of the arguments that it shows.
type shownArguments map[string][]int

func shownArgumentsOf(files []*ast.File) shownArguments {
	shown := shownArguments{"NewMenu": {0}, "NewMenuItem": {0}, "SetTitle": {0}, "SetText": {0}, "Tell": {0}, "Text": {0}, "Fill": {0}, "Println": {0}, "Fprintln": {1}}
	for _, file := range files {
		for _, declaration := range file.Decls {
			if function, is := declaration.(*ast.FuncDecl); is {
				shown.learn(function)
			}
		}
	}
	return shown
}

func (s shownArguments) learn(function *ast.FuncDecl) {
	position := 0
	for _, parameters := range function.Type.Params.List {
		for _, name := range parameters.Names {
			if shownName.MatchString(name.Name) {
				s[function.Name.Name] = append(s[function.Name.Name], position)
			}
			position++
		}
	}
}

// literalWords returns the literals that are prose, and the single words that
// go straight to something that shows them.
func literalWords(file *ast.File, shown shownArguments) (found []*ast.BasicLit) {
	ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
		text := literal(node)
		if !anyWord.MatchString(text) || keyShape.MatchString(text) || notWords.MatchString(text) || forMachines(node, parents) {
			return true
		}
		if prose.MatchString(text) || shown.reaches(node, parents) {
			found = append(found, node.(*ast.BasicLit))
		}
		return true
	})
	return found
}

// forMachines reports whether a literal stands where no user reads it. An
// error's own text is a detail beneath a refusal's words, as the system's is.
func forMachines(node ast.Node, parents []ast.Node) bool {
	for _, parent := range slices.Backward(parents) {
		switch p := parent.(type) {
		case *ast.ImportSpec, *ast.Field:
			return true
		case *ast.IndexExpr:
			return p.Index == node
		case *ast.KeyValueExpr:
			_, field := nameOf(p.Key)
			return p.Key == node || field == "Use" // a command's synopsis
		case *ast.CallExpr:
			owner, name := nameOf(p.Fun)
			return slices.Contains([]string{"slog", "errors", "regexp"}, owner) || name == "Errorf" || name == "panic" ||
				name == "command" && p.Args[0] == node
		case *ast.BinaryExpr:
			node = parent
		default:
			return false
		}
	}
	return false
}

func (s shownArguments) reaches(node ast.Node, parents []ast.Node) bool {
	for _, parent := range slices.Backward(parents) {
		switch p := parent.(type) {
		case *ast.KeyValueExpr:
			_, field := nameOf(p.Key)
			return shownName.MatchString(field)
		case *ast.AssignStmt:
			i := slices.Index(p.Rhs, node.(ast.Expr))
			_, field := nameOf(p.Lhs[max(i, 0)])
			return shownName.MatchString(field)
		case *ast.CallExpr:
			if _, name := nameOf(p.Fun); name != "Or" && name != "Sprintf" {
				return slices.Contains(s[name], slices.Index(p.Args, node.(ast.Expr)))
			}
		case *ast.BinaryExpr:
			if p.Op.String() != "+" {
				return false
			}
		default:
			return false
		}
		node = parent
	}
	return false
}

func speakingFiles(t *testing.T) []*ast.File {
	t.Helper()
	files := maps.Clone(product(t))
	maps.DeleteFunc(files, func(path string, _ *ast.File) bool { return !speakers.MatchString(path) })
	if len(files) == 0 {
		t.Fatal("found no source")
	}
	return slices.Collect(maps.Values(files))
}

func TestNoViewOrCommandHasWordsOfItsOwn(t *testing.T) {
	files := speakingFiles(t)
	shown := shownArgumentsOf(files)
	for _, file := range files {
		for _, words := range literalWords(file, shown) {
			t.Errorf("%s: %s belongs in the catalogs, or else in notWords", positions.Position(words.Pos()), words.Value)
		}
	}
}

func TestLiteralWordsAreToldFromOtherStrings(t *testing.T) {
	shown := shownArgumentsOf(speakingFiles(t))
	for statement, want := range map[string]int{
		`x := "Cancel"`: 1,
		`x := fmt.Sprintf("%d files changed", n)`:                         1,
		`x := "キャンセル"`:                                                    1,
		`control.NewButton(kit, emphasis, "ok", nil)`:                     1,
		`label.SetText(strconv.Itoa(n) + " files")`:                       1,
		`x := text.Span{Text: cmp.Or(name, "unnamed")}`:                   1,
		`item.Label = fmt.Sprintf("%d left", n)`:                          1,
		`words.Text("cancel")`:                                            1,
		`errors.Join(func() error { w.Tell("It failed"); return nil }())`: 1,
		`words.Fill("card.tool", i18n.Args{"Name": name})`:                0,
		`slog.Warn("open the font", "error", err)`:                        0,
		`x := fmt.Errorf("read the file: %w", err)`:                       0,
		`x := text.Span{Text: "  ·  " + name}`:                            0,
		`button.SetLabel(labels[runtime.GOOS == "darwin"])`:               0,
	} {
		file, err := parser.ParseFile(positions, "", "package p; func f() { "+statement+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(literalWords(file, shown)); got != want {
			t.Errorf("found %d in %s, want %d", got, statement, want)
		}
	}
}

// Fyne's words follow the system, can't change while it runs, and lack Japanese and Korean.
func TestNothingShowsWordsOfFynes(t *testing.T) {
	for _, file := range speakingFiles(t) {
		for node := range ast.Preorder(file) {
			if selector, is := node.(*ast.SelectorExpr); is {
				if owner, name := nameOf(selector); usesFyneWords.MatchString(owner + "." + name) {
					t.Errorf("%s: %s.%s has words that Orca can't choose", positions.Position(node.Pos()), owner, name)
				}
			}
		}
	}
}
