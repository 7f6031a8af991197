package prompt

import (
	"testing"
	"time"
)

func TestToastWaitsForTheUserWhoIsOnUndo(t *testing.T) {
	r := newRig(t, "en")
	toast := NewToast(r.Kit, "Closed", "prompt.undo", func() { r.answer("undone") }, func() { r.answer("removed") })
	size := toast.SizeIn(600)
	r.Fill(toast, size.Width, size.Height)
	late := time.Now().Add(2 * toastLife)
	if toast.Over(late.Add(-2*toastLife)) || !toast.Over(late) {
		t.Error("the toast doesn't last its time")
	}
	if r.Button("Undo").MouseIn(nil); toast.Over(late) {
		t.Error("the toast goes from under the pointer")
	}
	r.Click("Undo")
	r.wantAnswers("removed", "undone")
}
