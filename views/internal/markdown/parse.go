package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

func parse(source string, definitions []parser.Reference) []Block {
	context := parser.NewContext()
	for _, reference := range definitions {
		context.AddReference(reference)
	}
	f := flattener{source: []byte(source)}
	f.children(grammar().Parse(text.NewReader(f.source), parser.WithContext(context)))
	return f.blocks
}

// definition is a line like "[name]: address". A footnote is none, and nor is "[ERROR]: timeout".
var definition = regexp.MustCompile(`^\[([^\[\]^][^\[\]]*)\]:[ \t]*<?([^\s<>]*[/.:#][^\s<>]*)>?(?:\s*$|\s+["'(])`)

// definitionIn returns the link that a line defines.
func definitionIn(line string) []parser.Reference {
	found := definition.FindStringSubmatch(line)
	if found == nil {
		return nil
	}
	return []parser.Reference{parser.NewReference([]byte(found[1]), []byte(found[2]), nil)}
}

// flattener turns a syntax tree into blocks.
type flattener struct {
	source []byte
	blocks []Block
	nests  []Nest
}

func (f *flattener) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		f.node(node)
	}
}

func (f *flattener) node(node ast.Node) {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if node.HasChildren() {
			f.add(Block{Inline: inlineOf(node, f.source)})
		}
	case *ast.Heading:
		f.add(Block{Kind: Heading, Level: node.Level, Inline: inlineOf(node, f.source)})
	case *ast.FencedCodeBlock:
		f.code(node, string(node.Language(f.source)))
	case *ast.CodeBlock:
		f.code(node, "")
	case *ast.ThematicBreak:
		f.add(Block{Kind: Rule})
	case *ast.Blockquote:
		f.inside(Nest{Quote: true}, node)
	case *ast.List:
		f.list(node)
	case *gfm.Table:
		f.table(node)
	}
}

func (f *flattener) add(block Block) {
	block.Nests = slices.Clone(f.nests)
	f.blocks = append(f.blocks, block)
	for i := range f.nests {
		f.nests[i].Opens = false
	}
}

func (f *flattener) inside(nest Nest, container ast.Node) {
	nest.Opens = true
	f.nests = append(f.nests, nest)
	f.children(container)
	if f.nests[len(f.nests)-1].Opens {
		f.add(Block{}) // an empty item still shows its marker
	}
	f.nests = f.nests[:len(f.nests)-1]
}

func (f *flattener) code(node ast.Node, language string) {
	code := strings.TrimSuffix(string(node.Lines().Value(f.source)), "\n")
	f.add(Block{Kind: Code, Language: language, Inline: Inline{Text: strings.TrimSuffix(code, "\r")}})
}

func (f *flattener) list(list *ast.List) {
	var numbers []int
	var digits int
	if list.IsOrdered() {
		numbers = f.numbers(list)
		digits = len(strconv.Itoa(slices.Max(numbers)))
	}
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		var nest Nest
		if list.IsOrdered() {
			nest.Number, nest.Digits = strconv.Itoa(numbers[0])+string(list.Marker), digits
			numbers = numbers[1:]
		}
		if item.HasChildren() {
			if box, ok := item.FirstChild().FirstChild().(*gfm.TaskCheckBox); ok {
				nest.Task, nest.Done = true, box.IsChecked
			}
		}
		f.inside(nest, item)
	}
}

// numbers returns a list's numbers as they were written, since "2." and "5."
// may answer those two questions. Only a number that is repeated counts on.
func (f *flattener) numbers(list *ast.List) []int {
	numbers, previous := []int{list.Start}, list.Start
	for item := list.FirstChild().NextSibling(); item != nil; item = item.NextSibling() {
		digits, _, _ := bytes.Cut(f.source[item.Pos():], []byte{list.Marker})
		written, err := strconv.Atoi(string(bytes.TrimSpace(digits)))
		if err != nil || written == previous {
			numbers = append(numbers, numbers[len(numbers)-1]+1)
		} else {
			numbers, previous = append(numbers, written), written
		}
	}
	return numbers
}

func (f *flattener) table(table *gfm.Table) {
	aligns := map[gfm.Alignment]Align{gfm.AlignCenter: Center, gfm.AlignRight: Right}
	block := Block{Kind: Table}
	for _, alignment := range table.Alignments {
		block.Aligns = append(block.Aligns, aligns[alignment])
	}
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []Inline
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, inlineOf(cell, f.source))
		}
		for len(cells) > 1 && cells[len(cells)-1].Text == "" {
			cells = cells[:len(cells)-1]
		}
		block.Rows = append(block.Rows, cells)
	}
	f.add(block)
}
