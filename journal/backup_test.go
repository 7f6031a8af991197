package journal

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"orca/chat"
)

// backedUp returns a journal of two chats, and the temporary folder that its backups use.
func backedUp(t *testing.T) (j *Journal, scratch string) {
	j, err := Open(filepath.Join(t.TempDir(), FileName))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = j.Close() })
	if err := errors.Join(j.Create(chat.Record{ID: "a"}), j.Create(chat.Record{ID: "b"})); err != nil {
		t.Fatal(err)
	}
	scratch = t.TempDir()
	t.Setenv("TMPDIR", scratch)
	t.Setenv("TMP", scratch)
	return j, scratch
}

func TestBackupUnderWritesIsOneMoment(t *testing.T) {
	j, _ := backedUp(t)
	both := Transition{func(tx *Tx) error {
		tx.Add("", chat.Item{Kind: chat.KindReply, State: chat.Done, Text: strings.Repeat("word ", 200)})
		tx.Post("b", chat.Mail{Text: "one more"})
		return nil
	}}
	ctx, stop := context.WithCancel(t.Context())
	var writing sync.WaitGroup
	defer writing.Wait()
	defer stop()
	writing.Go(func() {
		for ctx.Err() == nil {
			if err := j.Write("a", both); err != nil {
				t.Error(err)
				return
			}
		}
	})
	for last := int64(0); last < 20; {
		<-j.Changed("a")
		var backup bytes.Buffer
		path := filepath.Join(t.TempDir(), FileName)
		if err := errors.Join(j.Backup(ctx, &backup), os.WriteFile(path, backup.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		restored, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		a, _ := restored.Entry(ctx, "a")
		b, _ := restored.Entry(ctx, "b")
		if err := restored.Close(); err != nil || a.Point.Sequence <= last || a.Point.Sequence != int64(b.Mail) {
			t.Fatalf("after %d items the backup has %d, and %d pieces of mail (%v)", last, a.Point.Sequence, b.Mail, err)
		}
		last = a.Point.Sequence
	}
}

func TestBackupThatFailsLeavesNothing(t *testing.T) {
	j, scratch := backedUp(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := j.Backup(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, it gave %v", err)
	}
	reader, writer := io.Pipe()
	_ = reader.Close()
	if err := j.Backup(t.Context(), writer); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("with nowhere to go, it gave %v", err)
	}
	if err := os.Remove(scratch); err != nil {
		t.Fatal(err)
	}
	if refusal := chat.RefusalOf(j.Backup(t.Context(), io.Discard)); refusal.Reason != chat.BackupFailed || refusal.Facts.Path != scratch {
		t.Errorf("with no temporary folder, it gave %+v", refusal)
	}
}
