package editor

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
)

func TestTheMenuOffersWhatApplies(t *testing.T) {
	d := newDesk(t)
	enabled := func() (labels []string) {
		for _, item := range d.menu().Items {
			if !item.Disabled && !item.IsSeparator {
				labels = append(labels, item.Label)
			}
		}
		return labels
	}
	if got := enabled(); !slices.Equal(got, []string{"Coller"}) {
		t.Errorf("when empty: %q", got)
	}
	d.write("one two")
	d.press("ctrl+shift+Left")
	if got := enabled(); !slices.Equal(got, []string{"Annuler", "Couper", "Copier", "Coller", "Tout sélectionner"}) {
		t.Errorf("with a selection: %q", got)
	}
}

func TestTheMenuOpensByMouseAndByKey(t *testing.T) {
	shown := false
	d := newDesk(t, func(c *Config) {
		c.ShowMenu = func(_ fyne.CanvasObject, _ fyne.Position, items ...*fyne.MenuItem) { shown = len(items) > 0 }
	})
	opened := func(how string) {
		t.Helper()
		if !shown {
			t.Fatalf("%s opened nothing", how)
		}
		shown = false
	}
	d.start("one two|")
	d.press("ctrl+shift+Left shift+F10")
	opened("Shift+F10")
	inside, outside := at(5, 0), at(1, 0)
	d.TappedSecondary(&inside)
	opened("a click")
	d.want("one |two^")
	d.TappedSecondary(&outside)
	d.want("o|ne two")
}
