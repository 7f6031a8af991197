package composer

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"orca/chat"
)

var diskFull = chat.Refuse(chat.CannotSave, chat.Facts{})

func TestBoxIsClearedOnlyOnceTheMessageIsStored(t *testing.T) {
	r := newRig(t)
	r.enter("hello")
	r.wantDraft("hello")
	r.Type("and more")
	r.reply(nil)
	r.wantDraft("and more")
}

func TestDraftChangedWithinTheSentTextStaysWhole(t *testing.T) {
	r := newRig(t)
	r.enter("hello")
	r.Press(fyne.KeyBackspace)
	r.Type(" no")
	r.reply(nil)
	r.wantDraft("hell no")
}

func TestDoubleEnterSendsOnce(t *testing.T) {
	r := newRig(t)
	r.enter("hello")
	r.enter("")
	r.reply(nil)
	r.enter("")
	r.wantSent("hello")
}

func TestMessageEnteredDuringASendFollowsIt(t *testing.T) {
	r := newRig(t)
	r.enter("first")
	r.enter("second")
	r.Type("third")
	r.reply(nil)
	r.reply(nil)
	r.wantSent("first", "second")
	r.wantDraft("third")
}

func TestBlankIsNotSentAndAnythingElseGoesAsTyped(t *testing.T) {
	r := newRig(t)
	r.enter("  ")
	r.wantSent()

	const odd = " -x /tmp/x\r\n\t🙂\x00\n"
	r.composer.Open(summary("two", chat.Idle), chat.Content{Text: odd})
	r.enter("")
	r.wantSent(odd)
}

func TestRefusalKeepsTheTextAndItsClientID(t *testing.T) {
	r := newRig(t)
	r.enter("hello")
	r.reply(diskFull)
	r.wantDraft("hello")
	if !slices.Equal(r.refusals, []*chat.Refusal{diskFull}) {
		t.Errorf("showed %v", r.refusals)
	}

	r.enter("")
	r.reply(diskFull)
	r.enter("!")
	r.reply(nil)
	r.enter("hello!")
	if r.ids[1] != r.ids[0] || r.ids[2] == r.ids[1] || r.ids[3] == r.ids[2] {
		t.Errorf("sent %q as %q", r.sent, r.ids)
	}
}

func TestWithdrawnSendKeepsTheTextInSilence(t *testing.T) {
	r := newRig(t)
	r.enter("hello")
	r.composer.Withdrawn(r.ids[0])
	r.enter("")
	r.wantSent("hello", "hello")
	if len(r.refusals) > 0 {
		t.Errorf("showed %v", r.refusals)
	}
}

func TestSendThatEndsInAnotherChatWaitsForItsOwn(t *testing.T) {
	r := newRig(t)
	r.enter("hello")
	r.composer.Open(summary("two", chat.Idle), chat.Content{Text: "hello"})
	r.reply(nil)
	r.wantDraft("hello")

	r.enter("")
	r.composer.Open(summary("one", chat.Idle), chat.Content{Text: "hello again"})
	r.wantDraft(" again")
	r.reply(diskFull)
	if len(r.refusals) > 0 {
		t.Fatal("showed another chat's refusal")
	}
	r.composer.Open(summary("two", chat.Idle), chat.Content{Text: "hello"})
	if len(r.refusals) != 1 {
		t.Errorf("showed %d refusals on return", len(r.refusals))
	}
}

func TestEveryTypedCharacterIsStoredOnceOrStillInTheBox(t *testing.T) {
	r := newRig(t)
	rapid.Check(t, func(t *rapid.T) {
		clear(r.composer.attempts)
		r.composer.Open(summary("one", chat.Idle), chat.Content{})
		r.ids, r.sent = nil, nil
		var typed, stored strings.Builder
		ended := 0
		t.Repeat(map[string]func(*rapid.T){
			"type": func(t *rapid.T) {
				more := rapid.StringMatching(`[ab]{1,2}`).Draw(t, "text")
				typed.WriteString(more)
				r.Type(more)
			},
			"enter": func(*rapid.T) { r.enter("") },
			"end": func(t *rapid.T) {
				if ended == len(r.ids) {
					t.Skip("no send is under way")
				}
				refusal := rapid.SampledFrom([]*chat.Refusal{nil, diskFull}).Draw(t, "refusal")
				if refusal == nil {
					stored.WriteString(r.sent[ended])
				}
				ended++
				r.composer.Sent(r.ids[ended-1], refusal)
			},
			"": func(t *rapid.T) {
				if kept := stored.String() + r.composer.Content().Text; kept != typed.String() || len(r.ids) > ended+1 {
					t.Fatalf("typed %q, kept %q, with %d sends under way", typed.String(), kept, len(r.ids)-ended)
				}
			},
		})
	})
}

func TestSlowSendSaysSoUntilItEnds(t *testing.T) {
	r := newRig(t)
	wantButton := func(label string) {
		t.Helper()
		if got := r.composer.bar.send.Label(); got != label {
			t.Errorf("the button reads %q, want %q", got, label)
		}
	}
	r.enter("hello")
	r.composer.Tick()
	wantButton("Send")
	r.Wait(slowSend)
	r.composer.Tick()
	wantButton("Sending…")
	r.reply(diskFull)
	wantButton("Send")
}
