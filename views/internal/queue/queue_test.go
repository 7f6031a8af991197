package queue

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

// rig is a list with room to spare, beside a draft that has the keyboard.
type rig struct {
	*controltest.Window
	t     testing.TB
	list  *List
	draft *control.Field
	asked []string
}

func newRig(t testing.TB, queue chat.Queue) *rig {
	r := &rig{Window: controltest.New(t, "en"), t: t}
	ask := func(what string) func(chat.FollowUp) {
		return func(f chat.FollowUp) { r.asked = append(r.asked, fmt.Sprint(what, " ", f.ID)) }
	}
	r.draft = control.NewField(r.Kit, "")
	r.list = New(r.Kit, Intents{
		Steer: ask("steer"), Edit: ask("edit"), Delete: ask("delete"), Resume: func() { r.asked = append(r.asked, "resume") },
		Resized: func() { r.list.Resize(fyne.NewSize(700, r.list.HeightFor(400))) }, Leave: r.draft.Focus,
	})
	r.list.Now = r.Now
	r.Fill(container.NewWithoutLayout(r.list, r.draft), 700, 400)
	r.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) { r.list.Key(event.Name) })
	r.draft.Focus()
	r.list.Set(queue)
	r.Wait(settleTime)
	return r
}

// numbered returns the follow-ups with those ids and all between.
func numbered(from, to int64) (queue chat.Queue) {
	for id := from; id <= to; id++ {
		queue.FollowUps = append(queue.FollowUps, chat.FollowUp{ID: id, Content: chat.Content{Text: fmt.Sprintf("task %d.", id)}})
	}
	return queue
}

func (r *rig) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		r.Press(key)
	}
}

func (r *rig) wantAsked(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.asked, want) {
		r.t.Errorf("asked for %q, want %q", r.asked, want)
	}
}

func TestEachFollowUpHasSteerEditAndDelete(t *testing.T) {
	r := newRig(t, numbered(1, 2))
	for _, button := range controltest.Find[*control.Button](r.list) {
		r.ClickIn(button, 9, 9)
	}
	r.wantAsked("steer 1", "edit 1", "delete 1", "steer 2", "edit 2", "delete 2")
}

func TestOnlyAPausedQueueOffersResume(t *testing.T) {
	queue := numbered(1, 1)
	r := newRig(t, queue)
	if r.Button("Resume") != nil {
		t.Error("a running queue offers Resume")
	}
	queue.Paused = true
	r.list.Set(queue)
	r.Click("Resume")
	if r.wantAsked("resume"); !r.Says("Paused · 1 follow-up") {
		t.Errorf("the list says %q", r.Texts())
	}
}

func TestDoubleClickDeletesOneFollowUp(t *testing.T) {
	r := newRig(t, numbered(1, 3))
	deleteTop := func() { r.ClickIn(r.list, 680, 19) }
	deleteTop()
	r.list.Set(numbered(2, 3))
	deleteTop()
	r.wantAsked("delete 1")
	r.Wait(settleTime)
	deleteTop()
	r.wantAsked("delete 1", "delete 2")
}

func TestKeysAndWheelReachAllOfAFullQueue(t *testing.T) {
	r := newRig(t, numbered(1, chat.MaxFollowUps))
	r.list.Focus()
	r.press(slices.Repeat([]fyne.KeyName{fyne.KeyDown}, 6)...)
	r.press(fyne.KeyReturn, fyne.KeyRight, fyne.KeyEnd, fyne.KeyReturn, fyne.KeyUp, fyne.KeyRight, fyne.KeyRight, fyne.KeyReturn)
	r.wantAsked("steer 7", "edit 100", "delete 99")
	if !r.Says("100 follow-ups · showing 97–100") || len(r.list.rows) != mostRows {
		t.Errorf("the list says %q", r.Texts())
	}
	r.press(fyne.KeyEscape)
	r.list.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: 50}})
	if !r.draft.HasFocus() || !r.Says("task 95.") || r.Says("task 99.") {
		t.Errorf("the focus is on %T, and the list says %q", r.Canvas().Focused(), r.Texts())
	}
}

func TestFocusNeverPassesToAnotherFollowUp(t *testing.T) {
	r := newRig(t, numbered(1, 3))
	r.list.Focus()
	r.press(fyne.KeyDown)
	r.list.Set(numbered(2, 3))
	r.press(fyne.KeyReturn)
	r.list.Set(numbered(3, 3))
	r.press(fyne.KeyReturn)
	if r.wantAsked("steer 2"); !r.draft.HasFocus() {
		t.Errorf("the focus is on %T", r.Canvas().Focused())
	}
}

func TestPreviewIsOneShortLine(t *testing.T) {
	for whole, want := range map[string]string{
		"\r\n  fix\tthis\n\nand <that>":  "fix this and <that>",
		"a" + strings.Repeat("語", 1<<20): "a" + strings.Repeat("語", 199) + "…",
	} {
		if got := preview(whole); got != want {
			t.Errorf("preview = %q, want %q", got, want)
		}
	}
}

// BenchmarkSet shows a full queue of follow-ups of each size.
func BenchmarkSet(b *testing.B) {
	for _, size := range []int{1 << 10, 16 << 20} {
		b.Run(fmt.Sprintf("%dKB", size>>10), func(b *testing.B) {
			queue, long := numbered(1, chat.MaxFollowUps), strings.Repeat("x", size)
			for i := range queue.FollowUps {
				queue.FollowUps[i].Text = long
			}
			r := newRig(b, queue)
			for b.Loop() {
				r.list.Set(chat.Queue{})
				r.list.Set(queue)
			}
		})
	}
}
