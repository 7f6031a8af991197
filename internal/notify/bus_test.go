package notify

import (
	"path/filepath"
	"testing"

	"orca/internal/testrig/notifications"
)

func TestNoteIsLiteralReplacedClickedAndWithdrawn(t *testing.T) {
	service, clicks := notifications.Start(t), make(chan string, 2)
	desktop := New(func(key string) { clicks <- key })
	defer desktop.Close()
	want := func(err error, call notifications.Call) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if got := service.Next(); got != call {
			t.Errorf("got %+v, want %+v", got, call)
		}
	}
	want(desktop.Show(t.Context(), Note{"a", "List<T>\x00", `<img src="x"> && ` + "\xff"}),
		notifications.Call{ID: 1, Title: "List<T>", Body: `&lt;img src="x"&gt; &amp;&amp; ?`})
	want(desktop.Show(t.Context(), Note{Key: "b"}), notifications.Call{ID: 2})
	want(desktop.Show(t.Context(), Note{Key: "a"}), notifications.Call{ID: 1})
	service.Click(99) // another program's
	service.Click(2)
	if key := <-clicks; key != "b" {
		t.Errorf("clicked %q", key)
	}
	want(desktop.Withdraw(t.Context(), "a"), notifications.Call{ID: 1, Closed: true})
}

func TestBusThatComesLateIsFound(t *testing.T) {
	desktop := &bus{shown: map[string]uint32{}}
	defer desktop.Close()
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if desktop.Show(t.Context(), Note{}) == nil || desktop.Withdraw(t.Context(), "") != nil {
		t.Error("with no bus, a note must fail and leave nothing to withdraw")
	}
	service := notifications.Start(t)
	if err := desktop.Show(t.Context(), Note{Title: "now"}); err != nil || service.Next().Title != "now" {
		t.Error(err)
	}
}
