package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control/controltest"
	"orca/views/internal/finder"
)

func TestEscapeClosesAToastBeforeItStops(t *testing.T) {
	r := newRig(t, with(idle("a"), func(s *chat.Summary) { s.Status = chat.Working }))
	r.content.Tell("Exported")
	if r.key(fyne.KeyEscape); r.Says("Exported") {
		t.Error("the toast is still there")
	}
	r.wantAsked()
	r.content.toastUntilEnded("Exporting", func() {})
	if r.key(fyne.KeyEscape); !r.Says("Exporting") {
		t.Error("the toast of work under way has gone")
	}
	r.wantAsked("stop a")

	r.content.showOverview()
	r.content.Tell("Exported")
	if r.key(fyne.KeyEscape); r.Says("Exported") {
		t.Error("the toast is still over the overview")
	}
}

func TestToastNeverCoversTheFindBar(t *testing.T) {
	r := newRig(t, idle("a"))
	r.content.Tell("Exported")
	r.chord(mod, fyne.KeyF)
	bar := controltest.Find[*finder.Bar](r.Content())[0]
	if top, bottom := r.PositionOf(r.content.frame.toast).Y, r.PositionOf(bar).Y+bar.Size().Height; top < bottom {
		t.Errorf("the toast starts at %v, and the bar ends at %v", top, bottom)
	}
}
