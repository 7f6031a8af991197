package composer

import (
	"regexp"
	"strings"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/palette"
)

// longestWord is how far before the caret a command or a mention may begin.
const longestWord = 512

var (
	// A second slash makes it a path.
	commandBegun = regexp.MustCompile(`^/[^\s/]*$`)
	// An address such as a@b.org is no mention.
	mentionBegun = regexp.MustCompile(`(?:^|[^\w.+/-])(@(?:"[^"\n]*|[^\s"]*))$`)
)

// word is a command or a mention that ends at the caret.
type word struct {
	kind     wordKind
	from, to int
	query    string
	glued    bool // to the text before it
}

type wordKind int

const (
	noWord wordKind = iota
	commandWord
	mentionWord
)

// completion is the list that offers ends for the word being typed.
type completion struct {
	list *palette.Suggestions
	word word
	// dismissed is the word whose list Escape closed, which stays closed while the word grows.
	dismissed word
	// awaited says that the list is still that of an earlier word. Enter or
	// Tab is then kept in pressed until the right one is there, or the keyboard leaves.
	awaited bool
	pressed fyne.KeyName

	searching   map[string]bool // by folder
	discovering bool
}

// wordIn finds the word at the end of a text that starts at an offset of the draft.
func wordIn(before string, start int) word {
	end := start + len(before)
	if start == 0 && commandBegun.MatchString(before) {
		return word{kind: commandWord, to: end, query: before[1:]}
	}
	if !strings.Contains(before, "@") {
		return word{}
	}
	match := mentionBegun.FindStringSubmatchIndex(before)
	if match == nil {
		return word{}
	}
	at := match[2]
	return word{kind: mentionWord, from: start + at, to: end, query: strings.TrimPrefix(before[at+1:], `"`), glued: !endsInSpace(before[:at])}
}

func endsInSpace(s string) bool { return s == "" || strings.ContainsAny(s[len(s)-1:], " \t\n") }

// Suggestions returns the list of commands or files, for the owner to place above the composer.
func (c *Composer) Suggestions() *palette.Suggestions { return c.completion.list }

// CloseSuggestions closes that list, and reports whether it was open.
func (c *Composer) CloseSuggestions() (wasOpen bool) {
	s := &c.completion
	s.word, s.dismissed, s.awaited, s.pressed = word{}, word{}, false, ""
	c.editor.KeepsTab = false
	wasOpen = s.list.Close()
	c.updateCaution()
	return wasOpen
}

// suggest follows an edit by the user.
func (c *Composer) suggest() {
	s, typed := &c.completion, wordIn(c.editor.BeforeCaret(longestWord))
	if typed.kind != noWord && typed.kind == s.dismissed.kind && typed.from == s.dismissed.from {
		return
	}
	if typed.kind == noWord || typed.kind != s.word.kind {
		c.CloseSuggestions()
	}
	s.word, s.pressed, c.editor.KeepsTab = typed, "", typed.kind != noWord
	switch typed.kind {
	case commandWord:
		c.listCommands()
	case mentionWord:
		c.listFiles()
	case noWord:
	}
}

// completionKey reports whether a key was the list's.
func (c *Composer) completionKey(key fyne.KeyName) bool {
	s := &c.completion
	chosen, has := s.list.Chosen()
	switch enter := control.IsEnter(key); {
	case s.word.kind == noWord:
		return false
	case key == fyne.KeyEscape:
		dismissed := s.word
		wasOpen := c.CloseSuggestions()
		s.dismissed = dismissed
		return wasOpen
	case s.awaited && (enter || key == fyne.KeyTab):
		s.pressed = key
	case !has, enter && c.typedInFull(chosen):
		return false
	case key == fyne.KeyUp:
		s.list.Step(-1)
	case key == fyne.KeyDown:
		s.list.Step(1)
	case !enter && key != fyne.KeyTab:
		return false
	case chosen.Run != nil:
		chosen.Run()
	}
	return true
}

// complete replaces the word.
func (c *Composer) complete(with string) {
	c.Focus()
	c.editor.Replace(c.completion.word.from, c.completion.word.to, with)
}
