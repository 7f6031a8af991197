package app

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"orca/internal/settings"
)

func TestEditedSettingsApplyWithoutARestart(t *testing.T) {
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.do(func() { r.typeText("draft") })
	r.settings("\n\n\"theme\": 7,")
	r.awaitText("line 3")
	r.settings(`"language": "fr",`)
	r.await("French", func() bool { return r.says("Nouvelle discussion") && r.draft() == "draft" && !r.says("ligne 3") })
}

func TestChoiceInThePaletteIsStored(t *testing.T) {
	r := newRig(t)
	r.launch("", "Welcome")
	r.do(func() { r.chord(0, fyne.KeyK) })
	r.enter("Español")
	r.awaitText("Nuevo chat")
	if stored, err := settings.Load(r.profile); stored.Language != "es" || err != nil {
		t.Errorf("stored %q, %v", stored.Language, err)
	}
}
