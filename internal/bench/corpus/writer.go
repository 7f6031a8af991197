package corpus

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"strings"
)

// Language is that of prose.
type Language bool

// The languages. Each CJK text is in one of the three.
const (
	English Language = false
	CJK     Language = true
)

// Writer makes texts. Each has at least the bytes asked for, and ends with its line or sentence.
type Writer struct {
	*Corpus
	random *rand.Rand
}

// Writer returns one that makes the same texts for the same seed.
func (c *Corpus) Writer(seed uint64) *Writer { return &Writer{c, rand.New(rand.NewPCG(seed, 0))} }

func repeat(bytes int, piece func() string) string {
	var text strings.Builder
	for text.Len() < bytes {
		text.WriteString(piece())
	}
	return text.String()
}

// Path is a source file's, relative to its project.
func (w *Writer) Path() string { return pick(w.random, w.files).path }

var identifier = regexp.MustCompile(`[A-Za-z]\w{5,}`)

// Identifier is a name from the code.
func (w *Writer) Identifier() string {
	for {
		if name := identifier.FindString(pick(w.random, pick(w.random, w.files).lines)); name != "" {
			return name
		}
	}
}

// Title is a chat's name.
func (w *Writer) Title(language Language) string {
	title := []rune(w.Prose(40, language))
	return strings.TrimSpace(string(title[:min(len(title), 16+w.random.IntN(24))]))
}

// Prose is one paragraph.
func (w *Writer) Prose(bytes int, language Language) string {
	if language == English {
		next := w.random.IntN(len(w.sentences))
		return strings.TrimSpace(repeat(bytes, func() string {
			next++
			return w.sentences[next%len(w.sentences)]
		}))
	}
	which := w.random.IntN(len(w.cjk))
	stop := [...]string{inChinese: "。", inJapanese: "。", inKorean: ". "}[which]
	return repeat(bytes, func() string {
		return strings.TrimSpace(repeat(30+w.random.IntN(90), func() string { return zipf(w.random, w.cjk[which]) })) + stop
	})
}

// Reply is Markdown: paragraphs, headings, lists, tables and code.
func (w *Writer) Reply(bytes int, language Language) string {
	prose := func(bytes int) string { return w.Prose(1+w.random.IntN(bytes), language) }
	return repeat(bytes, func() string {
		switch n := w.random.IntN(20); {
		case n < 10:
			return fmt.Sprintf("%s `%s` %s\n\n", prose(200), w.Identifier(), prose(200))
		case n < 12:
			return "## " + w.Title(language) + "\n\n"
		case n < 16:
			return repeat(300, func() string { return fmt.Sprintf("- **%s**: %s\n", w.Identifier(), prose(80)) }) + "\n"
		case n < 17:
			return "| File | Change |\n| --- | --- |\n" + repeat(300, func() string { return fmt.Sprintf("| `%s` | %s |\n", w.Path(), w.Title(language)) }) + "\n"
		default:
			return "```go\n" + strings.ReplaceAll(w.Code(100+w.random.IntN(700)), "```", "") + "```\n\n"
		}
	})
}

// lines returns consecutive lines from somewhere in a file, and goes on in another.
func (w *Writer) lines() func() string {
	var rest []string
	return func() (line string) {
		if len(rest) == 0 {
			rest = pick(w.random, w.files).lines
			rest = rest[w.random.IntN(len(rest)/2):]
		}
		line, rest = rest[0], rest[1:]
		return line
	}
}

// Code is Go.
func (w *Writer) Code(bytes int) string { return repeat(bytes, w.lines()) }

// Patch is the hunks of a unified diff.
func (w *Writer) Patch(bytes int) string {
	next, at := w.lines(), 1
	marked := func(mark string, count int) (lines string) {
		for range count {
			lines += mark + next()
		}
		return lines
	}
	return repeat(bytes, func() string {
		removed, added := w.random.IntN(6), 1+w.random.IntN(14)
		at += 20 + w.random.IntN(100)
		return fmt.Sprintf("@@ -%d,%d +%d,%d @@\n", at, removed+6, at, added+6) + marked(" ", 3) + marked("-", removed) + marked("+", added) + marked(" ", 3)
	})
}

// Matches is what grep prints.
func (w *Writer) Matches(bytes int) string {
	return repeat(bytes, func() string {
		f := pick(w.random, w.files)
		return repeat(w.random.IntN(400), func() string {
			n := w.random.IntN(len(f.lines))
			return fmt.Sprintf("%s:%d:%s", f.path, n+1, f.lines[n])
		})
	})
}

// Log is what a command prints: test results in colour, commits, or a server's log, with numbers and hashes that never recur.
func (w *Writer) Log(bytes int) string {
	style, names := w.random.IntN(4), []string{w.Identifier(), w.Identifier(), w.Identifier(), w.Identifier()}
	return repeat(bytes, func() string {
		switch style {
		case 0:
			return fmt.Sprintf("\x1b[32mok\x1b[0m  \t%s\t%.3fs\n", path.Dir(w.Path()), w.random.ExpFloat64())
		case 1:
			name := "Test" + pick(w.random, names) + "/" + w.Identifier()
			return fmt.Sprintf("=== RUN   %s\n--- PASS: %[1]s (%.2fs)\n", name, w.random.ExpFloat64()/10)
		case 2:
			return fmt.Sprintf("%07x %s: %s\n", w.random.Uint32()>>4, path.Dir(w.Path()), w.Prose(1, English))
		default:
			return fmt.Sprintf("14:%02d:%06.3f INFO %s request=%016x status=200 bytes=%d\n",
				w.random.IntN(60), w.random.Float64()*60, pick(w.random, names), w.random.Uint64(), w.random.IntN(90000))
		}
	})
}
