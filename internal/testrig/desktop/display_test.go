package desktop

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"orca/internal/testrig/realagent"
)

func TestMain(m *testing.M) { os.Exit(realagent.Isolate(m.Run)) }

func TestEachDisplayHasItsOwnScreenAndClipboard(t *testing.T) {
	first, second := NewDisplay(t), NewDisplay(t)
	first.SetClipboard("old")
	first.SetClipboard(strings.Repeat("日本語\n", 100_000))
	if got := second.Clipboard(); got != "" {
		t.Errorf("the other clipboard holds %d bytes", len(got))
	}
	if got := first.AwaitColour(color.Black, image.Pt(1, 1)); got != image.Rect(0, 0, 1400, 900) {
		t.Errorf("an empty screen is black in %v", got)
	}
}
