package text

import (
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
)

func withoutSystemFonts() *Engine {
	e := NewEngine("en")
	e.system = func() []systemFont { return nil }
	return e
}

func firstCell(e *Engine, s string, style Style) cell {
	return e.Layout([]Span{{s, style}}, Options{}).Lines[0].cells[0]
}

func TestLatinNeverWaitsForTheSystemsFonts(t *testing.T) {
	e := NewEngine("ja")
	e.system = func() []systemFont {
		t.Error("the system's fonts were asked for")
		return nil
	}
	for _, style := range []Style{body, bold, code, {Size: 14, Italic: true}} {
		e.Width("Où est l’élève ? ¿Sí? — “−7” · … → ✓ ⌘⇧ ├── \x00\xff", style)
	}
}

func TestMissingFontsAreNoticedAndStillTakeRoom(t *testing.T) {
	e := withoutSystemFonts()
	if e.CanDraw("日本語") || !e.CanDraw("Français\n") {
		t.Error("CanDraw is wrong")
	}
	if e.Width("日本語", body) == 0 {
		t.Error("the text vanished")
	}
}

func TestOnlyAScriptWithNoFontAtAllIsReported(t *testing.T) {
	reports := func(e *Engine, s string) (reported bool) {
		e.OnNoCJKFont = func() { reported = true }
		e.Width(s, body)
		return reported
	}
	for s, want := range map[string]bool{"語": true, "か": true, "カ": true, "글": true, "Français": false, "שלום": false, "\ue000": false} {
		if got := reports(withoutSystemFonts(), s); got != want {
			t.Errorf("with no fonts, %q is reported: %v", s, got)
		}
	}
	e := NewEngine("en")
	needFonts(t, e, "語")
	if reports(e, "語\U0003134a") {
		t.Error("a rare character is taken for a missing font")
	}
}

func TestBoldIsHeavierInEveryScript(t *testing.T) {
	e := NewEngine("ja")
	for _, c := range []struct {
		text  string
		style Style
	}{{"Latin", body}, {"mono", code}, {"日本語", body}, {"한글", body}, {"שלום", body}} {
		t.Run(c.text, func(t *testing.T) {
			needFonts(t, e, c.text)
			heavy := c.style
			heavy.Bold = true
			if a, b := ink(drawn(e, 1, Span{c.text, c.style})), ink(drawn(e, 1, Span{c.text, heavy})); b < a*6/5 {
				t.Errorf("ink %d, and %d in bold", a, b)
			}
		})
	}
}

func TestHanFormsFollowTheLanguage(t *testing.T) {
	e := NewEngine("zh")
	if !slices.ContainsFunc(e.system(), func(f systemFont) bool { return f.Family == "notosanscjkjp" }) {
		t.Skip("Noto Sans CJK isn't installed")
	}
	form := func(language, s string) font.GID {
		e.SetLanguage(language)
		return firstCell(e, s, body).glyphs[0].id
	}
	chinese, japanese := form("zh", "直"), form("ja-JP", "直")
	if chinese == japanese {
		t.Error("both languages get one form")
	}
	if form("en", "直す") != japanese || form("en", "直接") != chinese {
		t.Error("a reader of English doesn't get the form that the text suggests")
	}
}
