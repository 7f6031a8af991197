package control

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/i18n"
)

// The chords that answer a card. The window binds them and the card names them.
var (
	AllowChord = &desktop.CustomShortcut{KeyName: fyne.KeyY, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
	DenyChord  = &desktop.CustomShortcut{KeyName: fyne.KeyN, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
)

// IsEnter reports whether key is Return or the keypad's Enter.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

// Chord words a shortcut as this system's menus do: "Ctrl+Shift+Y" or "⇧⌘Y".
func Chord(words *i18n.Words, shortcut fyne.KeyboardShortcut) string {
	return chord(words, shortcut.Key(), shortcut.Mod(), runtime.GOOS == "darwin")
}

var modifierNames = []struct {
	modifier   fyne.KeyModifier
	name, sign string
}{
	{fyne.KeyModifierControl, "keyboard.control", "⌃"},
	{fyne.KeyModifierAlt, "keyboard.alt", "⌥"},
	{fyne.KeyModifierShift, "keyboard.shift", "⇧"},
	{fyne.KeyModifierSuper, "keyboard.super", "⌘"},
}

var keyNames = map[fyne.KeyName]string{
	fyne.KeyReturn: "keyboard.enter", fyne.KeyEscape: "keyboard.escape", fyne.KeyDelete: "keyboard.delete",
	fyne.KeyPageUp: "keyboard.pageUp", fyne.KeyPageDown: "keyboard.pageDown",
	fyne.KeyUp: "keyboard.up", fyne.KeyDown: "keyboard.down", fyne.KeySpace: "keyboard.space",
}

func chord(words *i18n.Words, key fyne.KeyName, modifiers fyne.KeyModifier, signs bool) string {
	var prefix []byte
	for _, held := range modifierNames {
		switch {
		case modifiers&held.modifier == 0:
		case signs:
			prefix = append(prefix, held.sign...)
		default:
			prefix = append(prefix, words.Text(held.name)+"+"...)
		}
	}
	if name, named := keyNames[key]; named {
		return string(prefix) + words.Text(name)
	}
	return string(prefix) + string(key)
}
