package app

import (
	"runtime"
	"testing"

	"fyne.io/fyne/v2"
)

func TestWithoutAPortalAFolderIsTypedIn(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system has a dialog of its own")
	}
	r := newRig(t)
	r.launch("", "Not found")
	r.do(func() { r.chord(0, fyne.KeyO) })
	r.await("the picker", func() bool { return r.draft() == "" })
	r.enter(r.project)
	r.await("a composer", func() bool { return r.canvas().Overlays().Top() == nil && r.draft() == "" && r.says(r.project) })
}

func TestMissingEditorIsExplained(t *testing.T) {
	r := newRig(t)
	r.settings(`"editor": ["no-such-editor"],`)
	r.launch("", "Welcome")
	r.do(func() { r.chord(0, fyne.KeyComma) })
	r.press("Open settings.json")
	r.awaitText("can’t find your editor, no-such-editor")
}
