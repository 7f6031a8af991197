package composer

import (
	"fmt"
	"slices"
	"testing"

	"orca/chat"
)

func pictures(count int) (images []chat.Image) {
	for n := range count {
		images = append(images, chat.Image{ID: fmt.Sprint(n), Name: fmt.Sprint(n, ".png")})
	}
	return images
}

func (r *rig) wantChips(want ...string) {
	r.t.Helper()
	var got []string
	for _, chip := range r.composer.chips.all {
		got = append(got, chip.label)
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the chips are %q, want %q", got, want)
	}
}

func TestImagesAreChipsThatCanBeRemoved(t *testing.T) {
	r := newRig(t)
	r.Type("See")
	r.composer.Expect("one")(Attachments{Images: pictures(2), Files: []string{"a b.txt"}})
	r.composer.Expect("one")(Attachments{Images: pictures(1)})
	r.wantChips("0.png", "1.png")

	changes := r.changes
	r.ClickIn(r.composer.chips.all[0].remove, 5, 5)
	if want := (chat.Content{Text: `See @"a b.txt" `, Images: pictures(2)[1:]}); !r.composer.Content().Same(want) || r.changes == changes {
		t.Errorf("the draft is %+v, after %d changes", r.composer.Content(), r.changes-changes)
	}
}

func TestSendWaitsForWhatIsBeingAttachedAndIsCalledOffByARefusal(t *testing.T) {
	r := newRig(t)
	arrived := r.composer.Expect("one")
	r.enter("look")
	r.wantChips("Attaching…")
	arrived(Attachments{Incomplete: true})
	r.wantSent()

	arrived = r.composer.Expect("one")
	r.enter("")
	r.wantSent()
	arrived(Attachments{Images: pictures(1)})
	r.wantSent("look")
	r.reply(nil)
	r.wantChips() // so the image went with it
}

func TestSendThatWaitsIsCalledOffByTypingButNotByWhatArrives(t *testing.T) {
	r := newRig(t)
	arrived := r.composer.Expect("one")
	r.enter("look")
	r.Type(", and th")
	arrived(Attachments{Images: pictures(1)})
	r.wantSent()

	first, second := r.composer.Expect("one"), r.composer.Expect("one")
	r.enter("ese")
	first(Attachments{Files: []string{"a"}})
	second(Attachments{Files: []string{"b"}})
	r.wantSent("look, and these @a @b ")
}

func TestCopiedFilesTakeThePlaceOfTheirText(t *testing.T) {
	r := newRig(t)
	r.paste("/tmp/0.png")
	r.composer.Expect("one")(Attachments{Pasted: "/tmp/0.png"})
	r.wantDraft("/tmp/0.png")
	r.composer.Expect("one")(Attachments{Pasted: "/tmp/0.png", Images: pictures(1)})
	r.wantDraft("")
}

func TestImagesPastTheLimitAreRefusedAtOnce(t *testing.T) {
	r := newRig(t)
	r.composer.Expect("one")(Attachments{Images: pictures(chat.MaxImages + 1)})
	if held := len(r.composer.Content().Images); held != chat.MaxImages || len(r.told) != 1 {
		t.Errorf("the draft holds %d images, and the user was told %q", held, r.told)
	}
	if height := r.composer.HeightFor(432, 1000); height > 280 {
		t.Errorf("in the narrowest window the box is %v tall", height)
	}
}
