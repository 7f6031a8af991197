package transcript

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestWhatLooksLikeMarkupSurvives(t *testing.T) {
	const typed = "2. yes <rules>x</rules> List<T> __init__.py"
	r := newRig(t, message(typed), reply(typed))
	if got, want := r.Texts(), typed+" | yes <rules>x</rules> List<T> __init__.py | 2."; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestNothingMovesWhenAnImageLoadsAndAClickOpensIt(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		t.Fatal(err)
	}
	r := newRig(t, reply("above"))
	var waiting []func([]byte)
	opened := -1
	r.view.OnImage = func(_ chat.Image, done func([]byte)) { waiting = append(waiting, done) }
	r.view.OnShowImages = func(_ []chat.Image, index int) { opened = index }
	pictured := message("look")
	pictured.Images = []chat.Image{{ID: "a", Width: 30, Height: 20}, {ID: "b", Width: 30, Height: 20}}
	r.put(pictured)
	before := r.InView()
	for loaded := 0; loaded < len(waiting); { // one load may ask for the next
		waiting[loaded](file.Bytes())
		loaded++
	}
	if after := r.InView(); len(waiting) != 2 || !slices.Equal(before, after) {
		t.Errorf("after %d images the view went from %v to %v", len(waiting), before, after)
	}
	if r.ClickAt(r.Start("look").SubtractXY(0, 60), 0); opened != 1 {
		t.Errorf("the click opened image %d", opened)
	}
}

func TestASteerSaysHowItFaredAndADroppedOneComesBack(t *testing.T) {
	r := newRig(t)
	var edited chat.Content
	r.view.OnEdit = func(content chat.Content) { edited = content }
	steer := in(chat.Sent, message("use tabs"))
	steer.Steers = true
	steer = r.put(steer)
	r.Want("use tabs | Sent into the running turn, not read yet")
	r.put(in(chat.Accepted, steer))
	r.Want("use tabs | Read during the turn")
	steer.Steers, steer.Cause = false, chat.Refuse(chat.SteerDropped, chat.Facts{Agent: "Codex"})
	r.put(in(chat.NotSent, steer))
	r.Want("use tabs | Not sent | The turn ended before Codex read this message")
	if r.Click("Edit"); edited.Text != "use tabs" {
		t.Errorf("Edit gave back %q", edited.Text)
	}
}

func TestAMessageLeadsBackWhereTheAgentCan(t *testing.T) {
	r := newRig(t, message("go"))
	var did []string
	r.view.OnRewind = func(item chat.Item) { did = append(did, "rewind "+item.Text) }
	r.view.OnFork = func(item chat.Item) { did = append(did, "fork "+item.Text) }
	nearest := r.Start("go").SubtractXY(32, 0)
	r.ClickAt(nearest, 0)
	r.view.SetAbilities(chat.Abilities{Rewind: true})
	r.ClickAt(nearest, 0)
	r.Press(fyne.KeyRight, fyne.KeyReturn)
	r.status(chat.Working)
	r.ClickAt(r.Start("go").SubtractXY(32, 0), 0)
	if want := []string{"rewind go", "fork go", "fork go"}; !slices.Equal(did, want) {
		t.Errorf("did %q, want %q", did, want)
	}
}

func TestASubagentOpensToItsStepsAndResult(t *testing.T) {
	r := newRig(t)
	agent := r.put(chat.Item{Kind: chat.KindSubagent, State: chat.Running, Title: "Look", Steps: []chat.Step{
		{Text: "Read a.go", State: chat.Done}, {Text: "Read b.go", State: chat.Running},
	}})
	r.Want("Running | Subagent  Look | Read b.go")
	r.WantNo("Read a.go", "Stop")
	r.Click("Subagent")
	agent.Text = "Found **it**"
	r.put(in(chat.Done, agent))
	r.Want("Done | Subagent  Look | Read a.go | Read b.go | Found it")
}
