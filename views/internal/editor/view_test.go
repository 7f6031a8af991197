package editor

import (
	"image/color"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

// caretPlace returns the row of the view that has the caret, if one does.
func (d *desk) caretPlace() (index int, inView bool) {
	r := d.rows.at(d.view.top)
	for i := range d.capacity() {
		if r.start == d.caretRow().start {
			return i, true
		}
		r, _ = d.rows.step(r, 1)
	}
	return 0, false
}

// shows reports whether a colour is on the screen.
func (d *desk) shows(c color.NRGBA) bool {
	img := d.window.Canvas().Capture()
	for y := range int(d.Size().Height) {
		for x := range int(d.Size().Width) {
			if color.NRGBAModel.Convert(img.At(x, y)) == c {
				return true
			}
		}
	}
	return false
}

func TestItGrowsToMaxLinesAndThenScrolls(t *testing.T) {
	d := newDesk(t, func(c *Config) { c.MinLines = 2 })
	for _, rows := range []float32{2, 3, 4, 4, 4} {
		d.write("x\n")
		if got := d.Size().Height; got != rows*21 {
			t.Errorf("height %v, want %v rows", got, rows)
		}
	}
	if index, _ := d.caretPlace(); index != 3 || d.view.thumb.Height == 0 {
		t.Errorf("the caret is on row %d, and the thumb is %v", index, d.view.thumb)
	}
	d.press("BackSpace BackSpace BackSpace BackSpace BackSpace BackSpace")
	if d.Size().Height != 3*21 || d.view.top != 0 || d.view.thumb.Height != 0 {
		t.Errorf("height %v, scrolled to %d", d.Size().Height, d.view.top)
	}
}

func TestHeightDependsOnTheWidthAskedAbout(t *testing.T) {
	d := newDesk(t)
	d.SetText("three short words")
	if narrow, wide := d.HeightFor(6*column+gutter), d.HeightFor(400); narrow != 63 || wide != 21 {
		t.Errorf("heights %v and %v", narrow, wide)
	}
}

func TestTheWheelLeavesTheCaretUntilTheNextKey(t *testing.T) {
	d := newDesk(t)
	d.SetText(strings.Repeat("x\n", 20))
	d.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: 10 * 21}})
	if _, inView := d.caretPlace(); inView || d.view.top != 2*7 {
		t.Errorf("scrolled to %d", d.view.top)
	}
	d.write("y")
	if _, inView := d.caretPlace(); !inView {
		t.Error("the caret stayed out of view")
	}
}

func TestASingleLineScrollsSidewaysToItsCaret(t *testing.T) {
	d := newDesk(t, singleLine)
	for _, length := range []int{100, 5000} {
		d.SetText(strings.Repeat("x", length))
		if x := d.caretRow().x(length) - d.view.left; d.view.left == 0 || x > d.Size().Width || !d.shows(d.config.Caret) {
			t.Errorf("the caret is at %v", x)
		}
		if d.press("Home"); d.view.left != 0 || d.view.top != 0 {
			t.Errorf("still scrolled by %v", d.view.left)
		}
	}
}

func TestPlaceholderSelectionAndCaretShowWhenTheyShould(t *testing.T) {
	d := newDesk(t)
	check := func(when string, placeholder, selection, caret bool) {
		t.Helper()
		if d.shows(d.config.Muted) != placeholder || d.shows(d.config.Selection) != selection || d.shows(d.config.Caret) != caret {
			t.Errorf("wrong %s", when)
		}
	}
	d.SetPlaceholder("██")
	check("when empty", true, false, true)
	d.write("a")
	check("after typing", false, false, true)
	d.SelectAll()
	check("with a selection", false, true, false)
	d.press("End")
	d.window.Canvas().Unfocus()
	check("without the focus", false, false, false)
}
