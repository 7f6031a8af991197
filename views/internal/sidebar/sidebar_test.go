package sidebar

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/views/internal/control/controltest"
)

var noon = time.Now()

func summary(name, project string, age time.Duration) chat.Summary {
	at, dir := noon.Add(-age), "/src/"+project
	record := chat.Record{ID: chat.ID(name), Name: name, Agent: "claude", Dir: dir, Project: dir, Created: at}
	return chat.Summary{Record: record, Status: chat.Idle, Since: at, Active: at}
}

func many(count int) []chat.Summary {
	var chats []chat.Summary
	for i := range count {
		chats = append(chats, summary(fmt.Sprint("chat ", i), fmt.Sprint("project ", i/100), time.Duration(i)*time.Hour))
	}
	return chats
}

type rig struct {
	*controltest.Window
	*Sidebar
	asked []string
}

func newRig(t testing.TB, chats ...chat.Summary) *rig {
	r := &rig{Window: controltest.New(t, "en")}
	r.Sidebar = New(r.Kit, &List{}, map[string]bool{}, Intents{
		NewChat:   Action{Run: func() { r.asked = append(r.asked, "new") }},
		Open:      func(id chat.ID) { r.asked = append(r.asked, "open "+string(id)) },
		NewChatIn: func(project string) { r.asked = append(r.asked, "new in "+project) },
		ChatMenu:  func(id chat.ID, _ fyne.Position) { r.asked = append(r.asked, "menu "+string(id)) },
	})
	r.SetAgents([]chat.Agent{{Name: "claude", Title: "Claude"}})
	r.Fill(r.Sidebar, 280, 600)
	r.apply(chats...)
	return r
}

func (r *rig) apply(chats ...chat.Summary) {
	r.list.Apply(chat.Statuses{Changed: chats})
	r.Changed(true)
}

func (r *rig) names() []string {
	var names []string
	for _, shown := range r.shown {
		names = append(names, shown.row.name)
	}
	return names
}

func want(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The middles of the first group's header and first row.
const headerY, rowY = listTop + 23, listTop + headerHeight + 24

func pointerOnRow(x float32) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, rowY)}}
}

func TestOnlyRowsInViewAreDrawn(t *testing.T) {
	r := newRig(t, many(2470)...)
	if len(r.shown) != 9 {
		t.Errorf("%d rows are drawn, want the 9 in view", len(r.shown))
	}
	r.Select("chat 2000")
	if names := r.names(); len(names) > 11 || !slices.Contains(names, "chat 2000") {
		t.Errorf("after selecting a far chat the rows are %q", names)
	}
}

func TestClicksOpenAddAndCollapse(t *testing.T) {
	r := newRig(t, summary("a", "shop", time.Hour), summary("b", "infra", 2*time.Hour))
	r.ClickIn(r.Sidebar, 100, rowY)
	r.ClickIn(r.Sidebar, 256, headerY)
	r.TappedSecondary(&pointerOnRow(100).PointEvent)
	r.ClickIn(r.Sidebar, 100, 500)
	want(t, r.asked, "open a", "new in /src/shop", "menu a")

	r.ClickIn(r.Sidebar, 100, headerY)
	want(t, r.names(), "b")
	r.Select("a")
	want(t, r.names(), "a", "b")
}

func TestClickThatSlipsStillOpens(t *testing.T) {
	r := newRig(t, summary("a", "shop", time.Hour))
	r.MouseIn(pointerOnRow(100))
	for _, distance := range []float32{3, 60} {
		r.Dragged(&fyne.DragEvent{PointEvent: pointerOnRow(100 + distance).PointEvent, Dragged: fyne.Delta{DX: distance}})
		r.DragEnd()
	}
	want(t, r.asked, "open a")
}

func TestRowsHoldStillUnderThePointer(t *testing.T) {
	r := newRig(t, summary("a", "shop", time.Hour), summary("b", "shop", 2*time.Hour))
	r.MouseIn(pointerOnRow(100))
	b := summary("b", "shop", 0)
	b.Preview = "Done."
	r.apply(b, summary("c", "shop", time.Minute))
	want(t, r.names(), "a", "b")
	want(t, []string{r.shown[1].row.said}, "Done.")

	r.apply(summary("mine", "shop", time.Second))
	r.Select("mine")
	want(t, r.names(), "mine", "a", "b")
	r.MouseOut()
	want(t, r.names(), "b", "mine", "c", "a")
}

func TestKeyboardReachesEveryRow(t *testing.T) {
	r := newRig(t, many(150)...)
	r.Canvas().Focus(r.Sidebar)
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn, fyne.KeyEnd, fyne.KeyUp, fyne.KeyReturn} {
		r.Press(key)
	}
	r.Type(" +")
	want(t, r.asked, "open chat 1", "open chat 148", "menu chat 148", "new in /src/project 1")
	if !slices.Contains(r.names(), "chat 148") {
		t.Errorf("the cursor is out of view: %q", r.names())
	}
	r.Press(fyne.KeyLeft)
	if rows := slices.Collect(r.Rows()); len(rows) != 100 {
		t.Errorf("%d rows are left after folding 50 of 150", len(rows))
	}
}

func TestClockRedrawsOnlyWhatReadsDifferently(t *testing.T) {
	working := summary("a", "shop", 70*time.Second)
	working.Status = chat.Working
	r := newRig(t, working)
	r.hovered.plus = true // a mark that any drawing would clear
	if r.Tick(noon.Add(40 * time.Second)); !r.hovered.plus {
		t.Error("redrawn though nothing changed")
	}
	r.Tick(noon.Add(6 * time.Minute))
	want(t, []string{r.shown[0].row.age, r.shown[0].row.said}, "7m", "Claude · Quiet for 7 min")
}

func BenchmarkStatusChange(b *testing.B) {
	for _, count := range []int{10, 2470} {
		b.Run(fmt.Sprint(count, "chats"), func(b *testing.B) {
			chats := many(count)
			r := newRig(b, chats...)
			for i := 0; b.Loop(); i++ {
				changed := chats[i%10]
				changed.Since = noon.Add(time.Duration(i))
				r.apply(changed)
			}
		})
	}
}

func BenchmarkScroll(b *testing.B) {
	for _, count := range []int{20, 2470} {
		b.Run(fmt.Sprint(count, "chats"), func(b *testing.B) {
			r := newRig(b, many(count)...)
			r.scrollBy(r.overflow())
			for step := float32(-75); b.Loop(); step = -step {
				r.scrollBy(step)
			}
		})
	}
}

func TestEmptyListShowsTheFocusAndStartsAChat(t *testing.T) {
	r := newRig(t)
	before := r.Canvas().Capture()
	r.Canvas().Focus(r.Sidebar)
	if reflect.DeepEqual(before, r.Canvas().Capture()) {
		t.Error("the list looks the same with the keyboard as without")
	}
	if r.Press(fyne.KeyReturn); !slices.Equal(r.asked, []string{"new"}) {
		t.Errorf("asked %q", r.asked)
	}
}
