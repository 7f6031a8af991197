package document

import (
	"cmp"
	"image/color"
	"strings"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Line is a block of one line: an icon, words that end in an ellipsis when
// they don't fit, and perhaps a few more words at the right.
type Line struct {
	Icon      paint.Icon
	IconColor color.NRGBA // muted if it is zero
	Words     []text.Span
	// After is an icon that follows the words.
	After    paint.Icon
	Trailing []text.Span
	// Button stands at the very right, after the trailing words.
	Button *Button
	// Height is LineHeight unless it is set.
	Height float32
	// Right puts the line at the right.
	Right bool
	// Aside keeps the line out of selections: it is a control, not content.
	Aside bool
	// OnTap makes the icon and words a button, and Hint says where it leads.
	OnTap func()
	Hint  string
}

// The measures that lines share with what hangs beneath them.
const (
	LineHeight = 24
	Hang       = 22 // from the icon's left to the words'

	lineIcon = 14
	// lineBytes is a line's size whatever it says, so that new words don't
	// move the offsets of what follows.
	lineBytes = 512
)

func (l *Line) size() int {
	if l.Aside {
		return 1
	}
	return lineBytes
}

func (l *Line) write(out *strings.Builder, from, to int) {
	if !l.Aside {
		writeLine(out, joined(l.spans()), from, to)
	}
}

// spans returns as much of the words as a line can hold.
func (l *Line) spans() []text.Span {
	var spans []text.Span
	room := lineBytes - len("…") - 1
	for _, span := range l.Words {
		if len(span.Text) > room {
			span.Text, room = strings.ToValidUTF8(span.Text[:room], "")+"…", -1
		}
		room -= len(span.Text)
		span.Text = strings.ReplaceAll(span.Text, "\n", " ")
		if spans = append(spans, span); room < 0 {
			break
		}
	}
	return spans
}

func (l *Line) row(s *sheet, _ int, width float32) *row {
	r := &row{to: l.size(), height: max(l.Height, LineHeight)}
	middle := r.height / 2
	var button []target
	if l.Button != nil {
		words := s.layout([]text.Span{{Text: l.Button.Label, Style: s.Small()}}, text.Options{LineHeight: 20})
		box := text.Box{Y: middle - LineHeight/2 + 1, Width: float32(int(words.Width)) + 16, Height: LineHeight - 2}
		box.X = width - box.Width
		r.shapes = append(r.shapes, shape{box: box, color: control.Border(s.Colors), radius: look.ControlRadius, outline: true})
		r.put(words, box.X+8, onBaseline(words, middle), unselectable)
		button, width = []target{{box: box, do: l.Button.OnTap, button: true}}, box.X-8
	}
	if len(l.Trailing) > 0 {
		trailing := s.layout(l.Trailing, text.Options{Width: width / 2, LineHeight: 20, MaxLines: 1})
		r.put(trailing, width-trailing.Width, onBaseline(trailing, middle), unselectable)
		width -= trailing.Width + 12
	}
	var before, after float32
	if l.Icon != "" {
		before = Hang
	}
	if l.After != "" {
		after = lineIcon + 4
	}
	words := s.layout(l.spans(), text.Options{Width: max(width-before-after, narrowest), LineHeight: 20, MaxLines: 1})
	used := before + words.Width + after
	var x float32
	if l.Right {
		x = width - used
	}
	if l.Icon != "" {
		r.icon(l.Icon, cmp.Or(l.IconColor, s.Colors.Muted), x, middle, lineIcon)
	}
	if l.After != "" {
		r.icon(l.After, s.Colors.Muted, x+used-lineIcon, middle, lineIcon)
	}
	offset := 0
	if l.Aside {
		offset = unselectable
	}
	r.put(words, x+before, onBaseline(words, middle), offset)
	if l.OnTap != nil {
		box := text.Box{X: x - 6, Y: middle - LineHeight/2, Width: used + 12, Height: LineHeight}
		r.targets = append(r.targets, target{box: box, do: l.OnTap, hint: l.Hint, button: true})
	}
	r.targets = append(r.targets, button...)
	return r
}

// onBaseline returns the top of a text that shares a line with others of any size.
func onBaseline(p *paragraph, middle float32) float32 { return middle + 4.6 - p.Lines[0].Baseline }

// Beside is a block with an icon to the left of its first line.
func Beside(icon paint.Icon, c color.NRGBA, block Block) Block {
	return &beside{Inset(block, Margins{Left: Hang}), icon, c}
}

type beside struct {
	Block
	icon  paint.Icon
	color color.NRGBA
}

func (b *beside) row(s *sheet, offset int, width float32) *row {
	r := b.Block.row(s, offset, width)
	if r.from == 0 {
		r.icon(b.icon, b.color, 0, r.firstMiddle(), lineIcon)
	}
	return r
}

// Elision is a line that stands for what is left out. It is copied as a
// mark, so that a copy doesn't pass for the whole.
func Elision(line *Line, mark string) Block { return elision{line, mark} }

type elision struct {
	Block
	mark string
}

func (e elision) write(out *strings.Builder, _, _ int) { out.WriteString(e.mark + "\n") }
