package editor

import (
	"unicode"

	"fyne.io/fyne/v2"
)

// guard guesses whether an input method is composing. On macOS, GLFW reports the
// keys that an input method consumes as if they were ours, and the only sign of a
// composition is a printable key that no character follows. On X11 and Windows
// those keys never arrive.
//
// The guess errs towards holding a key back. It ends with a character, Enter,
// Escape, a click, or a Backspace for each key that went in.
type guard struct {
	keys      int  // in the composition
	converted bool // Space has asked for candidates
	carried   bool // the last key was a letter added to a composition
}

func (g *guard) composing() bool { return g.keys > 0 }

// holds notes a key, and reports whether it is the input method's.
func (g *guard) holds(key fyne.KeyName) bool {
	held := g.composing()
	if modifierKeys[key] {
		return held
	}
	g.carried = false
	switch {
	case len(key) == 1:
		g.carried = held && fyne.KeyA <= key && key <= fyne.KeyZ
		g.keys++
	case !held:
	case key == fyne.KeySpace:
		g.converted = true
	case g.converted && (key == fyne.KeyEscape || key == fyne.KeyBackspace):
		g.converted = false // back from the candidates to what was typed
	case key == fyne.KeyBackspace:
		g.keys--
	case key == fyne.KeyEscape || key == fyne.KeyReturn || key == fyne.KeyEnter:
		*g = guard{}
	}
	return held
}

// commit notes a character. The letter that commits a Korean syllable or a
// Japanese phrase also begins the next composition.
func (g *guard) commit(r rune) {
	switch {
	case g.carried && unicode.Is(unicode.Hangul, r):
		*g = guard{keys: 2, carried: true} // it may have taken the last consonant along
	case g.carried && r >= '\u2E80':
		*g = guard{keys: 1, carried: true}
	default:
		*g = guard{}
	}
}
