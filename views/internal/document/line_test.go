package document

import (
	"image"
	"reflect"
	"testing"

	"orca/views/internal/control/controltest"
	"orca/views/internal/look"
	"orca/views/internal/paint"
)

func TestAnIconWithNoColourOfItsOwnIsSeen(t *testing.T) {
	w := controltest.New(t, "en")
	picture := func(icon paint.Icon) image.Image {
		view := NewView(w.Kit)
		view.SetLines([]Block{&Line{Icon: icon}})
		w.Fill(view, 100, 40)
		return w.Canvas().Capture()
	}
	if reflect.DeepEqual(picture(look.IconCheck), picture(look.IconWarning)) {
		t.Error("two icons look the same")
	}
}
