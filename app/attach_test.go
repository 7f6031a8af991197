package app

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"

	"orca/chat"
	"orca/host"
	"orca/internal/clipboard"
	"orca/internal/hosting"
	"orca/views"
)

// hostedChat returns a chat, and a desktop with no window.
func hostedChat(t *testing.T) (*rig, *desktop, chat.Record) {
	r := newRig(t)
	h := host.Open(r.profile)
	d := &desktop{host: hosting.Of(h), shown: t.Context()}
	t.Cleanup(func() { r.must(h.Close()) })
	record, err := d.host.Create(t.Context(), "demo", r.project)
	r.must(err)
	return r, d, record
}

func TestFilesBecomeImagesMentionsOrRefusals(t *testing.T) {
	r, d, record := hostedChat(t)
	in := func(name string) string { return filepath.Join(record.Dir, name) }
	r.write(in("no suffix"), smallPicture(t))
	r.write(in("text.png"), "words")
	r.write(in("huge.png"), smallPicture(t))
	r.must(os.Truncate(in("huge.png"), chat.MaxImageBytes+1))

	got := d.attachFiles(record, []string{in("huge.png"), in("gone"), in("no suffix"), in("text.png"), r.home})
	if len(got.Images) != 1 || got.Images[0].Name != "no suffix" || !slices.Equal(got.Files, []string{"text.png", r.home}) {
		t.Errorf("attached %+v and %q", got.Images, got.Files)
	}
	if got.Refusal == nil || got.Refusal.Reason != chat.ImageTooLarge || !os.IsNotExist(got.Unread) {
		t.Errorf("refused with %v and %v", got.Refusal, got.Unread)
	}
}

func TestPictureOfCopiedTextDoesNotReplaceIt(t *testing.T) {
	_, d, record := hostedChat(t)
	copied := clipboard.Content{Image: []byte(smallPicture(t))}
	with, without := d.attachCopied(record, copied, "Image", true), d.attachCopied(record, copied, "Image", false)
	if len(with.Images) != 0 || len(without.Images) != 1 {
		t.Errorf("with text it attached %+v, and without %+v", with, without)
	}
}

func TestReadThatHangsIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mounted := make(chan views.Attached)
		defer close(mounted)
		if got := inTime(func() views.Attached { return <-mounted }); !errors.Is(got.Unread, os.ErrDeadlineExceeded) {
			t.Errorf("got %+v", got)
		}
	})
}
