package transcript

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/views/internal/document/documenttest"
)

func TestAShortChatSitsAtTheBottomOfTheColumn(t *testing.T) {
	r := newRig(t, reply("hello"))
	if at := r.Start("hello"); at.Y < height-40 || at.X != (width-760)/2+1 {
		t.Errorf("the reply is at %v", at)
	}
}

func TestItFollowsUntilScrolledUpAndAgainOnRequest(t *testing.T) {
	r := newRig(t, conversation(100)...)
	r.put(reply("first news"))
	r.Want("first news")
	r.Wheel(-1)
	r.put(reply("second news"))
	r.WantNo("second news")
	r.ClickAt(fyne.NewPos(width/2, height-25), 0) // Jump to latest
	r.put(reply("third news"))
	r.Want("third news")
}

func TestWhatIsBeingReadDoesNotMove(t *testing.T) {
	r := newRig(t, conversation(400)...)
	items := slices.Clone(r.all)
	rapid.Check(t, func(t *rapid.T) {
		r.all = slices.Clone(items)
		r.open(chat.ID(fmt.Sprint(r.sequence)), Place{})
		r.put(in(chat.Running, reply(numbered("Paragraph %d.\n\n", rapid.IntRange(1, 60).Draw(t, "paragraphs")))))
		for range rapid.IntRange(1, 4).Draw(t, "turns of the wheel") {
			r.Wheel(-rapid.IntRange(2, 20).Draw(t, "notches"))
		}
		before := r.InView()
		for _, event := range rapid.SliceOfN(rapid.IntRange(0, 3), 1, 4).Draw(t, "events") {
			from, _ := r.history.Window()
			switch event {
			case 0:
				r.stream(numbered("more %d\n", 200))
			case 1:
				r.apply(chat.Update{Page: r.page(chat.Range{At: from, Before: 50})})
			case 2:
				if above := r.view.entries[max(r.view.paging.first-3, 0)]; r.view.paging.first > 2 && above.run != nil {
					r.view.flipRun(above.run)()
				}
			default:
				r.status(chat.Working)
			}
			if after := r.InView(); !slices.Equal(before, after) {
				t.Fatalf("event %d moved the view from\n%v\nto\n%v", event, before, after)
			}
		}
	})
}

func TestScrollingReachesEveryItemWithFewLoaded(t *testing.T) {
	r := newRig(t, conversation(700)...)
	walk := func(key fyne.KeyName) {
		seen := map[string]bool{}
		for before := ""; r.Texts() != before; r.settle() {
			for _, shown := range r.InView() {
				if strings.HasPrefix(shown.Text, "Question") {
					seen[shown.Text] = true
				}
			}
			if loaded := len(r.history.Items()); loaded > 500 {
				t.Fatalf("%d items are loaded", loaded)
			}
			before = r.Texts()
			r.Press(key)
		}
		if len(seen) != 140 {
			t.Errorf("%s passed %d questions of 140", key, len(seen))
		}
	}
	walk(fyne.KeyPageUp)
	walk(fyne.KeyPageDown)
	if place := r.view.Place(); place != (Place{}) {
		t.Errorf("it stopped at %+v instead of following", place)
	}
}

func TestAPlaceComesBackEvenDeepInAReply(t *testing.T) {
	r := newRig(t, slices.Insert(conversation(1000), 500, reply(numbered("Paragraph %d.\n\n", 20_000)))...)
	r.open("chat", Place{Position: 501, Byte: 200_000})
	r.Wheel(3)
	place, before := r.view.Place(), r.InView()
	r.Want("Paragraph")
	r.open("chat", place)
	if after := r.InView(); !slices.Equal(before, after) {
		t.Errorf("from\n%v\nto\n%v", before, after)
	}
}

func TestASnapshotOfTheEndDoesNotLoseThePlace(t *testing.T) {
	r := newRig(t, conversation(1000)...)
	r.open("chat", Place{Position: 301})
	before := r.Texts()
	r.apply(chat.Update{Fresh: true, Page: r.page(Place{}.Range())})
	if r.settle(); r.Texts() != before {
		t.Errorf("now in view: %s", r.Texts())
	}
}

func TestTheScrollbarAndTheKeysReachAllOfALongChat(t *testing.T) {
	r := newRig(t, conversation(20_000)...)
	r.Drag(fyne.NewPos(width-5, height-18), fyne.NewPos(width-5, height/2))
	r.settle()
	if at := r.view.Place().Position; at < 9500 || at > 10_500 || len(r.InView()) == 0 {
		t.Errorf("half way is item %d", at)
	}
	r.Press(fyne.KeyHome)
	r.settle()
	r.Want("Question 0.")
	r.Press(fyne.KeyEnd)
	r.settle()
	r.Want("Answer 19999.")
}

func TestAViewFullOfFoldedReadsLoadsUntilItIsFull(t *testing.T) {
	items := []chat.Item{message("start")}
	for i := range 1000 {
		items = append(items, tool(chat.Read, fmt.Sprint(i), ""))
	}
	newRig(t, items...).Want("start", "Read 200 files")
}

func TestASelectionSurvivesStreamingAndScrollingAway(t *testing.T) {
	r := newRig(t, append(conversation(2000), message("why?"), in(chat.Running, reply("Because **of")))...)
	r.Drag(r.Start("why?"), r.Start("Because").AddXY(58, 0))
	r.stream(" this**.\n\n" + numbered("more %d\n", 100))
	r.Press(fyne.KeyHome)
	r.settle()
	r.Copy()
	r.settle()
	if got := strings.TrimSpace(documenttest.Clipboard()); got != "why?\n\nBecause" {
		t.Errorf("copied %q", got)
	}
	r.Want("Question 0.")
}

func TestCopyingEverythingLoadsItOrSaysThatItIsTooMuch(t *testing.T) {
	for count, want := range map[int]int{1500: 300, 20_000: 0} {
		r := newRig(t, conversation(count)...)
		r.TypedShortcut(&fyne.ShortcutSelectAll{})
		r.Copy()
		r.settle()
		if got := strings.Count(documenttest.Clipboard(), "Question"); got != want {
			t.Errorf("of %d items, %d questions were copied", count, got)
		}
	}
}
