package composer

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func (r *rig) wantSuggested(want ...string) {
	r.t.Helper()
	var got []string
	for _, entry := range r.composer.Suggestions().Entries() {
		got = append(got, entry.Title)
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("suggested %q, want %q", got, want)
	}
}

// find answers the searches on their way, the last of which must be for query.
func (r *rig) find(query string, paths ...string) {
	r.t.Helper()
	last := "(none)"
	for len(r.searches) > 0 {
		next := r.searches[0]
		r.searches, last = r.searches[1:], next.query
		if next.query == query {
			next.found(chat.Files{Paths: paths})
			return
		}
		next.found(chat.Files{Paths: []string{"outdated"}})
	}
	r.t.Fatalf("the last search was for %q, want %q", last, query)
}

func TestOnlyCommandsAndMentionsAreWords(t *testing.T) {
	for before, want := range map[string]word{
		"/":              {kind: commandWord, to: 1},
		"/git:push":      {kind: commandWord, to: 9, query: "git:push"},
		"/tmp/x":         {},
		"/review now":    {},
		"and /or":        {},
		"me@example.org": {},
		"@done ":         {},
		`@"a b.md"`:      {},
		"/review @":      {kind: mentionWord, from: 8, to: 9},
		"@lib/@types":    {kind: mentionWord, to: 11, query: "lib/@types"},
		`see @"a b`:      {kind: mentionWord, from: 4, to: 9, query: "a b"},
		"これ@a":           {kind: mentionWord, from: 6, to: 8, query: "a", glued: true},
	} {
		if got := wordIn(before, 0); got != want {
			t.Errorf("%q ends in %+v, want %+v", before, got, want)
		}
	}
}

func TestSlashListsTheCommandsAndEnterCompletesBeforeItSends(t *testing.T) {
	r := newRig(t)
	r.composer.SetOffer(offer)
	r.Type("/")
	r.wantSuggested(append([]string{"/clear", "/security-review", "/review-all", "/review", "/compact"}, ownActions...)...)
	r.Type("REV")
	r.wantSuggested("/review-all", "/review", "/security-review")
	r.Press(fyne.KeyUp)
	r.Press(fyne.KeyReturn)
	r.wantDraft("/security-review ")
	r.wantSuggested()
	r.enter("main")
	r.reply(nil)

	r.enter("/review")
	r.wantSent("/security-review main", "/review")
}

func TestAPathIsNotTakenForACommand(t *testing.T) {
	r := newRig(t)
	r.composer.SetOffer(offer)
	for _, path := range []string{"/tmp/x", "/tmp", "/review/notes.md"} {
		r.enter(path)
		r.reply(nil)
	}
	r.wantSent("/tmp/x", "/tmp", "/review/notes.md")
}

func TestCommandsOfAnAgentThatHasNeverRunHereAreLoadedOnRequest(t *testing.T) {
	r := newRig(t)
	r.composer.SetOffer(chat.Offer{Commands: offer.Commands[:1]})
	r.Type("/")
	r.wantSuggested(append([]string{"Load the commands of Claude", "/clear"}, ownActions...)...)
	r.Press(fyne.KeyReturn)
	r.wantSuggested(append([]string{"Asking Claude…", "/clear"}, ownActions...)...)
	r.Type("co")
	r.discoveries[0](offer, true)
	r.wantSuggested("/compact")
	r.wantSent()
}

func TestEscapeClosesTheListForTheRestOfTheWord(t *testing.T) {
	r := newRig(t)
	r.Type("ask @b")
	r.find("b", "bob.go")
	r.Press(fyne.KeyEscape)
	r.enter("ob")
	r.wantSent("ask @bob")
	if len(r.searches) > 0 || r.composer.editor.AcceptsTab() {
		t.Error("the list is still at work")
	}
}

func TestMentionGoesThroughAFolderToAQuotedFile(t *testing.T) {
	r := newRig(t)
	r.Type("Read .")
	r.Press(fyne.KeyLeft)
	r.Type("@do")
	r.find("do", "my docs/", "domain/user.go")
	r.wantSuggested("my docs/", "user.go")
	r.Press(fyne.KeyTab)
	r.find("my docs/", "my docs/日本語.md")
	r.Press(fyne.KeyReturn)
	r.wantDraft(`Read @"my docs/日本語.md" .`)
	r.wantSuggested()
	r.wantSent()
}

func TestEnterThatOutrunsTheSearchWaitsForIt(t *testing.T) {
	r := newRig(t)
	r.Type("@m")
	r.find("m", "Makefile")
	r.enter("ain")
	if len(r.searches) != 1 {
		t.Errorf("%d searches are on their way", len(r.searches))
	}
	r.find("main", "main.go")
	r.wantDraft("@main.go ")

	r.enter("@nobody")
	r.wantSent()
	r.find("nobody")
	r.wantSent("@main.go @nobody")
}

func TestMovingTheCaretOrLeavingTheChatDropsTheListAndItsEnter(t *testing.T) {
	r := newRig(t)
	r.enter("@a")
	r.Press(fyne.KeyLeft)
	r.find("", "a.go")
	r.wantSuggested()

	r.Press(fyne.KeyEnd)
	r.enter("b")
	r.composer.Open(summary("two", chat.Idle), chat.Content{Text: "@ab"})
	r.find("ab", "ab.go")
	r.wantSuggested()
	r.wantDraft("@ab")
	r.wantSent()
}

func TestEnterThatWaitsIsDroppedWhenTheKeyboardLeaves(t *testing.T) {
	r := newRig(t)
	r.enter("@nobody")
	r.Canvas().Unfocus()
	r.find("nobody")
	r.wantSent()
}

func TestFolderThatNeverAnswersHoldsUpNoOther(t *testing.T) {
	r, other := newRig(t), summary("two", chat.Idle)
	r.Type("@")
	r.searches, other.Dir = nil, "/other"
	r.composer.Open(other, chat.Content{})
	r.Type("@")
	r.find("", "a.go")
	r.wantSuggested("a.go")
}
