package document

import (
	"sort"
	"strings"

	"orca/views/internal/markdown"
	"orca/views/internal/text"
)

const (
	blockGap, itemGap, headingGap = 10, 4, 18
	// slack is how many more offsets than bytes of source a section has.
	slack        = 16
	keptSections = 128
)

// Markdown is a block of Markdown that may still be growing. A section's
// offsets start where its source does, so no section needs another parsed.
type Markdown struct {
	style    text.Style
	stream   markdown.Stream
	sections map[int]section
	// slides outlive the blocks of a section that is still growing.
	slides map[[2]int]*slide
}

type section struct {
	markdown.Section
	block Block
	table *table // the one that the section ends with
}

// NewMarkdown returns an empty block whose ordinary text has that style.
func NewMarkdown(style text.Style) *Markdown {
	return &Markdown{style: style, sections: map[int]section{}, slides: map[[2]int]*slide{}}
}

// Set replaces the source. Growth costs the length of what is new. Any Stack
// that holds the block must be made again.
func (m *Markdown) Set(source string, moreToCome bool) *Markdown {
	if !m.stream.Set(source, moreToCome) {
		clear(m.sections)
	}
	return m
}

func (m *Markdown) size() int { return max(m.start(m.stream.Len()), 1) }

// start returns the first offset of section i.
func (m *Markdown) start(i int) int {
	switch i {
	case 0:
		return 0
	case m.stream.Len():
		return len(m.stream.Source()) + i*slack
	default:
		return m.stream.Section(i).Start + i*slack
	}
}

func (m *Markdown) sectionAt(offset int) int {
	return sort.Search(m.stream.Len(), func(i int) bool { return m.start(i+1) > offset })
}

func (m *Markdown) row(s *sheet, offset int, width float32) *row {
	if m.stream.Len() == 0 {
		return space(1).row(s, 0, width)
	}
	i := m.sectionAt(offset)
	block, start := m.section(i).block, m.start(i)
	r := block.row(s, min(offset-start, block.size()-1), width)
	if r.to == block.size() {
		r.to = m.start(i+1) - start
	}
	return r.rebase(start)
}

func (m *Markdown) write(out *strings.Builder, from, to int) {
	for i := m.sectionAt(from); i < m.stream.Len() && m.start(i) < to; i++ {
		section, end := m.section(i), to-m.start(i)
		if section.Cut {
			end = min(end, section.block.size()-1) // the last offset is a line break
		}
		section.block.write(out, from-m.start(i), end)
	}
}

func (m *Markdown) section(i int) section {
	current := m.stream.Section(i)
	if kept, found := m.sections[i]; found && kept.Section == current {
		return kept
	}
	built := m.build(i, m.stream.Blocks(i))
	if built.block.size() > current.End-current.Start+slack {
		built.block = Literal(m.stream.Source()[current.Start:current.End], m.style)
	}
	if len(m.sections) >= keptSections {
		clear(m.sections)
	}
	m.sections[i] = built
	return built
}

func (m *Markdown) build(i int, parsed []markdown.Block) section {
	built := section{Section: m.stream.Section(i)}
	var blocks []Block
	for j, source := range parsed {
		if source.Kind == markdown.Table && len(source.Rows) == 0 {
			continue
		}
		block := m.leaf(source, [2]int{i, j})
		built.table, _ = block.(*table)
		if built.table != nil && j == 0 && built.Headless() && !m.stream.Section(built.Lead).Headless() {
			if lead := m.section(built.Lead).table; lead != nil {
				built.table.lead = lead
			}
		}
		gap := gapAbove(parsed, j, built.Joined)
		if i == 0 && j == 0 {
			gap = 0
		}
		blocks = append(blocks, nest(block, source.Nests, gap, m.style))
	}
	if blocks == nil {
		blocks = []Block{space(itemGap)}
	}
	built.block = Stack(blocks...)
	return built
}

func (m *Markdown) leaf(source markdown.Block, place [2]int) Block {
	style := m.style
	switch source.Kind {
	case markdown.Code:
		return listing(source.Text, source.Language, m.slide(place))
	case markdown.Table:
		return newTable(source, style, m.slide(place))
	case markdown.Rule:
		return Inset(ruled{space(0)}, Margins{Top: 6, Bottom: 6})
	case markdown.Heading:
		style.Bold = true
		style.Size += [...]float32{6, 3, 1, 0, 0, 0}[source.Level-1]
	default:
	}
	return &prose{source.Inline, style}
}

func (m *Markdown) slide(place [2]int) *slide {
	if m.slides[place] == nil {
		m.slides[place] = &slide{}
	}
	return m.slides[place]
}

func gapAbove(blocks []markdown.Block, i int, joined bool) float32 {
	listed := func(b markdown.Block) bool { return len(b.Nests) > 0 && !b.Nests[len(b.Nests)-1].Quote }
	block := blocks[i]
	item := listed(block) && block.Nests[len(block.Nests)-1].Opens
	switch {
	case item && (i == 0 && joined || i > 0 && listed(blocks[i-1]) && blocks[i-1].Kind == markdown.Paragraph):
		return itemGap
	case i == 0 && joined:
		return 0
	case block.Kind == markdown.Heading:
		return headingGap
	default:
		return blockGap
	}
}
