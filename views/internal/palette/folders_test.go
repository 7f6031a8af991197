package palette

import (
	"path"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

const src, shop = "/src", "/src/shop"

// showFolders returns the answers of a slow disk, for the test to deliver.
func (r *rig) showFolders() *[]func() {
	var answers []func()
	ShowFolders(r.Kit, r.Canvas(), "", func(typed string, found func(string, bool, []string)) {
		dir := path.Clean(typed)
		if typed == "" {
			dir = src
		}
		next := slices.DeleteFunc([]string{shop}, func(next string) bool { return !strings.HasPrefix(next, typed) })
		answers = append(answers, func() { found(dir, dir == src || dir == shop, next) })
	}, func(dir string) { r.ran = append(r.ran, dir) })
	return &answers
}

func deliver(answers *[]func()) {
	waiting := *answers
	*answers = nil
	for _, answer := range slices.Backward(waiting) {
		answer()
	}
}

func TestTypedPathOpensWithEnter(t *testing.T) {
	r := newRig(t)
	answers := r.showFolders()
	r.Type(shop)
	r.Press(fyne.KeyReturn)
	r.Press(fyne.KeyReturn)
	deliver(answers)
	want(t, r.ran, shop)
}

func TestMissingFolderIsNamedAndThePathKept(t *testing.T) {
	r := newRig(t)
	answers := r.showFolders()
	r.Type("nowhere")
	r.Press(fyne.KeyReturn)
	deliver(answers)
	want(t, r.ran)
	want(t, []string{r.panel().query.Text(), r.panel().note.Text()}, "nowhere", "There is no folder at that path.")
}

func TestArrowsGoIntoAFolderBeforeOpeningIt(t *testing.T) {
	r := newRig(t)
	answers := r.showFolders()
	deliver(answers)
	want(t, r.titles(), "Up one folder", "shop")
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn} {
		r.Press(key)
	}
	deliver(answers)
	want(t, r.ran)
	r.ClickIn(r.panel().button, 5, 5)
	deliver(answers)
	want(t, r.ran, shop)
}

func TestEscapeBeatsALateAnswer(t *testing.T) {
	r := newRig(t)
	answers := r.showFolders()
	r.Press(fyne.KeyReturn)
	r.Press(fyne.KeyEscape)
	deliver(answers)
	want(t, r.ran)
}

func TestEnterCompletesAPathThatOneFolderContinues(t *testing.T) {
	r := newRig(t)
	answers := r.showFolders()
	r.Type(strings.TrimSuffix(shop, "op"))
	r.Press(fyne.KeyReturn)
	deliver(answers)
	want(t, r.ran)
	r.Press(fyne.KeyReturn)
	deliver(answers)
	want(t, r.ran, shop)
}
