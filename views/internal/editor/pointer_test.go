package editor

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

func at(columns, rows float32) fyne.PointEvent {
	return fyne.PointEvent{Position: fyne.NewPos(columns*column, rows*21+10)}
}

func (d *desk) down(columns, rows float32) {
	d.MouseDown(&desktop.MouseEvent{PointEvent: at(columns, rows), Button: desktop.MouseButtonPrimary})
}

func (d *desk) click(columns, rows float32) {
	d.down(columns, rows)
	d.MouseUp(&desktop.MouseEvent{})
}

func (d *desk) drag(columns, rows float32) { d.Dragged(&fyne.DragEvent{PointEvent: at(columns, rows)}) }

func TestClicksSelectAPlaceAWordAndALine(t *testing.T) {
	d := newDesk(t)
	d.window.Canvas().Unfocus()
	d.SetText("one two three\nfour")
	for _, want := range []string{"one two| three\nfour", "one ^two| three\nfour", "^one two three\n|four"} {
		d.click(6.8, 0)
		d.want(want)
	}
	d.tick()
	d.click(1, 1)
	d.want("one two three\nf|our")
	d.click(6.8, 0)
	d.MouseDown(&desktop.MouseEvent{PointEvent: at(2, 1), Button: desktop.MouseButtonPrimary, Modifier: shift})
	d.want("one two^ three\nfo|ur")
	if d.window.Canvas().Focused() != d.Editor {
		t.Error("a click didn't take the focus")
	}
}

func TestADragAfterADoubleClickTakesWholeWords(t *testing.T) {
	d := newDesk(t)
	d.SetText("one two three")
	d.click(5, 0)
	d.down(5, 0)
	d.drag(9, 0)
	d.want("one ^two three|")
	d.drag(1, 0)
	d.want("|one two^ three")
}

func TestAClickPastAWrappedRowStaysOnIt(t *testing.T) {
	d := newDesk(t)
	d.SetText("the first row wraps here")
	d.click(20.5, 0)
	if index, _ := d.caretPlace(); index != 0 {
		t.Errorf("the caret is on row %d", index)
	}
}

func TestHoldingADragPastTheEdgeScrolls(t *testing.T) {
	d := newDesk(t)
	d.start("|" + strings.Repeat("x\n", 30) + "end")
	d.down(0, 0)
	d.drag(9, 4)
	d.tick()
	d.DragEnd()
	held := d.SelectedText()
	if d.tick(); d.SelectedText() != held || held != "x\nx\nx\nx\nx\nx" {
		t.Errorf("selected %q, and then %q", held, d.SelectedText())
	}

	d.down(0, 0)
	d.drag(9, 4)
	for range 40 {
		d.tick()
	}
	if !strings.HasSuffix(d.SelectedText(), "end") || d.pointer.scrolling {
		t.Errorf("selected %q", d.SelectedText())
	}
}

func TestADragThatEndsOutsideKeepsTheFocus(t *testing.T) {
	d := newDesk(t)
	d.down(0, 0)
	d.drag(0, 9)
	d.window.Canvas().Unfocus() // as Fyne's window does on the release
	if d.DragEnd(); d.window.Canvas().Focused() != d.Editor {
		t.Error("the focus is gone")
	}
}

func TestTheThumbDragsThroughTheText(t *testing.T) {
	d := newDesk(t)
	d.start("|" + strings.Repeat("x\n", 1000))
	d.down(20.5, 0)
	d.drag(20.5, 9)
	if d.view.top != 2*997 || d.selection != caretAt(0) {
		t.Errorf("scrolled to %d with the selection %v", d.view.top, d.selection)
	}
}
