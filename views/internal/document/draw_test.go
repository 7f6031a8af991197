package document

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/views/internal/text"
)

func TestANameStandsByItsButtonAndInsideTheView(t *testing.T) {
	for button, want := range map[fyne.Position]fyne.Position{
		{X: 200, Y: 100}: {X: 160, Y: 76},
		{X: 200, Y: 10}:  {X: 160, Y: 34},
		{X: 0, Y: 100}:   {X: 4, Y: 76},
		{X: 380, Y: 100}: {X: 296, Y: 76},
	} {
		got := nextTo(text.Box{X: button.X, Y: button.Y, Width: 20, Height: 20}, text.Box{Width: 100, Height: 20}, fyne.NewSize(400, 300))
		if fyne.NewPos(got.X, got.Y) != want {
			t.Errorf("the name of the button at %v is at %v, want %v", button, got, want)
		}
	}
}
