package control_test

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

type tallButton struct{ *control.Button }

func (tallButton) HeightFor(float32) float32 { return 100 }

func TestOnlyThePartOfAColumnInViewTakesClicks(t *testing.T) {
	w := controltest.New(t, "en")
	column := control.NewColumn(w.Kit, 0)
	var blocks []control.Block
	var clicked []int
	for i := range 5 {
		blocks = append(blocks, tallButton{control.NewButton(w.Kit, control.Outline, "", func() { clicked = append(clicked, i) })})
	}
	column.SetBlocks(blocks)
	w.Fill(&fyne.Container{Objects: []fyne.CanvasObject{column}}, 200, 600)
	column.Move(fyne.NewPos(0, 200))
	column.Resize(fyne.NewSize(200, 100))
	column.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: -75}})
	for _, y := range []float32{-120, -20, 20, 80, 120, 220} {
		w.ClickIn(column, 50, y)
	}
	column.Reveal(blocks[4])
	w.ClickIn(column, 50, 20)
	if !slices.Equal(clicked, []int{1, 2, 4}) {
		t.Errorf("clicked %v", clicked)
	}
}
