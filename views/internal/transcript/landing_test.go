package transcript

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/match"
)

func (r *rig) wantMatch(want string) {
	r.T.Helper()
	if got := r.CurrentMatch(); got != want {
		r.T.Fatalf("the match in view is %q, want %q: %.600s", got, want, r.Texts())
	}
}

func TestLandingOpensWhatHidesAFarMatchAndLoadsNothingBetween(t *testing.T) {
	whole := tool(chat.Run, "make", numbered("line %d\n", 3000)+"\x1b[31m"+strings.Repeat("wide ", 100)+"Needle\n"+numbered("more %d\n", 3000))
	preview := tool(chat.Run, "make", "line 0\n"+chat.Gap+"\nmore 2999")
	preview.Clipped = true
	items := conversation(3000)
	items[102] = tool(chat.Read, "/project/in/a/run.go", numbered("code %d\n", 200)+"needle()")
	items[504] = chat.Item{Kind: chat.KindReasoning, State: chat.Done, Text: numbered("Thought %d.\n\n", 200) + "| a | b |\n|-|-|\n| c | **Née**dle |"}
	items[1003] = preview
	items[1504] = reply(strings.Repeat("long words ", 900) + "NEEDLE")
	r := newRig(t, items...)
	var asked chat.Position
	r.view.OnWhole = func(position chat.Position) { asked = position }
	for _, hit := range []struct {
		position chat.Position
		text     string
	}{{103, "needle"}, {505, "Néedle"}, {1004, "Needle"}, {1505, "NEEDLE"}} {
		r.view.Land(Match{Query: match.Words("needle"), Position: hit.position})
		r.settle()
		if asked != 0 {
			whole.Position, asked = asked, 0
			r.view.ShowWhole(whole)
		}
		r.wantMatch(hit.text)
		if loaded := len(r.history.Items()); loaded > 3*pageItems {
			t.Errorf("%d items are loaded", loaded)
		}
	}
	if len(r.view.toggles) > 0 {
		t.Errorf("what was opened on the way is still open: %v", r.view.toggles)
	}
}

func TestEachMatchOfAnItemIsReachedThoughItsHeadingRepeatsOne(t *testing.T) {
	r := newRig(t, tool(chat.Run, "grep --recursive --line-number --color=never Key .", numbered("%d\n", 50)+"KEY\n"+numbered("%d\n", 50)+"key"), reply("end"))
	for index, want := range []string{"Key", "KEY", "key"} {
		r.view.Land(Match{Query: match.Substring("key"), Position: 1, Index: index, Count: 3})
		r.wantMatch(want)
	}
}

func TestLandingOnWhatIsNotDrawnEndsNearIt(t *testing.T) {
	r := newRig(t, append([]chat.Item{reply("[a link](https://example.com/needle)")}, conversation(50)...)...)
	r.view.Land(Match{Query: match.Words("needle"), Position: 1})
	r.Want("a link")
	r.view.Land(Match{Query: match.Words("needle"), Position: 900})
	if r.settle(); r.view.landing.Position != 0 {
		t.Error("it still waits for an item that is gone")
	}
}
