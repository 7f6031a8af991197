package editor

import "testing"

func TestTheCaretBlinksAndThenRests(t *testing.T) {
	d := newDesk(t)
	d.write("ab")
	if d.tick(); d.shows(d.config.Caret) {
		t.Error("it doesn't blink")
	}
	for ticks := 0; d.tick(); ticks++ {
		if ticks > blinkChanges {
			t.Fatal("it never rests")
		}
	}
	if !d.shows(d.config.Caret) {
		t.Error("it rests hidden")
	}
}
