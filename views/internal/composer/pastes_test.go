package composer

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/views/internal/copying"
)

var longText = strings.Repeat("a line\r\n", 200)

func (r *rig) paste(text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	r.composer.editor.Paste()
}

func (r *rig) wantShown(want string) {
	r.t.Helper()
	if got := r.composer.editor.Text(); got != want {
		r.t.Fatalf("the box shows %.80q, want %.80q", got, want)
	}
}

func TestLongPasteIsAChipAndIsSentWhereItWasPasted(t *testing.T) {
	r := newRig(t)
	r.Type("Read ")
	r.paste(longText)
	r.Type(" now")
	r.wantShown("Read [Pasted text 1] now")
	r.wantChips("Pasted text 1 · 1.6 KB")

	draft := r.composer.Content()
	r.composer.Open(summary("two", chat.Idle), chat.Content{})
	r.wantChips()
	r.composer.Open(summary("one", chat.Idle), draft)
	r.wantShown("Read [Pasted text 1] now")
	r.enter("")
	r.wantSent("Read " + longText + " now")
	r.reply(nil)
	r.wantChips()
}

func TestPasteIsErasedUndoneAndSpelledOutWhole(t *testing.T) {
	r := newRig(t)
	r.paste(longText)
	r.Press(fyne.KeyBackspace)
	r.wantDraft("")
	r.wantChips()
	r.composer.editor.Undo()
	r.wantDraft(longText)
	r.ClickIn(r.composer.chips.all[0], 10, 10)
	r.wantShown(longText)
	r.wantChips()
}

func TestCutTakesALongPasteAndNotItsMark(t *testing.T) {
	r := newRig(t)
	r.Type("Read ")
	r.paste(longText)
	r.composer.editor.SelectAll()
	r.composer.editor.Cut()
	r.composer.Open(summary("two", chat.Idle), chat.Content{})
	r.composer.editor.Paste()
	r.wantDraft("Read " + longText)
}

func TestCutThatIsTooLargeSaysSoAndChangesNothing(t *testing.T) {
	r := newRig(t)
	r.paste(strings.Repeat("x", copying.MaxBytes+1))
	fyne.CurrentApp().Clipboard().SetContent("before")
	r.composer.editor.SelectAll()
	r.composer.editor.Cut()
	r.wantShown("[Pasted text 1]")
	if held := fyne.CurrentApp().Clipboard().Content(); held != "before" || len(r.told) != 1 || !strings.Contains(r.told[0], "15 MB") {
		t.Errorf("the clipboard holds %.20q, and the user was told %q", held, r.told)
	}
}

func TestOnlyAPasteThatMayBeNoTextAsksTheClipboardAgain(t *testing.T) {
	r := newRig(t)
	for _, text := range []string{"words @here", "", "\x89PNG\r\n", "/tmp/shot.png"} {
		r.paste(text)
	}
	if want := []string{"", "", "/tmp/shot.png"}; !slices.Equal(r.pasteAsked, want) {
		t.Errorf("asked after %q", r.pasteAsked)
	}
	r.wantDraft("words @here/tmp/shot.png")
}

func TestFoldingNeverChangesADraft(t *testing.T) {
	r := newRig(t)
	pieces := rapid.SampledFrom([]string{longText, longText + longText, "x", "a line\r\n", "[Pasted text 1]", "[Pasted text 2]"})
	rapid.Check(t, func(t *rapid.T) {
		r.composer.Open(summary("one", chat.Idle), chat.Content{})
		r.paste(longText)
		r.paste(longText + "x")
		draft := strings.Join(rapid.SliceOfN(pieces, 0, 4).Draw(t, "draft"), "")
		if got := r.composer.unfolded(r.composer.folded(draft)); got != draft {
			t.Fatalf("%d bytes came back as %d", len(draft), len(got))
		}
	})
}
