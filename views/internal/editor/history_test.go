package editor

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestUndoTakesBackAWordAtATime(t *testing.T) {
	d := newDesk(t)
	d.write("one two")
	d.Insert(" pasted")
	d.press("BackSpace BackSpace Home")
	d.write("a")
	for _, want := range []string{"|one two past", "one two pasted|", "one two|", "one |", "|", "|"} {
		d.Undo()
		d.want(want)
	}
	d.press("ctrl+shift+Z ctrl+shift+Z")
	d.want("one two|")
	d.write("!")
	d.Redo()
	d.want("one two!|")
}

func TestUndoRestoresAReplacedSelection(t *testing.T) {
	d := newDesk(t)
	d.start("one two|")
	d.press("ctrl+shift+Left")
	d.write("new")
	d.Undo()
	d.want("one |two^")
}

func TestSetTextForgetsTheOtherDraft(t *testing.T) {
	d := newDesk(t)
	d.write("first")
	d.SetText("second")
	d.Undo()
	d.want("second|")
}

func TestHistoryIsBounded(t *testing.T) {
	var h history
	for range 2 * maxSteps {
		h.record(step{inserted: "x"})
	}
	if len(h.steps) != maxSteps {
		t.Errorf("%d steps", len(h.steps))
	}
	huge := strings.Repeat("x", maxHistoryBytes/2+1)
	h.record(step{inserted: huge, removed: huge})
	if len(h.steps) != 1 || !h.canUndo() {
		t.Errorf("%d steps", len(h.steps))
	}
}

var pieces = rapid.SampledFrom([]string{
	"a", "word ", " ", "\n", "\r\n", "\r", "\t", "\x00", "\xff", "\u0301", "日本語", "שלום ", family, "🇯🇵",
	strings.Repeat("long", 12), strings.Repeat("several words ", 90),
})

func TestAnyEditingCanBeUndoneAndRedone(t *testing.T) {
	keys := rapid.SampledFrom(strings.Fields(`Left Right Up Down Home End Prior Next ctrl+Left ctrl+Right ctrl+Up ctrl+Down
		shift+Left shift+Up shift+End ctrl+shift+Right BackSpace Delete ctrl+BackSpace ctrl+Delete ctrl+shift+BackSpace Return`))
	d := newDesk(t)
	rapid.Check(t, func(t *rapid.T) {
		first := pieces.Draw(t, "first")
		d.SetText(first)
		seen := map[string]bool{first: true}
		replaces := func(t *rapid.T, with string, do func(string)) {
			before := d.Text()
			from, to := d.selection.bounds()
			if do(with); d.Text() != before[:from]+with+before[to:] {
				t.Fatalf("%+q became %+q", before, d.Text())
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"insert": func(t *rapid.T) { replaces(t, pieces.Draw(t, "piece"), d.Insert) },
			"type":   func(t *rapid.T) { replaces(t, rapid.SampledFrom([]string{"a", " ", "é"}).Draw(t, "rune"), d.write) },
			"press":  func(t *rapid.T) { d.press(keys.Draw(t, "key")) },
			"undo": func(t *rapid.T) {
				if d.Undo(); !seen[d.Text()] {
					t.Fatalf("undo made up %+q", d.Text())
				}
			},
			"": func(t *rapid.T) {
				seen[d.Text()], d.timers = true, nil
				if _, ok := d.caretPlace(); !ok {
					t.Fatalf("the caret at %d is out of view", d.selection.caret)
				}
			},
		})
		last, steps := d.Text(), 0
		for ; d.history.canUndo(); steps++ {
			d.Undo()
		}
		if d.Text() != first {
			t.Fatalf("undone to %+q", d.Text())
		}
		for range steps {
			d.Redo()
		}
		if d.Text() != last {
			t.Fatalf("redone to %+q, want %+q", d.Text(), last)
		}
	})
}
