package transcript

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestReadsAndSearchesFoldAroundAFailure(t *testing.T) {
	r := newRig(t,
		tool(chat.Read, "a", ""), tool(chat.Search, "x", ""), tool(chat.Read, "b", ""), tool(chat.Read, "a", ""),
		in(chat.Errored, tool(chat.Read, "gone", "")),
		tool(chat.Search, "y", ""), tool(chat.Search, "z", ""))
	r.Want("Read 2 files, searched once | Failed | Read  gone | Searched 2 times")
	r.WantNo("Search  x")

	r.Click("Read 2 files")
	r.open("another", Place{})
	r.WantNo("Search  x")
	r.open("chat", Place{})
	r.Want("Read  a | Search  x | Read  b")
	r.Click("Read 2 files")
	r.WantNo("Search  x")
}

func TestReasoningFoldsWhenItEnds(t *testing.T) {
	r := newRig(t)
	thought := r.put(chat.Item{Kind: chat.KindReasoning, State: chat.Running, Text: "pondering"})
	r.Want("pondering")
	r.put(in(chat.Done, thought))
	r.WantNo("pondering")
	r.Click("Reasoning")
	r.Want("pondering")
}

func TestReasoningStaysOpenUnderItsReader(t *testing.T) {
	r := newRig(t)
	thought := r.put(chat.Item{Kind: chat.KindReasoning, State: chat.Running, Text: numbered("idea %d\n\n", 100)})
	r.Press(fyne.KeyPageUp)
	before := r.Texts()
	if r.put(in(chat.Done, thought)); r.Texts() != before {
		t.Errorf("now in view: %s", r.Texts())
	}
}

func TestAnAnsweredPlanOpens(t *testing.T) {
	plan := answered(chat.KindPlan, chat.Allow, chat.Answer{Choice: "c"})
	plan.Text = "# Retries\n\nBack off."
	r := newRig(t, plan)
	r.WantNo("Back off.")
	r.Click("Plan approved  Retries")
	r.Want("Back off.")
}

func TestLongOutputShowsItsTailThenBothEndsThenAll(t *testing.T) {
	r := newRig(t)
	command := r.put(in(chat.Running, tool(chat.Run, "make", numbered("line %d.\n", 20))))
	r.Want("line 19.")
	r.WantNo("line 0.")
	r.put(in(chat.Done, command))
	r.Want("line 2. | Show all | line 15.")
	r.view.SelectAll()
	if got := r.Copied(); got != "make\nline 0.\nline 1.\nline 2.\n⋯\nline 15.\nline 16.\nline 17.\nline 18.\nline 19." {
		t.Errorf("copied %q", got)
	}
	r.Click("Show all")
	r.Want("line 2. | line 3.", "Show less")
}

func TestAClippedItemOpensInFull(t *testing.T) {
	preview := tool(chat.Run, "make", numbered("line %d.\n", 20)+chat.Gap+"\nline 199999.")
	preview.Clipped = true
	r := newRig(t, append(conversation(20), preview)...)
	var asked []chat.Position
	r.view.OnWhole = func(position chat.Position) { asked = append(asked, position) }
	top := r.Start("line 0.")
	r.Click("Show all")
	r.Wheel(0)
	if len(asked) != 1 || asked[0] != 21 {
		t.Fatalf("asked for %v", asked)
	}

	whole := r.all[20]
	whole.Text, whole.Clipped = numbered("line %d.\n", 200_000), false
	r.view.ShowWhole(whole)
	if got := r.Start("line 0."); got != top {
		t.Errorf("the first line moved from %v to %v", top, got)
	}
	r.Press(fyne.KeyEnd)
	r.Want("line 199998. | line 199999. | Show less")
}
