package views

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	fynestorage "fyne.io/fyne/v2/storage"

	"orca/chat"
)

// composeRig is what the rig's host has for the composer.
type composeRig struct {
	offered  chat.Offer
	attached Attached
}

func (r *rig) compose() Compose {
	return Compose{
		Offer: func(_, _ string, done func(chat.Offer, *chat.Refusal)) { done(r.offered, nil) },
		Discover: func(in chat.Record, done func(chat.Offer, *chat.Refusal, bool)) {
			r.ask(func() { done(r.offered, r.refusal, false) }, "discover", in.ID)
		},
		SetOptions: setter[chat.Options](r, "options"),
		Files: func(dir, query string, done func(chat.Files, *chat.Refusal)) {
			r.ask(func() { done(chat.Files{Paths: []string{"main.go"}}, nil) }, "files", dir+"/"+query)
		},
		Attach: func(to chat.Record, paths []string, done func(Attached)) {
			r.ask(func() { done(r.attached) }, "attach", to.ID, paths)
		},
		Paste:         func(to chat.Record, _ bool, done func(Attached)) { r.ask(func() { done(r.attached) }, "paste", to.ID) },
		TakeFromDraft: func(chat.ID, chat.Content) {},
		AddToDraft: func(id chat.ID, content chat.Content) bool {
			r.drafts[id] = r.drafts[id].Join(content)
			return len(r.drafts[id].Images) <= chat.MaxImages
		},
		PickFiles: func(_, dir string, picked func([]string), _ func()) {
			r.ask(func() { picked([]string{dir + "/a.png"}) }, "pick files")
		},
	}
}

func TestBrowsingChatsStartsNoAgentAndAPickerDoes(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.chord(mod, fyne.Key2)
	r.answer()
	r.wantAsked()

	r.offered = chat.Offer{Models: []chat.Model{{ID: "swift", Label: "Swift"}}, Can: &chat.Abilities{}}
	r.chord(modShift, fyne.KeyM)
	r.answer()
	r.pick("Swift")
	r.wantAsked("discover b", "options b {swift  }")
}

func TestEscapeClosesTheSuggestionsBeforeItStops(t *testing.T) {
	r := newRig(t, with(idle("a"), func(s *chat.Summary) { s.Status = chat.Working }))
	r.typeText("@")
	r.answer()
	r.key(fyne.KeyEscape)
	r.wantAsked("files /src/shop/")
	r.key(fyne.KeyEscape)
	r.wantAsked("stop a")
}

func TestSuggestionIsPickedWithAClick(t *testing.T) {
	r := newRig(t, idle("a"))
	r.typeText("@")
	r.answer()
	r.ClickIn(r.content.pane.Composer().Suggestions(), 100, 20)
	r.wantComposer("a", "@main.go ")
}

func TestImagesArriveByPasteDropAndPickerAndAreStoredAtOnce(t *testing.T) {
	r := newRig(t, idle("a"))
	var want []chat.Image
	for name, attach := range map[string]func(){
		"paste a":                    func() { r.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutPaste{}) },
		"attach a [/tmp/b c.png]":    func() { r.content.drop([]fyne.URI{fynestorage.NewFileURI("/tmp/b c.png")}) },
		"attach a [/src/shop/a.png]": func() { r.chord(modShift, fyne.KeyA) },
	} {
		r.attached.Images = []chat.Image{{ID: name}}
		want = append(want, r.attached.Images...)
		attach()
		r.answer()
		if !slices.Contains(r.asked, name) || !slices.Equal(r.drafts["a"].Images, want) {
			t.Errorf("%s: asked %q and stored %+v", name, r.asked, r.drafts["a"])
		}
	}
}

func TestImageThatArrivesAfterASwitchGoesToItsOwnChatUnsent(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.attached.Images = []chat.Image{{ID: "late"}}
	r.typeText("look")
	r.content.attach(idle("a").Record, nil)
	r.key(fyne.KeyReturn)
	late := r.answers[0]
	r.answers = nil
	r.chord(mod, fyne.Key2)
	r.answer()
	late()
	r.wantAsked("attach a []")
	if want := (chat.Content{Text: "look", Images: r.attached.Images}); !r.drafts["a"].Same(want) || !r.content.pane.Draft().Empty() {
		t.Errorf("a has %+v and b %+v", r.drafts["a"], r.content.pane.Draft())
	}
}

func TestImagesThatFindNoRoomAfterASwitchAreNotDroppedInSilence(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	for n := range chat.MaxImages + 1 {
		r.attached.Images = append(r.attached.Images, chat.Image{ID: fmt.Sprint(n)})
	}
	arrived := r.content.expectAttached("b", "")
	if arrived(r.attached); !r.Says("at most 20 images") {
		t.Errorf("the window says %q", r.Texts())
	}
}

// BenchmarkMention is the window's part of one keystroke in a mention that finds 50 files.
func BenchmarkMention(b *testing.B) {
	r := newRig(b, idle("a"))
	r.content.compose.Files = func(_, query string, done func(chat.Files, *chat.Refusal)) {
		var found chat.Files
		for n := range 50 {
			found.Paths = append(found.Paths, fmt.Sprintf("packages/web/src/%s_handler%d.ts", query, n))
		}
		done(found, nil)
	}
	r.typeText("@a")
	for i := 0; b.Loop(); i++ {
		if i%2 == 0 {
			r.typeText("b")
		} else {
			r.key(fyne.KeyBackspace)
		}
	}
}

func TestSlashCommandsReachTheWindowOrSayWhyNot(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Rewind: true})
	r.typeText("/rewind")
	r.key(fyne.KeyReturn)
	r.answer()
	r.key(fyne.KeyReturn)
	r.wantDialog("second")

	for name, ask := range map[string]func(*rig){
		"chord": (*rig).editLast,
		"/fork": func(r *rig) {
			r.typeText("/fork")
			r.key(fyne.KeyReturn)
		},
	} {
		r = talkingRig(t, chat.Abilities{})
		if ask(r); !r.Says("can’t rewind or fork") {
			t.Errorf("after the %s the window says %q", name, r.Texts())
		}
		r.wantAsked()
	}
}

func TestNewChatTakesTheModelAndEffortLastPickedButNoMode(t *testing.T) {
	r := newRig(t, idle("a"))
	r.content.setOptions(chat.Options{Model: "swift", Effort: "high", Mode: "all"})
	r.answer()
	state := r.content.State()
	state.Agent = "demo"

	r = blankRig(t, state)
	r.apply(idle("a"))
	r.content.NewChat("/src/other")
	r.answer()
	if !slices.ContainsFunc(r.asked, func(asked string) bool { return strings.HasSuffix(asked, "{swift high }") }) {
		t.Errorf("asked %q", r.asked)
	}
}
