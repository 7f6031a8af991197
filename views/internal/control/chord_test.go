package control

import (
	"testing"

	"fyne.io/fyne/v2"
)

func TestChordsAreWordedAsTheSystemDoes(t *testing.T) {
	for want, got := range map[string]string{
		"Ctrl+Shift+Y": chord(fyne.KeyY, fyne.KeyModifierControl|fyne.KeyModifierShift, false),
		"⇧⌘Y":          chord(fyne.KeyY, fyne.KeyModifierSuper|fyne.KeyModifierShift, true),
		"Ctrl+Enter":   chord(fyne.KeyReturn, fyne.KeyModifierControl, false),
		"Esc":          chord(fyne.KeyEscape, 0, false),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
