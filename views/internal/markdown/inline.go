package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// inliner gathers the text and marks of one block.
type inliner struct {
	source []byte
	text   []byte
	marks  []Mark
}

func inlineOf(block ast.Node, source []byte) Inline {
	in := inliner{source: source}
	in.children(block, Style{})
	return Inline{Text: string(in.text), Marks: in.marks}
}

func (in *inliner) children(parent ast.Node, style Style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		in.node(node, style)
	}
}

func (in *inliner) node(node ast.Node, style Style) {
	switch node := node.(type) {
	case *ast.Text:
		in.leaf(node, style)
	case *ast.String:
		in.write(node.Value, style)
	case *ast.AutoLink:
		style.Link = string(node.URL(in.source))
		if node.AutoLinkType == ast.AutoLinkEmail {
			style.Link = "mailto:" + style.Link
		}
		in.write(node.Label(in.source), style)
	case *ast.Link:
		in.link(node, node.Destination, style)
	case *ast.Image:
		in.link(node, node.Destination, style)
	case *ast.Emphasis:
		in.emphasis(node, style)
	case *ast.CodeSpan:
		style.Code = true
		in.children(node, style)
	case *gfm.Strikethrough:
		style.Strike = true
		in.children(node, style)
	}
}

func (in *inliner) leaf(node *ast.Text, style Style) {
	value := node.Segment.Value(in.source)
	if style.Code {
		in.write(bytes.ReplaceAll(value, []byte("\n"), []byte(" ")), style)
		return
	}
	in.write(unescape(value), style)
	if node.SoftLineBreak() || node.HardLineBreak() {
		in.write([]byte("\n"), style)
	}
}

func (in *inliner) link(node ast.Node, destination []byte, style Style) {
	style.Link = string(unescape(destination))
	if !node.HasChildren() {
		in.write([]byte(style.Link), style)
	}
	in.children(node, style)
}

// dunder is a name such as __init__, which is far likelier than a bold word
// written that way.
var dunder = regexp.MustCompile(`^__[a-z][a-z0-9_]*__$`)

func (in *inliner) emphasis(node *ast.Emphasis, style Style) {
	first, startsPlain := node.FirstChild().(*ast.Text)
	last, endsPlain := node.LastChild().(*ast.Text)
	if node.Level == 2 && startsPlain && endsPlain {
		written := in.source[max(first.Segment.Start-2, 0):min(last.Segment.Stop+2, len(in.source))]
		if dunder.Match(written) {
			in.write(written, style)
			return
		}
	}
	style.Italic = style.Italic || node.Level == 1
	style.Bold = style.Bold || node.Level == 2
	in.children(node, style)
}

func (in *inliner) write(text []byte, style Style) {
	from := len(in.text)
	in.text = append(in.text, text...)
	switch last := len(in.marks) - 1; {
	case style == Style{} || len(text) == 0:
	case last >= 0 && in.marks[last].To == from && in.marks[last].Style == style:
		in.marks[last].To = len(in.text)
	default:
		in.marks = append(in.marks, Mark{from, len(in.text), style})
	}
}

var escape = regexp.MustCompile(`\\[[:punct:]]|&#?[[:alnum:]]{1,32};`)

// unescape resolves escapes and entities in one pass, so that neither can
// produce the other.
func unescape(text []byte) []byte {
	if !bytes.ContainsAny(text, `\&`) {
		return text
	}
	return escape.ReplaceAllFunc(text, func(found []byte) []byte {
		switch {
		case found[0] == '\\':
			return found[1:]
		case found[1] == '#':
			return util.ResolveNumericReferences(found)
		default:
			return util.ResolveEntityNames(found)
		}
	})
}
