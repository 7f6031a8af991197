package document

import (
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// longestCompared is the length past which a line's words aren't compared.
const longestCompared = 1000

// changedWords returns the parts of a line that its twin doesn't have. It
// returns none for a line that was all but rewritten, where marks are noise.
func (p *Patch) changedWords(index int) []share {
	words, known := p.changed[index]
	if !known {
		if p.changed == nil || len(p.changed) > generation {
			p.changed = map[int][]share{}
		}
		words = p.compare(index)
		p.changed[index] = words
	}
	return words
}

func (p *Patch) compare(index int) []share {
	line := p.Lines[index]
	if line.twin == NoLine || max(len(line.Text), len(p.Lines[line.twin].Text)) > longestCompared {
		return nil
	}
	before, after := line.Text, p.Lines[line.twin].Text
	if line.Sign == Added {
		before, after = after, before
	}
	oldWords, oldStarts := wordsOf(before)
	newWords, newStarts := wordsOf(after)
	var changed []share
	common := len(before)
	for _, edit := range lcs.DiffLines(oldWords, newWords) {
		part := share{index, oldStarts[edit.Start], oldStarts[edit.End]}
		if common -= part.to - part.from; line.Sign == Added {
			part.from, part.to = newStarts[edit.ReplStart], newStarts[edit.ReplEnd]
		}
		switch last := len(changed) - 1; {
		case part.from == part.to:
		case last >= 0 && part.from-changed[last].to <= 1:
			changed[last].to = part.to
		default:
			changed = append(changed, part)
		}
	}
	if 2*common < min(len(before), len(after)) {
		return nil
	}
	return changed
}

// wordsOf cuts a line into names and single other characters, and says where
// each starts and the last ends. In scripts without spaces, each character is a word.
func wordsOf(line string) (words []string, starts []int) {
	const firstUnspaced = '\u2e80'
	inName := false
	for i, r := range line {
		naming := r == '_' || r < firstUnspaced && r != utf8.RuneError && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r))
		if !naming || !inName {
			starts = append(starts, i)
		}
		inName = naming
	}
	starts = append(starts, len(line))
	for i, end := range starts[1:] {
		words = append(words, line[starts[i]:end])
	}
	return words, starts
}
