package composer

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"orca/i18n"
)

// A paste that passes either of these becomes a chip.
const longPasteBytes, longPasteLines = 8 << 10, 100

// paste is a long text that the box shows as a short mark. The draft and the
// message hold the text itself, in the mark's place.
type paste struct {
	mark, text string
	label      string // of its chip
}

func (c *Composer) paste(pasted string) (handled bool) {
	if first, size := utf8.DecodeRuneInString(pasted); first == utf8.RuneError && size == 1 {
		pasted = "" // a PNG or a JPEG, from a program that gives its picture to whoever asks for text
	}
	lines := strings.Count(strings.TrimSuffix(pasted, "\n"), "\n") + 1
	if len(pasted) > longPasteBytes || lines > longPasteLines {
		c.editor.Insert(c.fold(pasted))
		return true
	}
	if pasted != "" {
		c.editor.Insert(pasted)
		c.CloseSuggestions()
	}
	// A file manager offers its files as text too.
	if pasted == "" || strings.HasPrefix(pasted, "/") || strings.HasPrefix(pasted, "file://") {
		c.Services.Paste(pasted)
	}
	return true
}

// fold returns a new mark for a text, one that the box doesn't hold already.
func (c *Composer) fold(text string) (mark string) {
	words, known, draft := c.kit.Words, c.pastes[c.summary.ID], c.editor.Text()
	for number := 1; ; number++ {
		name := words.Fill("composer.pasted", i18n.Args{"Number": strconv.Itoa(number)})
		mark = "[" + name + "]"
		if !strings.Contains(draft, mark) && !slices.ContainsFunc(known, func(p paste) bool { return p.mark == mark }) {
			c.pastes[c.summary.ID] = append(known, paste{mark, text, name + " · " + words.Size(int64(len(text)))})
			return mark
		}
	}
}

// unfolded returns what the box shows with each paste in place of its mark.
func (c *Composer) unfolded(shown string) string {
	var pairs []string
	for _, p := range c.pastes[c.summary.ID] {
		pairs = append(pairs, p.mark, p.text)
	}
	if pairs == nil {
		return shown
	}
	return strings.NewReplacer(pairs...).Replace(shown)
}

// folded returns what the box shows for a draft, and forgets the pastes that
// aren't in it. Where the marks wouldn't give the draft back, it forgets all.
func (c *Composer) folded(draft string) string {
	id, shown := c.summary.ID, draft
	c.pastes[id] = slices.DeleteFunc(c.pastes[id], func(p paste) bool {
		before, after, found := strings.Cut(shown, p.text)
		if found {
			shown = before + p.mark + after
		}
		return !found
	})
	if len(c.pastes[id]) == 0 || c.unfolded(shown) != draft {
		delete(c.pastes, id)
		return draft
	}
	return shown
}

// held returns the pastes whose marks are in the box. The others are kept for Undo.
func (c *Composer) held() []paste {
	known := c.pastes[c.summary.ID]
	if len(known) == 0 {
		return nil
	}
	shown := c.editor.Text()
	return slices.DeleteFunc(slices.Clone(known), func(p paste) bool { return !strings.Contains(shown, p.mark) })
}

func (c *Composer) replaceMark(mark, with string) {
	c.Focus()
	if at := strings.Index(c.editor.Text(), mark); at >= 0 {
		c.editor.Replace(at, at+len(mark), with)
	}
}

// eraseMark takes a whole mark for one Backspace.
func (c *Composer) eraseMark() (erased bool) {
	return slices.ContainsFunc(c.pastes[c.summary.ID], func(p paste) bool { return c.replaceBeforeCaret(p.mark, "") })
}

// replaceBeforeCaret replaces a text if it ends at the caret.
func (c *Composer) replaceBeforeCaret(old, with string) (replaced bool) {
	before, start := c.editor.BeforeCaret(len(old))
	if replaced = before == old && old != ""; replaced {
		c.editor.Replace(start, start+len(old), with)
	}
	return replaced
}
