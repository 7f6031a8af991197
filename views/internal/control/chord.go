package control

import (
	"cmp"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// The chords that answer a card. The window binds them and the card names them.
var (
	AllowChord = &desktop.CustomShortcut{KeyName: fyne.KeyY, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
	DenyChord  = &desktop.CustomShortcut{KeyName: fyne.KeyN, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
)

// IsEnter reports whether key is Return or the keypad's Enter.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

// Chord words a shortcut as this system's menus do: "Ctrl+Shift+Y" or "⇧⌘Y".
func Chord(shortcut fyne.KeyboardShortcut) string {
	return chord(shortcut.Key(), shortcut.Mod(), runtime.GOOS == "darwin")
}

var modifierNames = []struct {
	modifier   fyne.KeyModifier
	word, sign string
}{
	{fyne.KeyModifierControl, "Ctrl+", "⌃"},
	{fyne.KeyModifierAlt, "Alt+", "⌥"},
	{fyne.KeyModifierShift, "Shift+", "⇧"},
	{fyne.KeyModifierSuper, "Super+", "⌘"},
}

var keyNames = map[fyne.KeyName]string{
	fyne.KeyReturn: "Enter", fyne.KeyEscape: "Esc", fyne.KeyPageUp: "PgUp", fyne.KeyPageDown: "PgDn",
}

func chord(key fyne.KeyName, modifiers fyne.KeyModifier, signs bool) string {
	var prefix []byte
	for _, name := range modifierNames {
		switch {
		case modifiers&name.modifier == 0:
		case signs:
			prefix = append(prefix, name.sign...)
		default:
			prefix = append(prefix, name.word...)
		}
	}
	return string(prefix) + cmp.Or(keyNames[key], string(key))
}
