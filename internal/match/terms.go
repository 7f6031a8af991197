package match

import (
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A text is words, and characters that stand alone: punctuation, symbols, and
// those of scripts with no spaces. A match can start at each, and each gives
// an index one term: itself and a little of what touches its end. So the terms
// of a query's word are prefixes of the terms of any text that has it, and an
// index needs no positions to tell pkg.Func from pkg and Func.
const (
	// LongestTerm is in bytes.
	LongestTerm = 16
	// The characters that a term takes after a word, and after one that stands alone.
	afterWord, afterLoner = 2, 1
	// mostTerms of a query narrow an index down as well as all would.
	mostTerms = 6
)

var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func inWord(r rune) bool {
	const firstUnspaced, longVowel = 0x0e00, 'ー'
	if r < utf8.RuneSelf {
		return isAlphanumeric(byte(r))
	}
	return (r < firstUnspaced || r != longVowel && !unicode.In(r, unspaced...)) && unicode.In(r, unicode.L, unicode.N, unicode.M)
}

func isBlank(c byte) bool { return c == ' ' || c == '\n' }

// startsAt reports whether a match of a word may start at an offset.
func (f folded) startsAt(offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(f.text[:offset])
	here, _ := utf8.DecodeRuneInString(f.text[offset:])
	_, hump := slices.BinarySearch(f.humps, offset)
	return hump || !inWord(before) || !inWord(here)
}

// termAt returns the term that a folded text starts with, and the length of
// its word or lone character.
func termAt(text string) (term string, length int) {
	more := afterWord
	if length = wordLength(text); length == 0 {
		_, length = utf8.DecodeRuneInString(text)
		more = afterLoner
		if next, _ := utf8.DecodeRuneInString(text[length:]); length == 1 && inWord(next) {
			more = 0 // or each bracket and dot would have a term for each letter
		}
	}
	end := length
	for ; more > 0 && end < len(text) && !isBlank(text[end]); more-- {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:min(end, LongestTerm)], length
}

func wordLength(text string) int {
	for i, r := range text {
		if r < utf8.RuneSelf && !isAlphanumeric(byte(r)) || r >= utf8.RuneSelf && !inWord(r) { // ASCII costs no call
			return i
		}
	}
	return len(text)
}

// termsOf yields the terms of a folded text by their offsets, apart from those of its humps.
func termsOf(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for offset := 0; offset < len(text); {
			if isBlank(text[offset]) {
				offset++
				continue
			}
			term, length := termAt(text[offset:])
			if !yield(offset, term) {
				return
			}
			offset += length
		}
	}
}

// Terms yields what an index must hold of some texts, with repeats.
func Terms(texts ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, text := range texts {
			f := fold(text)
			for _, term := range termsOf(f.text) {
				if !yield(term) {
					return
				}
			}
			for _, hump := range f.humps {
				if term, _ := termAt(f.text[hump:min(hump+2*LongestTerm, len(f.text))]); !yield(term) {
					return
				}
			}
		}
	}
}

// Prefixes returns, the longest first, the starts of some [Terms] of any texts
// that hold all of a [Words] query. Other texts may have them too.
func (q Query) Prefixes() []string {
	var prefixes []string
	for _, word := range q.words {
		covered := 0
		for offset, term := range termsOf(word) {
			if end := offset + len(term); end > covered {
				covered, prefixes = end, append(prefixes, term)
			}
		}
	}
	slices.SortStableFunc(prefixes, func(a, b string) int { return len(b) - len(a) })
	prefixes = slices.Compact(prefixes)
	return prefixes[:min(len(prefixes), mostTerms)]
}
