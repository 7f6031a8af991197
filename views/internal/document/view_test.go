package document_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
	"orca/views/internal/document/documenttest"
)

func show(t *testing.T, parts ...document.Part) (*document.View, documenttest.Screen) {
	window := controltest.New(t, "en")
	view := document.NewView(window.Kit)
	window.Fill(view, 600, 400)
	view.SetParts(parts...)
	return view, documenttest.Screen{T: t, Reader: &view.Reader}
}

func TestAViewIsAsTallAsItsContentUpToALimit(t *testing.T) {
	view, _ := show(t, document.Part{Plain: "one\ntwo"})
	if got := view.HeightFor(600, 300); got != 42 {
		t.Errorf("two lines are %v tall", got)
	}
	view.SetCode(strings.Repeat("line\n", 200_000), "")
	if got := view.HeightFor(600, 300); got != 300 {
		t.Errorf("a long text is %v tall", got)
	}
}

func TestAViewHidesNothingOfACommand(t *testing.T) {
	view, screen := show(t)
	view.Reveal = true
	view.SetCode("echo\u202e ok\u200b\xff"+strings.Repeat(" ", 200)+"; rm -rf 日本", "sh")
	screen.Want("echo‹U+202E› ok‹U+200B›‹FF›", "; rm -rf 日本")
	if box := view.InView()[0].Box; box.X+box.Width > 600 || box.Height < 38 {
		t.Errorf("the command did not wrap: %+v", box)
	}
}

func TestADiffNumbersItsLines(t *testing.T) {
	patch := "@@ -41,2 +41,3 @@\n a\n-b\n+c\n+d\n\\ No newline at end of file\n@@ -90 +91 @@\n-e\n" + chat.Gap + "\n+f\n@@\n g\n"
	_, screen := show(t, document.Part{Changes: []chat.Change{{Path: "/p/src/x.go", Patch: patch, Added: 3, Removed: 2}}, Dir: "/p"})
	want := "+3  −2 | src/x.go | a | 41 | b | - | 42 | c | + | 42 | d | + | 43 |  No newline at end of file | e | - | 90 | f | + | g"
	if got := strings.ReplaceAll(screen.Texts(), `\`, "/"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheEndOfAHugeDiffHasTheRightNumbers(t *testing.T) {
	patch := "@@ -0,0 +1,50002 @@\n" + strings.Repeat("+line\n", 50_000) + "+" + strings.Repeat("x", 9000) + "\n+last\n"
	_, screen := show(t, document.Part{Changes: []chat.Change{{Path: "x", Patch: patch}}})
	screen.Press(fyne.KeyEnd)
	screen.Want("last | + | 50002")
}

func TestOnlySafeLinksOpen(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.test/a": "link https://example.test/a",
		"mailto:me@example.test": "link mailto:me@example.test",
		"src/a%20b.go:12:3":      "path src/a b.go 12",
		"a.go:7":                 "path a.go 7",
		"file:///p/a.go#L4-L9":   "path /p/a.go 4",
		"C:/p/a.go":              "path C:/p/a.go 0",
		"javascript:alert(1)":    "",
		"ssh://example.test":     "",
		"file://example.test/a":  "",
		"//example.test/share":   "",
		"#heading":               "",
	} {
		view, screen := show(t, document.Part{Markdown: "[here](" + address + ")"})
		var got string
		view.OnOpenLink = func(link *url.URL) { got = "link " + link.String() }
		view.OnOpenPath = func(path string, line int) { got = fmt.Sprint("path ", path, " ", line) }
		if screen.Click("here"); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func TestAPathInCodeOpensAlsoFromATremblingClickOrTheKeyboard(t *testing.T) {
	view, screen := show(t, document.Part{Markdown: "`fmt.Println`\n\n`src/a.go:3`"})
	var opened []string
	view.OnOpenPath = func(path string, line int) { opened = append(opened, fmt.Sprint(path, " ", line)) }
	at := screen.Start("src").AddXY(10, 0)
	screen.Drag(at, at.AddXY(3, 0))
	screen.Press(fyne.KeyRight, fyne.KeyReturn)
	if !slices.Equal(opened, []string{"src/a.go 3", "src/a.go 3"}) {
		t.Errorf("opened %q", opened)
	}
}

func TestCodeIsCopiedByItsButton(t *testing.T) {
	_, screen := show(t, document.Part{Markdown: "```go\na\n\n\tb\n```"})
	screen.Click("Copy")
	screen.Want("Copied")
	if got := documenttest.Clipboard(); got != "a\n\n\tb" {
		t.Errorf("copied %q", got)
	}
}

func TestAWideTableScrollsSideways(t *testing.T) {
	row := strings.Repeat("|a rather long heading", 8)
	_, screen := show(t, document.Part{Markdown: row + "|last\n" + strings.Repeat("|-", 9)})
	if screen.Start("last").X < 600 {
		t.Fatal("the table fits")
	}
	screen.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(-5000, 0)})
	if x := screen.Start("last").X; x < 500 || x > 590 {
		t.Errorf("the last column is at %v", x)
	}
}

func TestAHugeTableKeepsItsColumns(t *testing.T) {
	_, screen := show(t, document.Part{Markdown: "a much wider heading|b\n-|-\n" + strings.Repeat("x|y\n", 5000) + "x|end"})
	x := screen.Start("y").X
	screen.Press(fyne.KeyEnd)
	if got := screen.Start("end").X; got != x {
		t.Errorf("the second column moved from %v to %v", x, got)
	}
}
