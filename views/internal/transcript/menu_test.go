package transcript

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/views/internal/copying"
	"orca/views/internal/document/documenttest"
)

// pick picks from the menu of a right click on a text, and reports whether it could.
func (r *rig) pick(on, label string) bool {
	for _, item := range r.MenuAt(r.Start(on)) {
		if item.Label == label {
			item.Action()
			return true
		}
	}
	return false
}

func TestARightClickCopiesAReplyAsMarkdown(t *testing.T) {
	r := newRig(t, reply("some **bold**"))
	if r.pick("some", "Copy as Markdown"); documenttest.Clipboard() != "some **bold**" {
		t.Errorf("copied %q", documenttest.Clipboard())
	}
}

func TestARightClickOpensAFileThatWasReadButCopiesNoPreview(t *testing.T) {
	read := tool(chat.Read, "/project/a.go", "head\n"+chat.Gap+"\ntail")
	read.Clipped = true
	r := newRig(t, read)
	var opened string
	r.view.OnOpenPath = func(path string, _ int) { opened = path }
	if r.pick("Read", "Open in the editor"); opened != "/project/a.go" {
		t.Errorf("opened %q", opened)
	}
	if r.pick("Read", "Copy output") {
		t.Error("a preview was offered as the output")
	}
}

func TestTextTooLargeForTheClipboardIsNotCopied(t *testing.T) {
	r := newRig(t, tool(chat.Run, "make", strings.Repeat("output\n", copying.MaxBytes/6)))
	r.pick("make", "Copy command")
	if !r.pick("make", "Copy output") || documenttest.Clipboard() != "make" {
		t.Errorf("the clipboard has %d bytes", len(documenttest.Clipboard()))
	}
}
