package views

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/match"
)

// search finds in the rig's one history, as if every chat had it and "old" were the only one.
func (r *rig) search() Search {
	return Search{
		All: func(text string, done func(chat.Results, *chat.Refusal)) {
			var results chat.Results
			for _, item := range slices.Backward(r.history.Page.Items) {
				if snippet, found := match.Words(text).Snippet(item.Text); found {
					results.Hits = append(results.Hits, chat.Hit{Chat: "old", Closed: true, Position: item.Position, Snippet: snippet, Matches: match.Words(text).In(snippet)})
				}
			}
			r.answers = append(r.answers, func() { done(results, nil) })
		},
		In: func(_ chat.ID, text string, from chat.Position, done func([]chat.Occurrences, *chat.Refusal)) {
			var found []chat.Occurrences
			for _, item := range r.history.Page.Items {
				if count := len(match.Substring(text).In(item.Text)); count > 0 && item.Position >= from {
					found = append(found, chat.Occurrences{Position: item.Position, Count: count})
				}
			}
			r.answers = append(r.answers, func() { done(found, nil) })
		},
	}
}

// rigWithReplies shows a working chat whose replies each fill more than a screen.
func rigWithReplies(t *testing.T, texts ...string) *rig {
	r := blankRig(t, State{})
	for i, text := range texts {
		item := chat.Item{Position: chat.Position(i + 1), Kind: chat.KindReply, State: chat.Done, Text: text + strings.Repeat("\n\nfiller", 40)}
		r.history.Page.Items = append(r.history.Page.Items, item)
	}
	r.apply(with(idle("a"), func(s *chat.Summary) { s.Status = chat.Working }))
	r.asked = nil
	return r
}

func (r *rig) wantMatch(text, count string) {
	r.t.Helper()
	r.answer()
	if got := r.content.pane.Transcript().CurrentMatch(); got != text || count != "" && !r.Says(count) {
		r.t.Errorf("the match is %q, want %q with %q among %q", got, text, count, r.Texts())
	}
}

func TestFindStepsThroughMatchesAndEscapeClosesItWithoutStopping(t *testing.T) {
	r := rigWithReplies(t, "Café and CAFE", "nothing", "decafeinated")
	r.chord(mod, fyne.KeyF)
	r.typeText("cafe")
	slices.Reverse(r.answers) // the answers for fewer letters come last
	r.wantMatch("cafe", "3 of 3")
	r.key(fyne.KeyReturn)
	r.wantMatch("Café", "1 of 3")
	r.key(fyne.KeyF3)
	r.wantMatch("CAFE", "2 of 3")
	r.PressShifted(fyne.KeyReturn)
	r.PressShifted(fyne.KeyReturn)
	r.wantMatch("cafe", "3 of 3")

	running := chat.Item{Position: 4, Kind: chat.KindReply, State: chat.Running, Text: "more cAfE"}
	r.history.Page.Items = append(r.history.Page.Items, running)
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1, Sequence: 4}, Rows: []chat.Row{{Sequence: 4, Position: 4, Item: &running}}})
	r.wantMatch("cafe", "3 of 4")
	r.content.pane.Focus()
	r.key(fyne.KeyF3)
	r.wantMatch("cAfE", "4 of 4")

	r.key(fyne.KeyEscape)
	r.wantAsked()
	r.wantComposer("a", "")
	if r.Says("4 of 4") || r.content.pane.Transcript().Marked() {
		t.Error("the search goes on")
	}
	r.chord(mod, fyne.KeyF)
	r.typeText("absent")
	r.wantMatch("", "No matches")
	r.key(fyne.KeyEscape)
	r.key(fyne.KeyEscape)
	r.wantAsked("stop a")
}

func TestFindInALongChatLandsBeforeItHasCountedEverything(t *testing.T) {
	r := blankRig(t, State{})
	r.history.Point.Sequence = 90_002
	for position, text := range map[chat.Position]string{1: "zebra yak", 90_001: "Zebra", 90_002: "ZEBRA"} {
		r.history.Page.Items = append(r.history.Page.Items, chat.Item{Position: position, Kind: chat.KindReply, State: chat.Done, Text: text})
	}
	slices.SortFunc(r.history.Page.Items, func(a, b chat.Item) int { return int(a.Position - b.Position) })
	r.apply(idle("a"))
	r.chord(mod, fyne.KeyF)
	r.typeText("zebra")
	recent := r.answers[len(r.answers)-1]
	r.answers = nil
	recent()
	rest := r.answers
	r.answers = nil
	r.wantMatch("ZEBRA", "…")
	r.PressShifted(fyne.KeyReturn)
	r.PressShifted(fyne.KeyReturn) // what comes before isn't known yet
	r.wantMatch("Zebra", "…")
	r.answers = rest
	r.wantMatch("Zebra", "2 of 3")

	r.chord(mod, fyne.KeyF)
	r.typeText("yak")
	r.wantMatch("yak", "1 of 1")
}

func TestHitReopensItsChatAndLandsOnTheMatch(t *testing.T) {
	r := rigWithReplies(t, "zebra ONE", "Zebra two", "ZEBRA three", "zed")
	r.chord(mod, fyne.KeyK)
	r.typeText("zebr")
	slices.Reverse(r.answers)
	r.answer()
	r.typeText("a")
	r.key(fyne.KeyDown)
	r.key(fyne.KeyDown) // among the hits for "zebr"
	r.answer()
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantAsked("reopen old")
	r.apply(idle("old"))
	r.wantMatch("Zebra", "")
	r.wantComposer("old", "")

	r.run("zebra one") // Enter comes before the hits do
	r.wantMatch("zebra ONE", "")
}

func TestHitsLeaveTheSelectionOnItsCommand(t *testing.T) {
	r := rigWithReplies(t, "zoom in")
	r.chord(mod, fyne.KeyK)
	r.typeText("zoom in")
	r.answer()
	r.key(fyne.KeyReturn)
	r.wantAsked("zoom 1")
}

func TestClosedChatIsFoundBesideItsListedNamesake(t *testing.T) {
	r := newRig(t, idle("zebra"))
	r.content.search.All = func(_ string, done func(chat.Results, *chat.Refusal)) {
		hits := []chat.Hit{{Chat: "zebra", Name: "zebra", Project: "/src/shop"}, {Chat: "old", Name: "zebra", Project: "/src/shop", Closed: true}}
		r.answers = append(r.answers, func() { done(chat.Results{Hits: hits}, nil) })
	}
	r.chord(mod, fyne.KeyK)
	r.typeText("zebra")
	r.answer()
	r.key(fyne.KeyDown)
	r.key(fyne.KeyReturn)
	r.wantAsked("reopen old")
}

func TestClosedChatIsDeletedFromItsListAfterAQuestion(t *testing.T) {
	r := newRig(t, idle("a"))
	r.content.showClosed()
	r.answer()
	r.chord(mod, fyne.KeyDelete)
	r.wantAsked("closed")
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	r.answer()
	r.key(fyne.KeyReturn)
	r.wantAsked("delete old")
	if !r.content.covered() {
		t.Error("the list has closed")
	}
}
