package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/host"
	"orca/internal/hosting"
	"orca/journal"
)

// stored reads a profile with no host, whose chats each have that many replies.
func stored(t *testing.T, replies int, ids ...chat.ID) reader {
	dir := t.TempDir()
	j, err := journal.Open(filepath.Join(dir, journal.FileName))
	for i := 0; err == nil && i < len(ids); i++ {
		if err = j.Create(chat.Record{ID: ids[i], Listed: i == 0}); err != nil {
			break
		}
		err = j.Write(ids[i], journal.Transition{func(tx *journal.Tx) error {
			for n := range replies {
				tx.Add("", chat.Item{Kind: chat.KindReply, State: chat.Done, Text: strconv.Itoa(n)})
			}
			return nil
		}})
	}
	if err != nil || j.Close() != nil {
		t.Fatal(err)
	}
	h := host.OpenReadOnly(dir)
	t.Cleanup(func() { _ = h.Close() })
	return reader{hosting.Of(h), t.Context()}
}

func TestShortenedIDMustNameOneChatListedOrNot(t *testing.T) {
	r := stored(t, 1, "ab12", "ab34")
	for short, want := range map[string]string{"ab1": "ab12", "AB3\r": "ab34", "ab": "chatAmbiguous", "b": "chatNotFound", "": "chatNotFound"} {
		got, err := r.resolve(short)
		if err != nil {
			got = chat.ID(failureOf(err).reason)
		}
		if string(got) != want {
			t.Errorf("%q gave %s, want %s", short, got, want)
		}
	}
}

func TestHistoryIsReadAcrossPages(t *testing.T) {
	const length = 2*pageLength + 7
	r := stored(t, length, "a")
	for last, want := range map[int]int{0: 0, 3: 3, pageLength + 1: pageLength + 1, allItems: length} {
		history, err := r.history("a", last)
		if err != nil || len(history.Items) != want {
			t.Fatalf("the last %d are %d items (%v)", last, len(history.Items), err)
		}
		for i, item := range history.Items {
			if item.Text != strconv.Itoa(length-want+i) {
				t.Fatalf("of the last %d, number %d is %q", last, i, item.Text)
			}
		}
	}
}

// listless is a host that won't list its chats.
type listless struct{ hosting.Front }

func (listless) List(context.Context, bool) ([]chat.Summary, error) {
	return nil, errors.New("every chat was read")
}

func TestOneChatIsReadAsListedWithoutListingTheOthers(t *testing.T) {
	r := stored(t, 2, "listed", "closed")
	all, err := r.List(r.ctx, true)
	if err != nil || len(all) != 2 {
		t.Fatalf("%d chats (%v)", len(all), err)
	}
	r.Front = listless{r.Front}
	for _, want := range all {
		got, err := r.summary(want.ID)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s (%v): %s", want.ID, err, diff)
		}
	}
	if _, err := r.summary("absent"); err == nil || failureOf(err).reason != chat.ChatNotFound {
		t.Errorf("an absent chat gave %v", err)
	}
}
