package composer

import (
	"path"
	"strings"
	"time"
	"unicode"

	"orca/chat"
	"orca/views/internal/look"
	"orca/views/internal/palette"
)

// searchAgain is the pause before a folder that is being listed anew is searched once more.
const searchAgain = 300 * time.Millisecond

// listFiles keeps the last list on show until the next has come.
func (c *Composer) listFiles() {
	s := &c.completion
	if s.awaited = true; s.list.HeightFor(0) == 0 {
		s.list.Set(nil, c.kit.Words.Text("composer.searching"))
	}
	c.search()
}

// search has one question about a folder on its way at most, so fast typing
// builds no backlog, and a slow folder holds up no other.
func (c *Composer) search() {
	s, query, dir := &c.completion, c.completion.word.query, c.summary.Dir
	if s.searching[dir] || s.word.kind != mentionWord {
		return
	}
	s.searching[dir] = true
	c.Services.Files(query, func(found chat.Files) {
		if delete(s.searching, dir); s.word.kind != mentionWord || s.word.query != query || c.summary.Dir != dir {
			c.search()
			return
		}
		c.showFiles(found)
		if found.Stale && c.kit.Post != nil {
			time.AfterFunc(searchAgain, func() { c.kit.Post(c.search) })
		}
	})
}

func (c *Composer) showFiles(found chat.Files) {
	s, entries := &c.completion, make([]palette.Entry, len(found.Paths))
	for i, file := range found.Paths {
		parent, _ := path.Split(strings.TrimSuffix(file, "/"))
		entries[i] = palette.Entry{Icon: look.IconFile, Title: file[len(parent):], Detail: parent, Run: func() { c.completeFile(file) }}
		if strings.HasSuffix(file, "/") {
			entries[i].Icon = look.IconFolder
		}
	}
	empty := "composer.noFiles"
	if found.Partial {
		empty = "composer.noFilesSoFar"
	}
	s.list.Set(entries, c.kit.Words.Text(empty))
	pressed := s.pressed
	if s.awaited, s.pressed = false, ""; pressed != "" {
		c.key(pressed, 0)
	}
}

// completeFile leaves a folder open for a name within it, unless it was picked twice.
func (c *Composer) completeFile(file string) {
	typed := c.completion.word
	with := mention(file) + " "
	if strings.HasSuffix(file, "/") && file != typed.query {
		with = strings.TrimSuffix(mention(file), `"`)
	}
	if typed.glued {
		with = " " + with
	}
	c.complete(with)
}

// mention quotes a path that wouldn't be read as one word.
func mention(file string) string {
	if strings.ContainsFunc(file, unicode.IsSpace) {
		return `@"` + file + `"`
	}
	return "@" + file
}
