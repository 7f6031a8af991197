package document_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"orca/views/internal/document"
)

func TestClicksSelectAWordThenALineAndShiftExtends(t *testing.T) {
	_, screen := show(t, document.Part{Plain: "alpha beta\ngamma\ndelta"})
	at := screen.Start("alpha").AddXY(12, 0)
	screen.ClickAt(at, 0)
	for _, want := range []string{"alpha", "alpha beta"} {
		if screen.ClickAt(at, 0); screen.Copied() != want {
			t.Errorf("got %q, want %q", screen.Copied(), want)
		}
	}
	screen.ClickAt(screen.Start("gamma").AddXY(300, 0), fyne.KeyModifierShift)
	if got := screen.Copied(); got != "alpha beta\ngamma" {
		t.Errorf("got %q", got)
	}
}

func TestADragThatEndsOutsideKeepsTheKeyboard(t *testing.T) {
	view, screen := show(t, document.Part{Plain: "alpha\nbeta"})
	canvas := fyne.CurrentApp().Driver().CanvasForObject(view)
	screen.Drag(screen.Start("alpha"), fyne.NewPos(10, 900))
	canvas.Unfocus() // as the driver does between MouseUp and DragEnd
	if view.DragEnd(); canvas.Focused() != view || screen.Copied() != "alpha\nbeta" {
		t.Errorf("%T has the keyboard, and %q is selected", canvas.Focused(), view.SelectedText())
	}
}

func TestCopiedMarkdownKeepsItsShape(t *testing.T) {
	view, screen := show(t, document.Part{Markdown: "# T\n**a** b\n\n2. c\n   - [x] d\n\nx|y\n-|-\n1|2\n\n```go\nf()\n```"})
	view.SelectAll()
	if got, want := screen.Copied(), "T\n\na b\n\n2. c\n  - [x] d\n\nx\ty\n1\t2\n\nf()"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALineOfAnyLengthIsCopiedExactly(t *testing.T) {
	view, screen := show(t)
	for _, unit := range []string{"w", "日本語", "a word ", "a - b # c > d 1. e    ", "[a]("} {
		line := strings.Repeat(unit, 100_000/len(unit)) + "z"
		for name, c := range map[string]struct {
			part document.Part
			want string
		}{
			"plain":       {document.Part{Plain: line}, line},
			"code":        {document.Part{Code: line}, line},
			"paragraph":   {document.Part{Markdown: line + "\n\nend"}, line + "\n\nend"},
			"fence":       {document.Part{Markdown: "```\n" + line + "\n```\nend"}, line + "\n\nend"},
			"listed code": {document.Part{Markdown: "- a\n  ```\n  " + line + "\n  ```\n\nend"}, line + "\n"},
		} {
			view.SetParts(c.part)
			view.SelectAll()
			if got := screen.Copied(); got != c.want && (name != "listed code" || !strings.Contains(got, c.want)) {
				t.Errorf("%s of %q: %d bytes were copied, with %d line breaks", name, unit, len(got), strings.Count(got, "\n"))
			}
		}
	}
}

func TestADragCopiesExactlyWhatLiesBetweenItsEnds(t *testing.T) {
	view, screen := show(t)
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching(`[a-z][a-z é<*]{0,30}`), 2, 12).Draw(t, "lines")
		view.SetParts(document.Part{Plain: strings.Join(lines, "\n")})
		first := rapid.IntRange(0, len(lines)-2).Draw(t, "first")
		last := rapid.IntRange(first+1, len(lines)-1).Draw(t, "last")
		from, to := fyne.NewPos(0, view.InView()[first].Box.Y+5), fyne.NewPos(550, view.InView()[last].Box.Y+5)
		if rapid.Bool().Draw(t, "backwards") {
			from, to = to, from
		}
		screen.ClickAt(fyne.NewPos(300, 399), 0) // or two drags from one place would be a double click
		screen.Drag(from, to)
		if got, want := screen.Copied(), strings.Join(lines[first:last+1], "\n"); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
