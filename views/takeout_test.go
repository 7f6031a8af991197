package views

import (
	"strings"
	"testing"
	"time"

	"orca/chat"
)

func TestSavingCanBeCancelledAndEndsWithAWayToTheFile(t *testing.T) {
	r := newRig(t, idle("a"))
	var finish func(string, int64, *chat.Refusal)
	r.content.takeout.Takeout = Takeout{
		PickFile: func(title, dir, name string, picked func(string), _ func()) {
			r.ask(func() { picked("/docs/" + name) }, title, "in", dir+".")
		},
		Save: func(file Output, done func(string, int64, *chat.Refusal)) func() {
			r.ask(nil, "save", file)
			finish = done
			return func() { r.ask(nil, "cancel") }
		},
		Reveal: func(path string) { r.ask(nil, "reveal", path) },
	}
	r.run("Export as JSON")
	r.content.Tick(time.Now().Add(time.Hour))
	r.Click("Cancel")
	r.wantAsked("Export as JSON in .", "save {.json a /docs/a.json true}", "cancel")

	r.run("Export as JSON")
	finish("", 0, chat.Refuse(chat.DiskFull, chat.Facts{Path: "/docs/a.json"}))
	if !r.Says("is full") || r.Says("Exporting") {
		t.Errorf("the window says %q", r.Texts())
	}

	r.run("Export as Markdown")
	r.asked = nil
	finish("/docs/a.md", 2048, nil)
	r.Click("Reveal folder")
	r.wantAsked("reveal /docs/a.md")
}

func TestChatsNameBecomesAFileNameThatEverySystemTakes(t *testing.T) {
	for name, want := range map[string]string{
		"Fix: a/b <c>?": "Fix-a-b-c", "../..": "chat", "NUL": "NUL-chat", "テストを直す": "テストを直す",
		strings.Repeat("語", 200): strings.Repeat("語", 60),
	} {
		if got := fileName(name); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}
