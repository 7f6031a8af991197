package status

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"orca/host/internal/oneline"
)

// proseBytes is how much of a reply is parsed. It leaves room for the marks
// and addresses that a line of lineRunes characters drops.
const proseBytes = 1024

var markdown = goldmark.New(goldmark.WithExtensions(extension.Strikethrough, extension.Table, extension.TaskList)).Parser()

// prose returns the start of a reply as one line, without its Markdown.
func prose(reply string) string {
	source := []byte(strings.ToValidUTF8(reply[:min(len(reply), proseBytes)], ""))
	var words strings.Builder
	_ = ast.Walk(markdown.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			words.Write(ownText(node, source))
		} else if endsLine(node) {
			words.WriteByte(' ')
		}
		return ast.WalkContinue, nil
	})
	return oneline.Of(words.String(), lineRunes)
}

// ownText is what a node shows apart from its children.
func ownText(node ast.Node, source []byte) []byte {
	switch node := node.(type) {
	case *ast.Text:
		return node.Value(source)
	case *ast.AutoLink:
		return node.Label(source)
	case *ast.RawHTML:
		return node.Segments.Value(source)
	case *ast.CodeBlock, *ast.FencedCodeBlock, *ast.HTMLBlock:
		return node.Lines().Value(source)
	default:
		return nil
	}
}

func endsLine(node ast.Node) bool {
	if words, is := node.(*ast.Text); is {
		return words.SoftLineBreak() || words.HardLineBreak()
	}
	return node.Type() == ast.TypeBlock
}
