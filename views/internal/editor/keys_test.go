package editor

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

func TestTheOwnerIsAskedFirst(t *testing.T) {
	d := newDesk(t)
	var asked []chord
	d.OnKey = func(key fyne.KeyName, modifiers fyne.KeyModifier) bool {
		asked = append(asked, chord{key, modifiers})
		return modifiers != shift
	}
	d.start("a|")
	d.press("Return shift+Return ctrl+BackSpace")
	d.want("a\n|")
	if want := []chord{{fyne.KeyReturn, 0}, {fyne.KeyReturn, shift}, {fyne.KeyBackspace, control}}; !slices.Equal(asked, want) {
		t.Errorf("asked about %v", asked)
	}
}

func TestUnusedKeysReachTheCanvas(t *testing.T) {
	d := newDesk(t)
	var got []string
	c := d.window.Canvas()
	c.SetOnTypedKey(func(event *fyne.KeyEvent) { got = append(got, string(event.Name)) })
	c.AddShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyK, Modifier: control}, func(fyne.Shortcut) { got = append(got, "palette") })
	c.AddShortcut(&fyne.ShortcutCopy{}, func(fyne.Shortcut) { got = append(got, "copy") })

	d.press("A")
	d.write("a")
	d.press("Left Escape ctrl+K")
	d.TypedShortcut(&fyne.ShortcutCopy{})
	d.SelectAll()
	d.TypedShortcut(&fyne.ShortcutCopy{})
	if !slices.Equal(got, []string{"Escape", "palette", "copy"}) {
		t.Errorf("the canvas got %v", got)
	}
	if d.AcceptsTab() {
		t.Error("Tab doesn't move the focus")
	}
}
