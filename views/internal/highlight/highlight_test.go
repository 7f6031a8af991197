package highlight

import (
	"slices"
	"strings"
	"testing"
)

// thread stands for the UI thread: results wait until it runs them.
type thread struct {
	*Highlighter
	posted chan func()
	ready  int
}

func newThread() *thread {
	t := &thread{posted: make(chan func())}
	t.Highlighter = New(func(f func()) { t.posted <- f }, func() { t.ready++ })
	return t
}

func (t *thread) finish() {
	for t.running != nil {
		(<-t.posted)()
	}
}

func (t *thread) wordsOf(class Class, code, language string) (words []string) {
	for _, token := range t.Tokens(code, language) {
		if token.Class == class {
			words = append(words, code[token.From:token.To])
		}
	}
	return words
}

func TestTokensArriveLaterAndCountBytes(t *testing.T) {
	const code = "x := \"日本\xff\"\r\nreturn nil"
	for _, language := range []string{"go", "main.go"} {
		ui := newThread()
		if ui.Tokens(code, language) != nil {
			t.Error("tokens came before the work was done")
		}
		ui.finish()
		if got := ui.wordsOf(Keyword, code, language); !slices.Equal(got, []string{"return", "nil"}) || ui.ready != 1 {
			t.Errorf("%s: keywords %q after %d results", language, got, ui.ready)
		}
	}
}

func TestGrowingCodeKeepsItsColoursAndSkipsStaleRequests(t *testing.T) {
	ui, code := newThread(), "return 1\n"
	ui.Tokens(code, "go")
	ui.finish()
	for range 50 {
		code += "go f()\n"
		if got := ui.wordsOf(Keyword, code, "go"); !slices.Equal(got, []string{"return"}) {
			t.Fatalf("keywords %q while waiting", got)
		}
	}
	ui.finish()
	if got := ui.wordsOf(Keyword, code, "go"); len(got) != 51 || ui.ready != 3 {
		t.Errorf("%d keywords after %d results", len(got), ui.ready)
	}
}

func TestWhatCannotBeHighlightedIsNotAskedForAgain(t *testing.T) {
	ui := newThread()
	for range 2 {
		ui.Tokens("x", "no such language")
		ui.Tokens(strings.Repeat("x", MaxCode+1), "go")
		ui.finish()
	}
	if ui.ready != 1 {
		t.Errorf("%d results", ui.ready)
	}
}

func TestCodeInUseOutlastsNewerResults(t *testing.T) {
	ui := newThread()
	ui.Tokens("return", "go")
	ui.finish()
	for i := range 2 * mostKept {
		ui.Tokens(strings.Repeat("x", i+1), "go")
		ui.finish()
		if ui.Tokens("return", "go") == nil || len(ui.kept) > mostKept {
			t.Fatalf("lost after %d others, with %d kept", i, len(ui.kept))
		}
	}
}
