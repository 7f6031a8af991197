package markdown

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// grammar is GitHub's, changed so that it hides no words: tags and the lines
// that define links are ordinary text. The parsers below make the other changes.
var grammar = sync.OnceValue(func() parser.Parser {
	emphasis, strike := parser.NewEmphasisParser(), extension.NewStrikethroughParser()
	inlines := append(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser(), emphasis),
		util.Prioritized(unspaced{emphasis}, 500), util.Prioritized(twoTildes{unspaced{strike}}, 500), util.Prioritized(cellBreak{}, 400))
	base := parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(inlines...),
	)
	return goldmark.New(goldmark.WithParser(base), goldmark.WithExtensions(extension.Linkify, extension.Table, extension.TaskList)).Parser()
})

func without(parsers []util.PrioritizedValue, unwanted ...any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool {
		return slices.ContainsFunc(unwanted, func(u any) bool { return reflect.TypeOf(u) == reflect.TypeOf(p.Value) })
	})
}

// cellBreak reads <br> in a table's cell, which has no other way to break a line.
type cellBreak struct{}

var breakTag = regexp.MustCompile(`^<br ?/?>`)

func (cellBreak) Trigger() []byte { return []byte{'<'} }

func (cellBreak) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	tag := breakTag.Find(line)
	if tag == nil || parent.Kind() != gfm.KindTableCell {
		return nil
	}
	block.Advance(len(tag))
	return ast.NewString([]byte("\n"))
}

// twoTildes leaves ranges such as "1~5, 6~10" as they are.
type twoTildes struct{ parser.InlineParser }

func (p twoTildes) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}

// unspaced lets a delimiter stand between punctuation and a letter when either
// is CJK, as in "**注意：**これは". CommonMark wants a space there.
type unspaced struct{ parser.InlineParser }

func (p unspaced) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	node := p.InlineParser.Parse(parent, block, context)
	delimiter, found := node.(*parser.Delimiter)
	if !found || delimiter.Char == '_' || delimiter.Length == len(line) {
		return node
	}
	if after, _ := utf8.DecodeRune(line[delimiter.Length:]); isCJK(before) || isCJK(after) {
		delimiter.CanOpen, delimiter.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	return node
}

func isCJK(r rune) bool {
	return util.IsEastAsianWideRune(r) || unicode.Is(unicode.Hangul, r) || '\u3000' <= r && r <= '\u303f' || '\uff00' <= r && r <= '\uffef'
}
