package palette

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/views/internal/control/controltest"
)

type rig struct {
	*controltest.Window
	ran []string
}

func newRig(t testing.TB) *rig {
	r := &rig{Window: controltest.New(t, "en")}
	r.Resize(fyne.NewSize(720, 520))
	return r
}

func (r *rig) show(titles ...string) {
	var entries []Entry
	for _, title := range titles {
		entries = append(entries, Entry{Title: title, Detail: "shop", Run: func() { r.ran = append(r.ran, title) }})
	}
	Show(r.Kit, r.Canvas(), "Search", "Nothing here", entries)
}

func (r *rig) panel() *panel {
	if top := r.Canvas().Overlays().Top(); top != nil {
		return controltest.Find[*panel](top)[0]
	}
	return nil
}

func (r *rig) titles() []string {
	var titles []string
	for _, row := range r.panel().list.rows {
		titles = append(titles, row.Title)
	}
	return titles
}

func numbered(count int) []string {
	var titles []string
	for i := range count {
		titles = append(titles, fmt.Sprint("Retry failed webhook ", i))
	}
	return titles
}

func want(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScatteredLettersFindAndEnterRuns(t *testing.T) {
	r := newRig(t)
	r.show("Move prices", "Retry failed webhooks", "価格を小数にする", "a\x00b")
	r.Type("小数")
	want(t, r.titles(), "価格を小数にする")
	r.panel().query.SetText("RFW shop")
	r.Press(fyne.KeyReturn)
	want(t, r.ran, "Retry failed webhooks")
	if r.panel() != nil {
		t.Error("the palette stayed open")
	}
}

func TestMatchedLettersLeaveTheTitleWhole(t *testing.T) {
	r := newRig(t)
	r.show("Réglages 設定")
	r.Type("ég定")
	var parts []string
	for _, span := range r.panel().list.spans(r.panel().list.rows[0]) {
		parts = append(parts, strings.TrimLeft(span.Text, " "))
	}
	want(t, parts, "R", "ég", "lages 設", "定", "shop")
}

func TestEnterWithNoMatchDoesNothing(t *testing.T) {
	r := newRig(t)
	r.show("Move prices")
	for _, query := range []string{"zzz", strings.Repeat("m", 1<<20)} {
		r.panel().query.SetText(query)
		r.Press(fyne.KeyDown)
		r.Press(fyne.KeyReturn)
		want(t, r.titles())
	}
	r.Press(fyne.KeyEscape)
	if r.panel() != nil || r.ran != nil {
		t.Errorf("still open, or ran %q", r.ran)
	}
}

func TestArrowsScrollAndAClickRunsItsRow(t *testing.T) {
	r := newRig(t)
	r.show(numbered(100)...)
	for range 30 {
		r.Press(fyne.KeyDown)
	}
	rows := r.panel().list
	r.ClickIn(rows, 100, rows.Size().Height-rowHeight-5)
	want(t, r.ran, "Retry failed webhook 29")
}

func TestHitsAreNotBuriedUnderEntriesAndLeaveTheSelectionOnItsOwn(t *testing.T) {
	r, titles := newRig(t), numbered(100)
	var entries []Entry
	for _, title := range titles {
		entries = append(entries, Entry{Title: title})
	}
	var found func([]Hit, string)
	ShowSearch(r.Kit, r.Canvas(), "Search", entries, func(_ string, answer func([]Hit, string)) { found = answer })
	p := r.panel()
	p.query.TypedRune('w')
	matching := r.titles()
	p.list.step(entriesAbove + 1)
	found([]Hit{{Key: "1", Entry: Entry{Title: "hit"}, Snippet: "w"}}, "")
	want(t, r.titles(), slices.Insert(slices.Clone(matching), entriesAbove, "", "hit", "")...)
	want(t, []string{p.list.rows[p.list.current].Title}, matching[entriesAbove+1])

	p.query.TypedRune('e')
	found(nil, "")
	if len(r.titles()) != len(titles) {
		t.Errorf("with no hits there are %d rows", len(r.titles()))
	}
}

func BenchmarkKeystroke(b *testing.B) {
	r := newRig(b)
	r.show(numbered(2470)...)
	query := r.panel().query
	for i := 0; b.Loop(); i++ {
		query.SetText(fmt.Sprint("rfw", i%10))
	}
}
