package control_test

import (
	"slices"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

// menuRig is a 400x300 window whose field has the focus, and the items chosen in it.
type menuRig struct {
	*controltest.Window
	t      *testing.T
	field  *control.Field
	chosen []string
}

func newMenuRig(t *testing.T) *menuRig {
	r := &menuRig{Window: controltest.New(t, "en"), t: t}
	r.field = control.NewField(r.Kit, "")
	r.Fill(container.NewVBox(r.field), 400, 300)
	r.field.Focus()
	return r
}

func (r *menuRig) item(label string) *fyne.MenuItem {
	return fyne.NewMenuItem(label, func() { r.chosen = append(r.chosen, label) })
}

func (r *menuRig) show(at fyne.Position) {
	disabled := r.item("disabled")
	disabled.Disabled = true
	more := &fyne.MenuItem{Label: "more", ChildMenu: fyne.NewMenu("", r.item("inner one"), r.item("inner two"))}
	control.NewMenu(r.Kit, r.item("first"), disabled, fyne.NewMenuItemSeparator(), more, r.item("last")).ShowAt(r.field, at)
}

func (r *menuRig) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		r.Press(key)
	}
}

func (r *menuRig) wantClosedWith(chosen ...string) {
	r.t.Helper()
	if !slices.Equal(r.chosen, chosen) || !control.HasFocus(r.field.Editor) {
		r.t.Fatalf("chose %q, want %q; the focus is in %T", r.chosen, chosen, r.Canvas().Focused())
	}
}

func TestMenuIsDrivenByKeys(t *testing.T) {
	r := newMenuRig(t)
	r.show(fyne.Position{})
	r.press(fyne.KeyDown, fyne.KeyDown, fyne.KeyRight, fyne.KeyDown, fyne.KeyReturn)
	r.show(fyne.Position{})
	r.press(fyne.KeyUp, fyne.KeyUp, fyne.KeyRight, fyne.KeyEscape, fyne.KeyDown)
	r.Type(" ")
	r.show(fyne.Position{})
	r.press(fyne.KeyReturn, fyne.KeyEscape)
	r.wantClosedWith("inner two", "last")
}

func TestMenuIsDrivenByClicks(t *testing.T) {
	r := newMenuRig(t)
	r.show(fyne.NewPos(20, 20))
	for _, at := range []fyne.Position{{X: 50, Y: 65}, {X: 50, Y: 100}, {X: 220, Y: 100}} {
		test.TapCanvas(r.Canvas(), at)
	}
	r.show(fyne.NewPos(20, 20))
	test.TapCanvas(r.Canvas(), fyne.NewPos(390, 290))
	r.wantClosedWith("inner one")
}

func TestMenuStaysInTheWindowAndScrolls(t *testing.T) {
	r := newMenuRig(t)
	var items []*fyne.MenuItem
	for i := range 50 {
		items = append(items, r.item(strconv.Itoa(i)))
	}
	control.NewMenu(r.Kit, items...).ShowAt(r.field, fyne.NewPos(399, 299))
	corner := fyne.NewPos(380, 280)
	test.Scroll(r.Canvas(), corner, 0, -5000)
	test.TapCanvas(r.Canvas(), corner)
	r.wantClosedWith("49")
}

func TestOnlyAMenuThatScrollsHasAThumb(t *testing.T) {
	r := newMenuRig(t)
	marked := func(count int, scrolled float32) (top, bottom bool) {
		menu := control.NewMenu(r.Kit, slices.Repeat([]*fyne.MenuItem{r.item("item")}, count)...)
		menu.ShowAt(r.field, fyne.NewPos(399, 0))
		defer menu.Dismiss()
		menu.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: -scrolled}})
		screen := r.Canvas().Capture()
		return screen.At(388, 30) != screen.At(380, 30), screen.At(388, 250) != screen.At(380, 250)
	}
	if top, bottom := marked(9, 0); top || bottom {
		t.Error("a menu that fits has a thumb")
	}
	if top, bottom := marked(30, 0); !top || bottom {
		t.Error("the thumb is not at the top")
	}
	if top, bottom := marked(30, 5000); top || !bottom {
		t.Error("the thumb did not follow to the end")
	}
}

func TestChordClosesTheMenuAndStillActs(t *testing.T) {
	r := newMenuRig(t)
	r.Type("text")
	r.show(fyne.Position{})
	r.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutSelectAll{})
	r.wantClosedWith()
	if got := r.field.Editor.SelectedText(); got != "text" {
		t.Errorf("selected %q", got)
	}
}
