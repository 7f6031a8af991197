package control_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/text"
)

func TestLabelWrapsAndLineDoesNot(t *testing.T) {
	kit := controltest.New(t, "en").Kit
	const words = "one two three four five six"
	label, line := control.NewLabel(kit, words, kit.Body()), control.NewLine(kit, words, kit.Body())
	single := label.HeightFor(label.NaturalWidth())
	if single != 21 || label.HeightFor(60) <= single || line.HeightFor(60) != single {
		t.Errorf("heights: whole %v, wrapped %v, cut %v", single, label.HeightFor(60), line.HeightFor(60))
	}
}

func TestLabelCutsAHugeTextAndSaysSo(t *testing.T) {
	kit := controltest.New(t, "en").Kit
	shown := control.NewLabel(kit, strings.Repeat("é", 1<<20), kit.Body()).Text()
	if len(shown) > text.MaxParagraph+len("…") || !strings.HasSuffix(shown, "…") || !utf8.ValidString(shown) {
		t.Errorf("shows %d bytes, ending in %q", len(shown), shown[len(shown)-8:])
	}
}
