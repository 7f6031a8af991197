package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/editor"
	"orca/views/internal/palette"
)

func TestConnectTakesTheNameAsTypedOrTheRowReached(t *testing.T) {
	r := newRig(t, idle("a"))
	for _, c := range []struct {
		typed string
		downs int
		want  string
	}{{"", 0, "mini"}, {"", 2, "gpu"}, {" min ", 0, "min"}, {"mini", 2, "mini2"}} {
		r.run("connect to host")
		r.typeText(c.typed)
		for range c.downs {
			r.key(fyne.KeyDown)
		}
		r.key(fyne.KeyReturn)
		r.wantAsked("connect " + c.want)
		r.wantComposer("a", "")
	}
}

func TestARecentHostIsForgotten(t *testing.T) {
	r := newRig(t, idle("a"))
	r.run("connect to host")
	r.chord(palette.RemoveChord.Modifier, palette.RemoveChord.KeyName)
	r.key(fyne.KeyReturn)
	r.wantAsked("forget mini", "connect build")
}

func TestABadNameIsRefusedInPlace(t *testing.T) {
	r := newRig(t, idle("a"))
	r.run("connect to host")
	r.refusal = chat.Refuse(chat.HostNameInvalid, chat.Facts{})
	r.typeText("-oProxyCommand=x")
	r.key(fyne.KeyReturn)
	if r.answer(); !r.content.covered() {
		t.Fatal("the question has gone")
	}
	r.refusal = nil
	r.Canvas().Focused().(*editor.Editor).SelectAll()
	r.typeText("box")
	r.key(fyne.KeyReturn)
	r.wantAsked("connect -oProxyCommand=x", "connect box")
	r.wantComposer("a", "")
}
