package control_test

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

func TestButtonIsPressedByClickEnterAndSpaceUnlessDisabled(t *testing.T) {
	w := controltest.New(t, "en")
	presses := 0
	button := control.NewButton(w.Kit, control.Primary, "Go", func() { presses++ })
	w.Fill(container.NewCenter(button), 200, 100)
	w.Canvas().FocusNext()

	for _, enabled := range []bool{true, false} {
		button.SetEnabled(enabled)
		w.Press(fyne.KeyReturn)
		w.Type(" x")
		w.Click("Go")
		if presses != 3 {
			t.Fatalf("enabled %v: %d presses in all, want 3", enabled, presses)
		}
	}
}

func TestButtonHandsOtherKeysToTheWindow(t *testing.T) {
	w := controltest.New(t, "en")
	w.Fill(control.NewButton(w.Kit, control.Outline, "Go", func() {}), 200, 100)
	var keys []fyne.KeyName
	w.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) { keys = append(keys, event.Name) })
	w.Canvas().FocusNext()

	w.Press(fyne.KeyReturn)
	w.Type(" ")
	w.Press(fyne.KeyEscape)
	if !slices.Equal(keys, []fyne.KeyName{fyne.KeyEscape}) {
		t.Errorf("the window got %v", keys)
	}
}
