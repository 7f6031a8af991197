package markdown

import (
	"fmt"
	"strings"
	"testing"
)

func blocksOf(s *Stream) []Block {
	var blocks []Block
	for i := range s.Len() {
		blocks = append(blocks, s.Blocks(i)...)
	}
	return blocks
}

func read(source string) []Block {
	var s Stream
	s.Set(source, false)
	return blocksOf(&s)
}

// outline writes blocks one to a line, with marks as {flags|text}.
func outline(blocks []Block) string {
	var lines []string
	for _, block := range blocks {
		var line strings.Builder
		for _, nest := range block.Nests {
			line.WriteString(outlineNest(nest))
		}
		switch block.Kind {
		case Paragraph:
			line.WriteString(outlineInline(block.Inline))
		case Heading:
			fmt.Fprintf(&line, "h%d %s", block.Level, outlineInline(block.Inline))
		case Code:
			fmt.Fprintf(&line, "code(%s) %q", block.Language, block.Text)
		case Rule:
			line.WriteString("rule")
		case Table:
			fmt.Fprint(&line, "table", block.Aligns)
			for _, row := range block.Rows {
				line.WriteString(" /")
				for _, cell := range row {
					line.WriteString(" " + outlineInline(cell))
				}
			}
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

func outlineNest(nest Nest) string {
	switch {
	case nest.Quote:
		return "> "
	case !nest.Opens:
		return "  "
	case nest.Task:
		return fmt.Sprintf("[%t] ", nest.Done)
	case nest.Number != "":
		return nest.Number + " "
	default:
		return "• "
	}
}

func outlineInline(inline Inline) string {
	var out strings.Builder
	done := 0
	for _, mark := range inline.Marks {
		out.WriteString(inline.Text[done:mark.From] + "{")
		for i, set := range []bool{mark.Bold, mark.Italic, mark.Strike, mark.Code} {
			if set {
				out.WriteByte("bisc"[i])
			}
		}
		out.WriteString(mark.Link + "|" + inline.Text[mark.From:mark.To] + "}")
		done = mark.To
	}
	return out.String() + inline.Text[done:]
}

func TestMarkupBecomesBlocks(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"emphasis":           {"**a *b*** ~~c~~ `d*e*`", "{b|a }{bi|b} {s|c} {c|d*e*}"},
		"names survive":      {"snake_case_name a[0] List<T> __init__.py", "snake_case_name a[0] List<T> __init__.py"},
		"tags are text":      {"<rules>\nx **y**\n</rules>", "<rules>\nx {b|y}\n</rules>"},
		"escapes":            {`\*a\* &amp;lt; &#65; \&amp;`, "*a* &lt; A &amp;"},
		"headings":           {"# A\n\nB\n---\n\n***", "h1 A\nh2 B\nrule"},
		"list numbers":       {"2. yes\n3. no", "2. yes\n3. no"},
		"skipped numbers":    {"2. yes\n5. no\n\n> 3) a\n>  2) b\n> 2) c", "2. yes\n5. no\n> 3) a\n> 2) b\n> 3) c"},
		"ranges":             {"1~5, 6~10", "1~5, 6~10"},
		"CJK emphasis":       {"**注意：**これは**「a」**の `b`**\"c\"**은 ~~旧。~~新 一 * 二 * 三", "{b|注意：}これは{b|「a」}の {c|b}{b|\"c\"}은 {s|旧。}新 一 * 二 * 三"},
		"break in a cell":    {"a<br>b\n\nx|y\n-|-\n1<br>2<br />3|`<br>`", "a<br>b\ntable[0 0] / x y / 1\n2\n3 {c|<br>}"},
		"loose list counts":  {"1. a\n\n1. b\n\n1. c", "1. a\n2. b\n3. c"},
		"nested list":        {"- a\n  - b\n\n    c\n- \n", "• a\n  • b\n    c\n• "},
		"tasks":              {"- [x] a\n- [ ] b", "[true] a\n[false] b"},
		"quote":              {"> a\n>\n> - b", "> a\n> • b"},
		"table":              {"a|b|c\n-|:-:|-:\n1|`x`|3\n4", "table[0 1 2] / a b c / 1 {c|x} 3 / 4"},
		"links":              {"[a](http://x.test) www.y.test me@z.test", "{http://x.test|a} {http://www.y.test|www.y.test} {mailto:me@z.test|me@z.test}"},
		"image is a link":    {"![cat](http://x.test/c.png)", "{http://x.test/c.png|cat}"},
		"later definition":   {"[a][1]\n\nb\n\n[1]: http://x.test", "{http://x.test|a}\nb\n{http://x.test|1}: {http://x.test|http://x.test}"},
		"no definitions":     {"a[^1] [ERROR]\n\n[^1]: a.txt\n[ERROR]: timeout", "a[^1] [ERROR]\n[^1]: a.txt\n[ERROR]: timeout"},
		"fence":              {"a\n```go title\nx\n\n# y\n```\nb", "a\ncode(go) \"x\\n\\n# y\"\nb"},
		"fence in a fence":   {"````md\n```\nx\n```\n````", "code(md) \"```\\nx\\n```\""},
		"fence in a list":    {"1. a\n   ```\n   x\n\n   y\n   ```\n2. b", "1. a\n  code() \"x\\n\\ny\"\n2. b"},
		"indented fence":     {"  ```\n  x\n\ny\n  ```", "code() \"x\\n\\ny\""},
		"open fence":         {"```go\nx", "code(go) \"x\""},
		"half-closed fence":  {"```go\nx\n``", "code(go) \"x\""},
		"half-closed listed": {"- ```\n  x\n  ``", "• code() \"x\""},
		"CRLF":               {"a\r\nb\r\n\r\n```\r\nx\r\n```\r\n", "a\nb\ncode() \"x\""},
	} {
		if got := outline(read(c.source)); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}
