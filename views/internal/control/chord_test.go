package control

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/i18n"
)

func TestChordsAreWordedAsTheSystemDoes(t *testing.T) {
	english, french := i18n.New("en"), i18n.New("fr")
	for want, got := range map[string]string{
		"Ctrl+Shift+Y": chord(english, fyne.KeyY, fyne.KeyModifierControl|fyne.KeyModifierShift, false),
		"⇧⌘Y":          chord(english, fyne.KeyY, fyne.KeyModifierSuper|fyne.KeyModifierShift, true),
		"Ctrl+Enter":   chord(english, fyne.KeyReturn, fyne.KeyModifierControl, false),
		"Esc":          chord(english, fyne.KeyEscape, 0, false),
		"Maj+Entrée":   chord(french, fyne.KeyReturn, fyne.KeyModifierShift, false),
		"Flèche haut":  chord(french, fyne.KeyUp, 0, false),
		"Flèche bas":   chord(french, fyne.KeyDown, 0, false),
		"Espace":       chord(french, fyne.KeySpace, 0, false),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
