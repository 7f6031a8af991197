package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/views/internal/preferences"
)

func TestSettingsChangeTheirOwnLookAndKeepTheirPlace(t *testing.T) {
	r := newRig(t, idle("a"))
	r.typeText("draft")
	r.run("Settings…")
	for range 3 {
		r.Canvas().FocusNext()
	}
	place, light := r.content.preferences.Place(), settingsIn("fr")
	light.Dark = false
	r.content.SetSettings(light)
	r.answer()
	if !r.content.inSettings() || r.content.kit.Colors.Dark || r.content.preferences.Place() != place || place == (preferences.Place{}) {
		t.Fatalf("open: %t, dark: %t", r.content.inSettings(), r.content.kit.Colors.Dark)
	}
	r.key(fyne.KeyReturn)
	r.wantAsked("theme dark")
	r.key(fyne.KeyEscape)
	r.wantComposer("a", "draft")
}

func TestNoKeyReachesTheChatBeneathTheSettings(t *testing.T) {
	r := newRig(t, idle("a"))
	r.chord(mod, fyne.KeyComma)
	r.typeText("x")
	r.chord(mod, fyne.KeyN)
	r.chord(fyne.KeyModifierControl, fyne.KeyTab)
	r.chord(mod, fyne.KeyMinus)
	r.chord(mod, fyne.KeyW)
	r.wantAsked("probe claude", "probe demo", "zoom -1")
	r.wantComposer("a", "")
}
